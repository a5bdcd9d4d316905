"""Drawn maps for the app's tests."""

import shutil
import tempfile
from functools import cache

from maps.locations import maps_folder
from tests.drawn import GERMANY, Drawn, osm_xml

# From Alpha at a to Omega at z: a toll motorway with two turns, or the straight, slow High Street.
_DRAWING = """
      m-----------------n
      |                 |
    a-b-----c-----d-----e-z
            |     |
            p-----q
"""
_FAST = {"highway": "motorway", "oneway": "no", "toll": "yes", "name": "Toll Way"}


def _parts(street="High Street", start="Alpha", end="Omega", number=None):
    ways = {
        "abcdez": {"highway": "residential", "name": street, "ref": number},
        "bmne": _FAST,
        "cpqd": {"highway": "residential", "name": "Back Lane"},
    }
    nodes = {
        "a": {"amenity": "school", "name": start},
        "z": {"amenity": "school", "name": end},
        "c": {"amenity": "cafe", "name": "Near Cafe"},
        "d": {"amenity": "cafe", "name": "Far Cafe"},
    }
    return _DRAWING, ways, nodes, (), 150


def town_file(**names):
    return osm_xml(*_parts(**names)).encode()


@cache
def _imported(origin, **names):
    """A folder that lasts, with a copy of the map. Importing takes longer than most tests."""
    Drawn(*_parts(**names), origin)
    keep = tempfile.TemporaryDirectory()
    shutil.copytree(maps_folder(), keep.name, dirs_exist_ok=True)
    return keep


def town(origin=GERMANY, **names):
    shutil.copytree(_imported(origin, **names).name, maps_folder(), dirs_exist_ok=True)
    return ("--map", "drawn")


def town_trip(**names):
    ends = ("--from", names.get("start", "Alpha"), "--to", names.get("end", "Omega"))
    return (*town(**names), *ends)

"""Drawn maps for the app's tests."""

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


def _parts(street="High Street", start="Alpha", end="Omega"):
    ways = {
        "abcdez": {"highway": "residential", "name": street},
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


def town(origin=GERMANY, **names):
    Drawn(*_parts(**names), origin)
    return ("--map", "drawn")


def town_trip(**names):
    ends = ("--from", names.get("start", "Alpha"), "--to", names.get("end", "Omega"))
    return (*town(**names), *ends)

"""Drawn maps for the app's tests."""

from tests.drawn import Drawn

# From Alpha at a to Omega at z: a toll motorway with two turns, or the straight, slow High Street.
_DRAWING = """
      m-----------------n
      |                 |
    a-b-----c-----d-----e-z
            |     |
            p-----q
"""
_FAST = {"highway": "motorway", "oneway": "no", "toll": "yes", "name": "Toll Way"}


def town(street="High Street", start="Alpha", end="Omega", **options):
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
    Drawn(_DRAWING, ways, nodes, metres=150, **options)
    return ("--map", "drawn")


def town_trip(**names):
    ends = ("--from", names.get("start", "Alpha"), "--to", names.get("end", "Omega"))
    return (*town(**names), *ends)

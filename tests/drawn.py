"""Synthetic maps, drawn in ASCII.

Each letter or digit of a drawing is a node or a spot to drive from; other characters are
decoration. A way is named by its nodes, and is a residential street unless its tags say otherwise.
"""

import math
import tempfile
from datetime import datetime
from pathlib import Path
from textwrap import dedent
from xml.sax.saxutils import quoteattr

from engine.features import FASTEST, by_key
from engine.itinerary import Itinerary, Via
from engine.router import Router
from maps.geometry import METRES_PER_DEGREE, wrapped
from maps.importer import import_map
from maps.library import open_map
from maps.place import Place

GERMANY = (10.0, 51.0)
ENGLAND = (-1.0, 52.5)
MONDAY_NOON = datetime(2027, 1, 4, 12)


def positions(drawing, metres=50, origin=GERMANY):
    """(lon, lat) by letter. Columns and rows are both `metres` apart."""
    step = metres / METRES_PER_DEGREE
    lon, lat = origin
    return {
        letter: (wrapped(lon + column * step / math.cos(math.radians(lat))), lat - row * step)
        for row, line in enumerate(dedent(drawing).strip("\n").splitlines())
        for column, letter in enumerate(line)
        if letter.isalnum()
    }


def restriction(kind, from_, via, to, **tags):
    """`via` is a node's letter, or ways. Several ways are separated by spaces."""
    members = [
        (name, role)
        for names, role in ((from_, "from"), (via, "via"), (to, "to"))
        for name in names.split()
    ]
    return {"type": "restriction", **({"restriction": kind} if kind else {}), **tags}, members


def osm_elements(drawing, ways, nodes=None, relations=(), metres=50, origin=GERMANY):
    """The XML of the nodes, of the ways and of the relations. A relation is (tags, members)."""
    if isinstance(ways, str):
        ways = {name: {} for name in ways.split()}
    way_ids = {name: number for number, name in enumerate(ways, 1)}

    def tagged(tags):
        pairs = ((key, value) for key, value in tags.items() if value is not None)
        return "".join(f"<tag k={quoteattr(key)} v={quoteattr(value)}/>" for key, value in pairs)

    def member(name, role):
        kind, ref = ("node", ord(name)) if len(name) == 1 else ("way", way_ids.get(name, 999))
        return f'<member type="{kind}" ref="{ref}" role="{role}"/>'

    def way(name, tags):
        is_road = not tags.keys() & {"route", "natural", "building", "waterway"}
        refs = "".join(f'<nd ref="{ord(letter)}"/>' for letter in name)
        tags = {"highway": "residential" if is_road else None, **tags}
        return f'<way id="{way_ids[name]}">{refs}{tagged(tags)}</way>\n'

    return (
        "".join(
            f'<node id="{ord(letter)}" lon="{lon:.7f}" lat="{lat:.7f}">'
            f"{tagged((nodes or {}).get(letter, {}))}</node>\n"
            for letter, (lon, lat) in positions(drawing, metres, origin).items()
        ),
        "".join(way(name, tags) for name, tags in ways.items()),
        "".join(
            f'<relation id="{number}">{"".join(member(*m) for m in members)}{tagged(tags)}'
            "</relation>\n"
            for number, (tags, members) in enumerate(relations, 1)
        ),
    )


def in_osm(*elements):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">\n{"".join(elements)}</osm>\n'
    )


def osm_xml(drawing, ways, nodes=None, relations=(), metres=50, origin=GERMANY):
    return in_osm(*osm_elements(drawing, ways, nodes, relations, metres, origin))


class Drawn:
    """A drawing, imported as the map `name` and opened."""

    def __init__(
        self, drawing, ways, nodes=None, relations=(), metres=50, origin=GERMANY,
        name="drawn", **options,
    ):  # fmt: skip
        self.positions = positions(drawing, metres, origin)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "drawn.osm"
            file.write_text(osm_xml(drawing, ways, nodes, relations, metres, origin), "utf-8")
            self.info = import_map([file], name, **options)
        self.router = Router(open_map(name))

    def place(self, letter, **fields):
        lon, lat = self.positions[letter]
        return Place(letter, round(lat, 7), round(lon, 7), **fields)

    def itinerary(self, letters, stop=True, depart=MONDAY_NOON, **fields):
        start, *vias, end = map(self.place, letters)
        return Itinerary(start, end, tuple(Via(via, stop) for via in vias), depart, **fields)

    def trip(self, letters, **fields):
        return self.router.trip(self.itinerary(letters, **fields))

    def route(self, letters, weights=FASTEST, **fields):
        return self.trip(letters, **fields).best(weights)

    def features(self, letters, weights=FASTEST, **fields):
        return by_key(self.route(letters, weights, **fields).features)

    def path(self, letters, weights=FASTEST, **fields):
        return self.letters_on(self.route(letters, weights, **fields))

    def letters_on(self, route):
        """The letters that the route's line has a point at."""
        return "".join(
            letter
            for lon, lat in route.geometry.tolist()
            for letter, position in self.positions.items()
            if math.dist(position, (wrapped(lon), lat)) < 1e-6
        )

    def directions(self, letters, **fields):
        return [step.text for step in self.route(letters, **fields).steps]

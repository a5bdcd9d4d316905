"""Place indexes of small synthetic maps."""

import math
import tempfile
from pathlib import Path

import pytest

from maps.errors import Ambiguous, NotFound
from maps.geometry import METRES_PER_DEGREE, Bounds
from maps.osm.reader import read_extract
from maps.places.build import build_places
from maps.places.index import PlaceIndex
from tests.drawn import GERMANY, osm_xml, positions


def house(street, number, **more):
    tags = {"street": street, "housenumber": number, **more}
    return {f"addr:{key}": value for key, value in tags.items()}


def town(name, size="village", **more):
    return {"place": size, "name": name, **more}


class Sketch:
    """Takes a drawing as `tests.drawn` does."""

    def __init__(self, drawing, ways=None, nodes=None, relations=(), metres=50, origin=GERMANY):
        self.positions = positions(drawing, metres, origin)
        self._folder = tempfile.TemporaryDirectory()
        source, self.file = Path(self._folder.name, "map.osm"), Path(self._folder.name, "places")
        source.write_text(osm_xml(drawing, ways or {}, nodes, relations, metres, origin), "utf-8")
        extract = read_extract([source])
        self.counts = build_places(extract, self.file)
        corners = extract.node_points if len(extract.node_points) else [origin]
        lons, lats = zip(*corners, strict=True)
        self.bounds = Bounds(min(lons), min(lats), max(lons), max(lats))
        self.index = PlaceIndex(self.file, self.bounds)

    def letter_of(self, place):
        """The letter within two metres of the place, if there is one."""
        for letter, position in self.positions.items():
            if math.dist(position, (place.lon, place.lat)) * METRES_PER_DEGREE < 2:
                return letter
        return None

    def resolve(self, text):
        """As the index does, checking that `find` agrees and that the label leads back."""
        place = self.index.resolve(text)
        assert self.find(text)[0] == place
        return place

    def find(self, text):
        places = self.index.find(text)
        for place in places:
            again = self.index.resolve(place.label)
            assert (again.lat, again.lon, again.kind) == (place.lat, place.lon, place.kind)
        return places

    def at(self, text):
        return self.letter_of(self.resolve(text))

    def label(self, text):
        return self.resolve(text).label

    def labels(self, text):
        return [place.label for place in self.find(text)]

    def candidates(self, text):
        with pytest.raises(Ambiguous) as raised:
            self.index.resolve(text)
        candidates = raised.value.details["candidates"]
        assert candidates == self.find(text)[: len(candidates)]
        return candidates

    def lacks(self, text):
        with pytest.raises(NotFound):
            self.index.resolve(text)
        return self.find(text) == []


def listing(streets=(), nodes=()):
    """A map of streets of these names, one below the other, with these nodes beside them."""
    letters = (chr(code) for code in range(0x4E00, 0x9000))
    rows = [(next(letters), next(letters), next(letters)) for _ in range(len(streets) + len(nodes))]
    return Sketch(
        "\n".join("  ".join(row) for row in rows),
        {row[0] + row[1]: {"name": name} for row, name in zip(rows, streets, strict=False)},
        {row[2]: tags for row, tags in zip(rows, nodes, strict=False)},
        metres=30,
    )

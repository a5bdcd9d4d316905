"""Find places on one map."""

import sqlite3
from pathlib import Path

from maps.errors import NotFound
from maps.geometry import Bounds
from maps.place import Place
from maps.places.coordinates import check_point, read_pair, written
from maps.places.words import words_of


class PlaceIndex:
    def __init__(self, file: Path, bounds: Bounds) -> None:
        self._db = sqlite3.connect(file, check_same_thread=False)
        self._bounds = bounds

    def find(self, text: str, limit: int = 10) -> list[Place]:
        if point := read_pair(text):
            check_point(*point, self._bounds)
            return [self.describe(*point)]
        key = " ".join(sorted(words_of(text)))
        rows = self._db.execute("select * from places where key >= ? and key < ?", (key, key + "~"))
        return [Place(*row[1:]) for row in rows.fetchmany(limit)]

    def resolve(self, text: str) -> Place:
        if found := self.find(text, 1):
            return found[0]
        raise NotFound(f"Nothing on this map matches {text!r}.")

    def describe(self, lat: float, lon: float) -> Place:
        return Place(written(lat, lon), lat, lon)

    def examples(self) -> list[Place]:
        return [Place(*row[1:]) for row in self._db.execute("select * from places limit 6")]

"""Reading a place index file."""

import math
import sqlite3
import threading
import weakref
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from maps.errors import StorageError
from maps.geometry import UNITS_PER_DEGREE, Bounds, wrapped
from maps.place import Place
from maps.places import kinds, schema
from maps.places.coordinates import Point

_LAST_CHARACTER = "\U0010ffff"
_TOWN_REACHES_DEGREES = (0.003, 0.02, 0.15)
_MOST_ANCHORS = 8


class Listed(NamedTuple):
    """A named place or a house. A house has its street's `whole`, `name` and `standing`."""

    whole: int
    name: str
    suffix: str
    kind: str
    standing: int
    street: str
    is_alias: bool
    town: str
    district: str
    postcode: str
    lat: float
    lon: float

    @property
    def point(self) -> Point:
        return Point(self.lat, wrapped(self.lon))

    def place(self) -> Place:
        town = self.town or (self.name if self.kind == kinds.TOWN else "")
        return Place(self.name + self.suffix, *self.point, self.kind, town, self.street)


class ListedHouse(NamedTuple):
    number: str
    key: str
    is_listed: bool  # one of several that `number` covers
    listed: Listed


def _degrees(table: str) -> str:
    return f"{table}.lat / {UNITS_PER_DEGREE}.0, {table}.lon / {UNITS_PER_DEGREE}.0"


def _listed(is_alias: str) -> str:
    return f"""
        p.whole, p.name, substr(p.label, length(p.name) + 1), p.kind, p.standing, p.street,
        {is_alias}, l.town, l.district, l.postcode, {_degrees("p")}
    """


def _slots(values: Collection[object]) -> str:
    return ",".join("?" * len(values))


class Store:
    """Holds the file open from the start, so that a map can be replaced while it is in use."""

    def __init__(self, file: Path, bounds: Bounds) -> None:
        self._file, self._bounds, self._lock = file, bounds, threading.Lock()
        try:
            uri = f"{file.absolute().as_uri()}?mode=ro&immutable=1"
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)
        except sqlite3.Error as error:
            raise self._damaged(error) from error
        weakref.finalize(self, self._db.close)
        if self._rows("pragma user_version")[0][0] > schema.FORMAT:
            raise StorageError(f"{file} is from a newer release of Byway.")
        facts = dict(self._rows("select key, value from facts"))
        self.number_first = bool(facts.get("number_first"))
        self.main_town = str(facts.get("main_town", ""))  # the one with the most places

    def _damaged(self, error: sqlite3.Error) -> StorageError:
        return StorageError(f"Cannot read {self._file} ({error}). Import the map again.")

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._damaged(error) from error

    def _by_distance(self, table: str, anchors: Sequence[Point]) -> str:
        """An SQL term that grows with the distance to the nearest anchor."""
        terms = [
            f"abs({table}.lat - {lat * UNITS_PER_DEGREE:f}) + {math.cos(math.radians(lat)):f}"
            f" * abs({table}.lon - {self._bounds.unwrapped(lon) * UNITS_PER_DEGREE:f})"
            for lat, lon in anchors[:_MOST_ANCHORS]
        ]
        return f"min({', '.join(terms)}, 1e99)" if terms else "null"

    def names_spelled(self, keys: Collection[str]) -> list[tuple[int, str]]:
        query = (
            f"select id, words from name_keys join names on id = name where key in ({_slots(keys)})"
        )
        return self._rows(query, *keys)

    def names_starting(self, key: str, limit: int) -> list[tuple[int, str]]:
        query = "select id, words from name_keys join names on id = name where key > ? and key < ?"
        return self._rows(f"{query} limit ?", key, key + _LAST_CHARACTER, limit)

    def names_with(
        self, words: Sequence[tuple[Collection[str], Collection[str]]], streets: bool, limit: int
    ) -> list[tuple[int, str]]:
        """Names that have, for each pair given, one of its terms or one of its prefixes."""
        # Folded words hold no quotation marks.
        choices = [
            " OR ".join([*(f'"{term}"' for term in terms), *(f'"{start}"*' for start in starts)])
            for terms, starts in [*words, *([((schema.STREET_MARK,), ())] if streets else [])]
        ]
        query = """
            select id, words from names where id in
            (select rowid from name_words where name_words match ? order by rowid limit ?)
        """
        return self._rows(query, " AND ".join(f"({choice})" for choice in choices), limit)

    def vocabulary(self, length: int) -> tuple[list[str], list[str]]:
        """The forms of that length, and the word that each stands for."""
        rows = self._rows("select forms, words from vocabulary where length = ?", length)
        return (rows[0][0].split(" "), rows[0][1].split(" ")) if rows else ([], [])

    def places(self, name: int, anchors: Sequence[Point], limit: int) -> list[Listed]:
        query = f"""
            select {_listed("c.is_alias")} from called c join places p on p.whole = c.place
            join localities l on l.id = p.locality where c.name = ?
            order by {self._by_distance("p", anchors)}, p.id limit ?
        """
        return [*map(Listed._make, self._rows(query, name, limit))]

    def labelled(self, label: str) -> Listed | None:
        query = f"""
            select {_listed("0")} from places p join localities l on l.id = p.locality
            where p.label = ?
        """
        return next(map(Listed._make, self._rows(query, label)), None)

    def best_known(self, limit: int) -> list[Listed]:
        """Landmarks, then streets, that have plain labels; those in the main town first."""
        query = f"""
            select {_listed("0")} from places p join localities l on l.id = p.locality
            where p.standing = ? and p.kind not in ('{kinds.TOWN}', 'island')
            and p.label not glob '*[(0-9]*' order by l.town != ?, p.id limit ?
        """
        rows = self._rows(query, kinds.Standing.LANDMARK, self.main_town, limit)
        if len(rows) < limit:
            rows += self._rows(query, kinds.Standing.STREET, self.main_town, limit - len(rows))
        return [*map(Listed._make, rows)]

    def houses(
        self, name: int, base: int, anchors: Sequence[Point], limit: int
    ) -> list[ListedHouse]:
        query = f"""
            select h.number, h.key, h.is_listed, p.id, p.name, h.suffix,
                case when h.is_estimate then '{kinds.ESTIMATE}' else '{kinds.ADDRESS}' end,
                p.standing, p.street, c.is_alias, l.town, l.district, l.postcode, {_degrees("h")}
            from called c cross join houses h on h.street = c.place and h.base = ?
            join places p on p.id = h.street join localities l on l.id = h.locality
            where c.name = ? order by {self._by_distance("h", anchors)}, p.id, h.key limit ?
        """
        rows = self._rows(query, base, name, limit)
        return [ListedHouse(row[0], row[1], row[2], Listed._make(row[3:])) for row in rows]

    def closest_number(self, street: int, town: str, base: int) -> Point | None:
        """The house in that town whose number is closest."""
        query = f"""
            select {_degrees("h")} from houses h join localities l on l.id = h.locality
            where h.street = ? and ? in (l.town, l.district)
            order by abs(h.base - ?), h.serial limit 1
        """
        return next(map(Point._make, self._rows(query, street, town, base)), None)

    def junctions(self, street: int) -> bytes:
        rows = self._rows("select junctions from junctions where street = ?", street)
        return rows[0][0] if rows else b""

    def areas(self, keys: Collection[str]) -> list[tuple[str, float | None, float]]:
        query = f"select name, {_degrees('areas')} from areas where key in ({_slots(keys)})"
        return self._rows(query, *keys)

    def areas_starting(self, key: str) -> list[tuple[str, float | None, float]]:
        query = f"select name, {_degrees('areas')} from areas where key > ? and key < ? limit 40"
        return self._rows(query, key, key + _LAST_CHARACTER)

    def town_at(self, point: Point) -> str:
        """The town of the nearest listed place."""
        query = f"""
            select town from town_points t where lat between ? and ? and lon between ? and ?
            order by {self._by_distance("t", [point])} limit 1
        """
        centre = (point.lat, self._bounds.unwrapped(point.lon))
        for reach in _TOWN_REACHES_DEGREES:
            box = [(axis + side) * UNITS_PER_DEGREE for axis in centre for side in (-reach, reach)]
            if rows := self._rows(query, *box):
                return str(rows[0][0])
        return ""

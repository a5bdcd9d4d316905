"""Write gathered places into an index file."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache
from itertools import count
from pathlib import Path

from anyascii import anyascii

from maps.geometry import UNITS_PER_DEGREE
from maps.places import kinds, schema
from maps.places.gather.entry import Entry, House, Locality
from maps.places.lexicon import keys_of, readings, typed_forms
from maps.places.numbers import mapped_numbers
from maps.places.words import unspaced_pairs, words_of

Row = tuple[object, ...]

# Where many streets have such words in their names, the house number is written first.
_NUMBER_FIRST_WORDS = frozenset(
    {"street", "road", "avenue", "lane", "drive", "close", "rue", "chemin", "triq", "jalan"}
)
_NUMBER_FIRST_SHARE = 0.2
_OTHER_SCRIPT = re.compile("[\u0370-\u1cff\u3040-\ud7af]")


def write_index(file: Path, entries: list[Entry], houses: list[House], regions: set[str]) -> None:
    file.unlink(missing_ok=True)
    with closing(sqlite3.connect(file)) as db:
        # The file is of no use until it is whole, so there is nothing for a journal to save.
        db.executescript(f"pragma journal_mode = off; pragma user_version = {schema.FORMAT};")
        db.executescript(f"begin; {schema.TABLES}")
        writer = _Writer(db, entries)
        writer.write_names()
        writer.write_places()
        writer.write_facts()
        writer.write_houses(houses)
        writer.write_areas(regions)
        db.executescript(schema.INDEXES)


def _stored(place: Entry | House) -> tuple[int, int]:
    return round(place.lat * UNITS_PER_DEGREE), round(place.lon * UNITS_PER_DEGREE)


def _names_of(entry: Entry) -> tuple[str, ...]:
    """Its own name first. One in another script is also given in Latin letters."""
    names = (entry.name, *entry.aliases)
    if not _OTHER_SCRIPT.search(entry.name):
        return names
    return (*names, anyascii(entry.name).replace("'", ""))


class _Writer:
    def __init__(self, db: sqlite3.Connection, entries: list[Entry]) -> None:
        self._db = db
        self._entries = sorted(entries, key=lambda entry: (entry.standing, -entry.fame))
        self._ids = {entry: number for number, entry in enumerate(self._entries, 1)}
        self._localities: dict[Locality, int] = defaultdict(count(1).__next__)
        self._words = cache(words_of)

    def _insert(self, table: str, width: int, rows: Iterable[Row]) -> None:
        self._db.executemany(
            f"insert or ignore into {table} values ({','.join('?' * width)})", rows
        )

    def write_names(self) -> None:
        called = [
            (words, number, position > 0)
            for entry, number in self._ids.items()
            for position, name in enumerate(_names_of(entry))
            if (words := self._words(name))
        ]
        spellings = sorted(dict.fromkeys(words for words, _, _ in called), key=len)
        ids = {words: number for number, words in enumerate(spellings, 1)}
        self._insert("called", 3, sorted((ids[words], *rest) for words, *rest in called))
        self._insert("names", 2, ((number, " ".join(words)) for words, number in ids.items()))
        keys = sorted((key, number) for words, number in ids.items() for key in keys_of(words))
        self._insert("name_keys", 2, keys)
        terms = [[term for word in words for term in readings(word)] for words in spellings]
        streets = {words for words, n, _ in called if self._entries[n - 1].kind == kinds.STREET}
        texts = (
            " ".join([*own, *unspaced_pairs(words), schema.STREET_MARK * (words in streets)])
            for words, own in zip(spellings, terms, strict=True)
        )
        self._insert("name_words (rowid, readings)", 2, enumerate(texts, 1))
        self._write_vocabulary({term for own in terms for term in own if term.isalpha()})

    def _write_vocabulary(self, terms: set[str]) -> None:
        by_length = defaultdict(list)
        for term in sorted(terms):
            for form in typed_forms(term):
                by_length[len(form)].append((form, term))
        rows = ((size, *map(" ".join, zip(*own, strict=True))) for size, own in by_length.items())
        self._insert("vocabulary", 3, rows)

    def write_places(self) -> None:
        parts = [*self._ids.items()]
        parts += [(part, whole) for entry, whole in parts for part in entry.other_parts]
        self._insert("places", 10, (self._place_row(n, *part) for n, part in enumerate(parts, 1)))
        self._insert(
            "junctions", 2, ((n, it.junctions) for it, n in self._ids.items() if it.junctions)
        )
        located = (part for part, _ in parts if part.locality.town)
        self._insert("town_points", 3, sorted((*_stored(it), it.locality.town) for it in located))

    def write_facts(self) -> None:
        towns = Counter(entry.locality.town for entry in self._entries)
        self._insert("facts", 2, [("main_town", town) for town, _ in towns.most_common(1)])
        streets = {entry.name for entry in self._entries if entry.kind == kinds.STREET}
        telling = sum(not _NUMBER_FIRST_WORDS.isdisjoint(self._words(name)) for name in streets)
        self._insert("facts", 2, [("number_first", telling > _NUMBER_FIRST_SHARE * len(streets))])

    def _place_row(self, number: int, entry: Entry, whole: int) -> Row:
        return (
            number, whole, entry.name, entry.name + entry.suffix, entry.kind, int(entry.standing),
            entry.street, self._localities[entry.locality], *_stored(entry),
        )  # fmt: skip

    def write_houses(self, houses: list[House]) -> None:
        self._insert("houses", 11, self._house_rows(houses))
        self._insert("localities", 4, ((number, *it) for it, number in self._localities.items()))

    def _house_rows(self, houses: list[House]) -> Iterator[Row]:
        serials = count()
        for house in sorted(houses, key=lambda house: self._ids[house.street]):
            for position, number in enumerate(mapped_numbers(house.number)):
                yield (
                    self._ids[house.street], number.base, next(serials), number.key, position > 0,
                    house.kind == kinds.ESTIMATE, house.number, house.suffix,
                    self._localities[house.locality], *_stored(house),
                )  # fmt: skip

    def write_areas(self, regions: set[str]) -> None:
        areas: list[tuple[str, str, int | None, int | None]] = [
            (name, entry.name, *_stored(entry))
            for entry in self._entries
            if entry.kind in (kinds.TOWN, kinds.POSTCODE)
            for name in _names_of(entry)
        ]
        areas += [(name, name, None, None) for name in sorted(regions)]
        rows = ((key, *rest) for name, *rest in areas for key in keys_of(self._words(name)))
        self._insert("areas", 4, dict.fromkeys(rows))

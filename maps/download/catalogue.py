"""Geofabrik's regions, found by what people call them."""

import hashlib
import re
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import msgspec
from anyascii import anyascii
from rapidfuzz.distance import OSA

from maps import locations
from maps.download import web
from maps.errors import Ambiguous, BadRequest, NetworkError, NotFound
from maps.files import replacing
from maps.text import printable

_KEPT_FOR_S = 7 * 24 * 3600
_MAX_INDEX_BYTES = 50_000_000
_MAX_TYPED = 200
_NICKNAMES = {"us": ("USA", "United States"), "united-kingdom": ("UK",)}


@dataclass(frozen=True)
class Region:
    id: str
    name: str
    label: str  # typed back, it finds this region alone
    url: str
    map_name: str
    parent: str  # an id, or ""


class _Properties(msgspec.Struct):
    id: str
    name: str = ""
    urls: dict[str, str | None] = {}
    parent: str | None = None
    countries: list[str] = msgspec.field(name="iso3166-1:alpha2", default=[])
    subdivisions: list[str] = msgspec.field(name="iso3166-2", default=[])


class _Feature(msgspec.Struct):
    properties: _Properties


class _Index(msgspec.Struct):
    features: list[_Feature]


class _Fit(IntEnum):
    NAME = 0
    CODE = 1
    PART_OF_A_NAME = 2
    MISSPELT = 3
    # The rest are only suggested.
    BEGUN = 4
    ALIKE = 5
    NONE = 6


class _Keys(NamedTuple):
    """What a region answers to, folded."""

    names: set[str]
    qualified: set[str]  # the names, alone or followed by that of a region around it
    codes: set[str]


class Catalogue:
    def __init__(self, index: bytes) -> None:
        features = msgspec.json.decode(index, type=_Index).features
        entries = {each.properties.id: each.properties for each in features}
        namesakes = Counter(slug(_name(entry)) for entry in entries.values())
        self._keys: dict[Region, _Keys] = {}
        for entry in entries.values():
            if url := entry.urls.get("pbf"):
                around, name = _around(entry, entries), _name(entry)
                label = f"{name}, {_name(around[0])}" if around else name
                map_name = slug(name if namesakes[slug(name)] == 1 else label)
                region = Region(
                    entry.id, name, label, url, map_name, around[0].id if around else ""
                )
                self._keys[region] = _keys_of(entry, around)

    def with_id(self, region_id: str) -> Region:
        for region in self._keys:
            if region.id == region_id:
                return region
        raise NotFound(f"Geofabrik no longer offers the region {region_id!r}.")

    def within(self, parent_id: str) -> list[Region]:
        """The regions that one is divided into; for "", the continents."""
        return sorted((r for r in self._keys if r.parent == parent_id), key=lambda r: r.label)

    def search(self, text: str, limit: int = 10) -> list[Region]:
        """Best first."""
        found = [region for _, region in self._ranked(text)] if text.strip() else self.within("")
        return found[:limit]

    def resolve(self, text: str) -> Region:
        ranked = self._ranked(text)
        if not ranked or ranked[0][0] > _Fit.MISSPELT:
            alike = "; ".join(region.label for _, region in ranked[:5])
            raise NotFound(
                f"Geofabrik has no region called {text.strip()!r}. "
                + (f"The nearest names are: {alike}. " if alike else "")
                + "Try its state or country, in English or its own language, or --place for a town."
            )
        best = [region for fit, region in ranked if fit == ranked[0][0]]
        if len(best) > 1:
            raise Ambiguous(f"Several regions fit {text.strip()!r}.", candidates=best)
        return best[0]

    def names_in(self, words: Sequence[str]) -> list[str]:
        """The regions' names among a command's arguments: `new mexico texas` has two."""
        for count in range(len(words), 1, -1):
            name = " ".join(words[:count])
            ranked = self._ranked(name) if len(name) <= _MAX_TYPED else []
            if ranked and ranked[0][0] <= _Fit.MISSPELT:
                return [name, *self.names_in(words[count:])]
        return [words[0], *self.names_in(words[1:])] if words else []

    def _ranked(self, text: str) -> list[tuple[_Fit, Region]]:
        if len(text) > _MAX_TYPED:
            raise BadRequest(f"A region's name can be at most {_MAX_TYPED} characters long.")
        typed = _folded(text)
        fits = [(_fit(typed, keys), region) for region, keys in self._keys.items() if typed]
        fits.sort(key=lambda pair: (pair[0], len(pair[1].name), pair[1].label))
        return [(fit, region) for fit, region in fits if fit < _Fit.NONE]


def catalogue() -> Catalogue:
    """From a copy of the index, while that is recent."""
    url = web.address("geofabrik")
    copy = locations.downloads_folder() / f"index-{hashlib.sha256(url.encode()).hexdigest()[:16]}"
    with suppress(OSError, ValueError):
        if 0 <= time.time() - copy.stat().st_mtime < _KEPT_FOR_S:
            return Catalogue(copy.read_bytes())
    with web.asking(url) as response:
        index = web.body_of(response, _MAX_INDEX_BYTES)
    try:
        regions = Catalogue(index)
    except ValueError as error:
        raise NetworkError(f"{url} is not an index of regions ({error}).") from error
    with suppress(OSError), replacing(locations.made(copy.parent) / copy.name) as stream:
        stream.write(index)
    return regions


def slug(name: str) -> str:
    """A name for a map or a file."""
    return _folded(name).replace(" ", "-")[:60].strip("-") or "map"


def _name(entry: _Properties) -> str:
    """Some entries add a remark, and most US states have their id for a name."""
    name = entry.name or entry.id
    if name == entry.id:
        name = name.rpartition("/")[2].replace("-", " ").title()
    return printable(re.split(r"<br|\(", name)[0].strip() or name)


def _around(entry: _Properties, entries: dict[str, _Properties]) -> list[_Properties]:
    """From the nearest outwards. Only the id of a US state tells its country."""
    around: list[_Properties] = []
    while parent := entries.get(entry.id.rpartition("/")[0]) or entries.get(entry.parent or ""):
        if parent in around:
            break
        around.append(entry := parent)
    return around


def _keys_of(entry: _Properties, around: list[_Properties]) -> _Keys:
    names = _names(entry)
    qualified = {f"{name} {other}" for name in names for each in around for other in _names(each)}
    codes = {_folded(code) for code in (entry.id, *entry.countries, *entry.subdivisions)}
    return _Keys(names, names | qualified, codes)


def _names(entry: _Properties) -> set[str]:
    translations = re.findall(r"\(([A-Z].*?)\)", entry.name)
    names = (_name(entry), entry.id.rpartition("/")[2], *_NICKNAMES.get(entry.id, ()))
    return {_folded(name) for name in (*names, *translations)}


def _fit(typed: str, keys: _Keys) -> _Fit:
    if typed in keys.qualified:
        return _Fit.NAME
    if typed in keys.codes:
        return _Fit.CODE
    if len(typed) > 3 and any(f" {typed} " in f" {name} " for name in keys.names):
        return _Fit.PART_OF_A_NAME
    allowed = (len(typed) > 3) + (len(typed) > 8)
    edits = min(OSA.distance(typed, name, score_cutoff=allowed + 1) for name in keys.qualified)
    if edits <= allowed:
        return _Fit.MISSPELT
    if any(f" {typed}" in f" {name}" for name in keys.names):
        return _Fit.BEGUN
    return _Fit.ALIKE if allowed and edits == allowed + 1 else _Fit.NONE


def _folded(text: str) -> str:
    return " ".join(re.findall("[a-z0-9]+", anyascii(text).lower()))

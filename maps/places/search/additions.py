"""What people add to a name or an address: a town, a postcode, a street, or what it is.

An addition ranks the candidates, and never rules one out by being elsewhere.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from maps.places import kinds, lexicon
from maps.places.coordinates import Point, apart_m
from maps.places.lexicon import identity
from maps.places.search import costs
from maps.places.search.spelling import Speller
from maps.places.store import Listed, Store
from maps.places.words import Word, is_unspaced, words_of

_LONGEST_AREA_WORDS = 6
_NEXT_DOOR_M = 300
_STILL_THERE_M = 1500
# Towns are mapped with and without these endings: city, county, district, town, village.
_AREA_ENDINGS = "市县区镇村"


class Area(NamedTuple):
    """Every town, postcode or region that some words may mean."""

    names: frozenset[str]
    centres: tuple[Point, ...]
    cost: float


class Remark(NamedTuple):
    """Words that name no area."""

    words: tuple[str, ...]
    punctuation: str  # before the first word


Addition = Area | Remark


class Fit(NamedTuple):
    cost: float
    is_guess: bool
    unexplained: list[Remark]


class AdditionReader:
    def __init__(self, store: Store, speller: Speller | None) -> None:
        self._store, self._speller = store, speller
        self._areas: dict[tuple[tuple[str, ...], bool], Area | None] = {}

    def read(self, words: Sequence[Word], ends_the_text: bool) -> list[Addition]:
        additions: list[Addition] = []
        start = 0
        while start < len(words):
            area, length = self._longest_area(words[start:], ends_the_text)
            word, last = words[start], additions[-1] if additions else None
            if area:
                additions.append(area)
            elif isinstance(last, Remark) and "," not in word.after:
                additions[-1] = last._replace(words=(*last.words, word.text))
            else:
                additions.append(Remark((word.text,), word.after))
            start += length
        return additions

    def _longest_area(self, words: Sequence[Word], ends_the_text: bool) -> tuple[Area | None, int]:
        for length in range(min(len(words), _LONGEST_AREA_WORDS), 0, -1):
            rest = words[length:]
            if rest and not rest[0].after and lexicon.is_street_type(rest[0].text):
                continue  # Oakham Road is not Oakham
            key = (tuple(word.text for word in words[:length]), ends_the_text and not rest)
            if key not in self._areas:
                self._areas[key] = self._area(*key)
            if self._areas[key]:
                return self._areas[key], length
        return None, 1

    def _area(self, words: tuple[str, ...], may_go_on: bool) -> Area | None:
        key = lexicon.joined(lexicon.spellings(word)[0] for word in words)
        rows, cost = self._store.areas(lexicon.keys_of(words)), costs.ADDITION
        if not rows and is_unspaced(key[-1]) and len(key) > 1:
            endings = (key + ending for ending in _AREA_ENDINGS)
            rows = self._store.areas([key.rstrip(_AREA_ENDINGS), *endings])
        # Digits that a postcode starts with are more likely a house number.
        if not rows and may_go_on and len(key) > 1 and not key.isdigit():
            rows, cost = self._store.areas_starting(key), costs.PREFIX
        if not rows and self._speller and len(words) == 1:
            rows, cost = self._store.areas(self._speller.corrections(key)), costs.SLIP
        centres = tuple(dict.fromkeys(Point(lat, lon) for _, lat, lon in rows if lat is not None))
        return Area(frozenset(identity(row[0]) for row in rows), centres, cost) if rows else None


@lru_cache(maxsize=4096)
def _keys(text: str) -> set[str]:
    return lexicon.keys_of(words_of(text))


def least_cost(additions: Sequence[Addition]) -> float:
    return sum(it.cost if isinstance(it, Area) else costs.ADDITION for it in additions)


def fit(additions: Sequence[Addition], place: Listed) -> Fit:
    cost, is_guess, unexplained = least_cost(additions), False, []
    is_confirmed = is_doubted = False
    for addition in additions:
        if isinstance(addition, Area):
            extra, is_there = _whereabouts(addition, place)
            cost += extra
            is_guess |= addition.cost >= costs.PREFIX
            is_confirmed |= is_there
            is_doubted |= not is_there and bool(addition.centres)
        elif not _describes(addition, place):
            cost += costs.UNKNOWN + costs.UNKNOWN_WORD * len(addition.words)
            is_guess |= not is_confirmed  # after the right town, it is the country or the like
            unexplained.append(addition)
    return Fit(cost, is_guess or (is_doubted and not is_confirmed), unexplained)


def _whereabouts(area: Area, place: Listed) -> tuple[float, bool]:
    """What the place's distance from the area costs, and whether it counts as being there."""
    if identity(place.town) in area.names or identity(place.postcode) in area.names:
        return 0, True
    if identity(place.district) in area.names:
        return costs.OTHER_DISTRICT_NAME, True
    if not area.centres:
        return 0, False
    metres = min(apart_m(centre, place.point) for centre in area.centres)
    return costs.ELSEWHERE + 0.2 * math.log1p(metres / _NEXT_DOOR_M), metres < _STILL_THERE_M


def _describes(remark: Remark, place: Listed) -> bool:
    details = [place.kind, *kinds.OTHER_WORDS_FOR.get(place.kind, ()), *place.suffix.split(",")]
    details += [place.district, place.street if place.street != place.name else ""]
    keys = lexicon.keys_of(remark.words)
    return any(not keys.isdisjoint(_keys(detail)) for detail in details)

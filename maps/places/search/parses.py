"""The ways in which typed words divide into a name, a house number and additions."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from maps.places import kinds
from maps.places.coordinates import Point
from maps.places.numbers import Number, typed_number, without_unit
from maps.places.search import costs
from maps.places.search.additions import Addition, AdditionReader, Area, Remark
from maps.places.words import Word, words_of

_LONGEST_NUMBER_WORDS = 8
_LEADING_KINDS = frozenset(map(words_of, kinds.LEADING_WORDS))
_JOINING_WORDS = frozenset({"and", "at", "x", "und", "ecke", "et", "e", "y", "com", "con", "и"})
_JOINING_MARKS = frozenset("&/@")
_CROSSING_OPENINGS = (("corner", "of"), ("junction", "of"), ("intersection", "of"), ("ecke",))


class Parse(NamedTuple):
    name: tuple[str, ...]
    number: Number | None = None
    crossing: tuple[str, ...] = ()  # the other street's name
    before: tuple[Addition, ...] = ()
    after: tuple[Addition, ...] = ()
    cost: float = 0

    @property
    def additions(self) -> tuple[Addition, ...]:
        return self.before + self.after

    @property
    def has_remarks(self) -> bool:
        return any(isinstance(addition, Remark) for addition in self.additions)

    @property
    def anchors(self) -> list[Point]:
        """Where the added areas are, starting with the least ambiguous."""
        areas = [it.centres for it in self.additions if isinstance(it, Area)]
        return [centre for centres in sorted(areas, key=len) for centre in centres]


def parses_of(words: list[Word], reader: AdditionReader) -> Iterator[Parse]:
    yield from _parses(words, reader, 0)
    if (plain := without_unit(words)) != words:
        yield from _parses(plain, reader, costs.DROPPED_UNIT)


def _parses(words: list[Word], reader: AdditionReader, cost: float) -> Iterator[Parse]:
    endings = [tuple(reader.read(words[end:], True)) for end in range(len(words) + 1)]
    for start, first in enumerate(words):
        before = tuple(reader.read(words[:start], False))
        # Anything may lead up to a comma. Without one, only a name's kind may, as in `Hotel Adlon`.
        runs_on = "," not in first.after and any(isinstance(it, Remark) for it in before)
        if runs_on and tuple(word.text for word in words[:start]) not in _LEADING_KINDS:
            continue
        for end in range(start + 1, len(words) + 1):
            for parse in islice(_cores(words[start:end]), 1 if runs_on else None):
                yield parse._replace(before=before, after=endings[end], cost=cost)


def _cores(words: Sequence[Word]) -> Iterator[Parse]:
    """The words as a name; then as an address or a crossing."""
    texts = tuple(word.text for word in words)
    yield Parse(texts)
    for size in range(1, min(len(words) - 1, _LONGEST_NUMBER_WORDS) + 1):
        if number := typed_number(words[:size]):
            yield Parse(texts[size:], number)
        if number := typed_number(words[-size:]):
            yield Parse(texts[:-size], number)
    start = next((len(it) for it in _CROSSING_OPENINGS if texts[: len(it)] == it), 0)
    for cut in range(start + 1, len(words)):
        is_marked = not _JOINING_MARKS.isdisjoint(words[cut].after)
        if joins_streets(words[cut]) and (other := texts[cut if is_marked else cut + 1 :]):
            yield Parse(texts[start:cut], crossing=other)


def joins_streets(word: Word) -> bool:
    """Whether the word is `and` or the like, or follows `&` or the like."""
    return word.text in _JOINING_WORDS or not _JOINING_MARKS.isdisjoint(word.after)

"""Which of the map's names some typed words may mean."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from operator import eq
from typing import NamedTuple

from maps.places import lexicon
from maps.places.lexicon import OPTIONAL, readings
from maps.places.search import costs
from maps.places.search.spelling import Speller
from maps.places.store import Store
from maps.places.words import is_unspaced, unspaced_pairs

_LOOKED_AT = 50
_KEPT = 25


class Match(NamedTuple):
    cost: float
    name: int
    is_guess: bool = False
    is_partial: bool = False  # more than a street type was left untyped
    lacks_type: bool = False


class _Typed(NamedTuple):
    word: str
    terms: dict[str, float]  # what it may stand for, and at what cost
    prefixes: tuple[str, ...]

    def cost_as(self, mapped: str) -> float | None:
        if mapped == self.word:
            return 0
        extra = costs.MAPPED_INITIAL * _is_initial(mapped)
        options = [self.terms[term] + extra for term in readings(mapped) if term in self.terms]
        if self.prefixes and any(it.startswith(self.prefixes) for it in lexicon.spellings(mapped)):
            options.append(costs.PREFIX)
        return min(options, default=None)


def matching_names(
    store: Store, words: tuple[str, ...], streets: bool, speller: Speller | None
) -> list[Match]:
    """Best first. Slips are corrected if there is a speller."""
    best: dict[int, Match] = {}
    for match in sorted(_matches(store, words, streets, speller)):
        best.setdefault(match.name, match)
    return list(best.values())[:_KEPT]


def _matches(
    store: Store, words: tuple[str, ...], streets: bool, speller: Speller | None
) -> Iterator[Match]:
    for name, mapped in store.names_spelled(lexicon.keys_of(words)):
        others = set(mapped.split(" ")).symmetric_difference(words)
        is_spelled_out = any(_is_initial(word) and word not in words for word in others)
        yield Match(
            costs.OTHER_SPACING * bool(others) + costs.MAPPED_INITIAL * is_spelled_out, name
        )
    if len(words) > 1 and not words[-1][-1].isdigit():
        start = lexicon.joined(readings(word)[0] for word in words[:-1]) + readings(words[-1])[-1]
        for name, _ in store.names_starting(start, _KEPT):
            yield Match(costs.PREFIX + costs.OTHER_SPACING, name, is_guess=True, is_partial=True)

    groupings = lexicon.groupings(words)
    if speller and len(words) > 1 and len(words[-1]) > 3:  # a slip in a compound's ending
        groupings.add((*words[:-2], words[-2] + words[-1]))
    for grouping in groupings:
        # The last word may be unfinished, and a single letter may be an initial.
        typed = [
            _typed(word, slot == len(grouping) or len(word) == 1, speller)
            for slot, word in enumerate(grouping, 1)
        ]
        needed = [word for word in typed if word.word not in OPTIONAL] or typed
        pairs = [((pair,), ()) for pair in unspaced_pairs(grouping)]
        # Whole words are asked for first, so that completions cannot crowd them out.
        rows = store.names_with([*pairs, *((it.terms, ()) for it in needed)], streets, _LOOKED_AT)
        if any(word.prefixes for word in needed):
            choices = [*pairs, *((it.terms, it.prefixes) for it in needed)]
            rows += store.names_with(choices, streets, _LOOKED_AT)
        extra = 0 if grouping == words else costs.OTHER_SPACING
        for name, mapped in dict(rows).items():
            if match := _aligned(typed, mapped.split(" "), Match(extra, name)):
                yield match


def _typed(word: str, may_go_on: bool, speller: Speller | None) -> _Typed:
    terms = dict.fromkeys(readings(word), costs.OTHER_READING)
    if word.isascii() and word.isdigit() and len(word) < 4:
        terms |= dict.fromkeys(readings(lexicon.ordinal(int(word))), costs.BARE_ORDINAL)
    # What a short form stands for is ours, not typed, and so has no slips.
    if speller and len(word) > 3 and not word[0].isdigit():
        for reading in readings(word):
            for other, edits in speller.corrections(reading).items():
                terms[other] = min(terms.get(other, edits * costs.SLIP), edits * costs.SLIP)
    may_go_on &= not word[-1].isdigit() and not is_unspaced(word)
    return _Typed(word, terms, lexicon.spellings(word) if may_go_on else ())


def _aligned(typed: Sequence[_Typed], mapped: list[str], match: Match) -> Match | None:
    """The match with every typed word given its place in the mapped name, if each has one."""
    cost, is_guess, is_partial = match.cost, False, False
    slots: list[int] = []
    texts = [word.word for word in typed]
    for position, word in enumerate(typed):
        last = slots[-1] if slots else -1
        options = [
            (price, slot < last, -_run(texts[position:], mapped[slot:]), slot)
            for slot, other in enumerate(mapped)
            if slot not in slots and (price := word.cost_as(other)) is not None
        ]
        if options:
            price, *_, slot = min(options)
            slots.append(slot)
            cost += price
            is_guess |= price >= costs.PREFIX
            is_partial |= price == costs.PREFIX
        elif word.word in OPTIONAL:
            cost += costs.EXTRA_OPTIONAL_WORD
        else:
            return None
    if not slots:
        return None
    cost += costs.OUT_OF_ORDER * any(before > after for before, after in pairwise(slots))
    missing = [_missing_cost(word) for slot, word in enumerate(mapped) if slot not in slots]
    is_partial |= costs.MISSING_WORD in missing or costs.MISSING_CHARACTER in missing
    # A long name is not much less likely to be meant than a short one.
    missing.sort(reverse=True)
    cost += sum(price / (1 + rank) for rank, price in enumerate(missing))
    lacks_type = costs.MISSING_STREET_TYPE in missing
    return Match(cost, match.name, is_guess or is_partial, is_partial, lacks_type)


def _run(typed: list[str], mapped: list[str]) -> int:
    """How many words the two start with in common."""
    return sum(takewhile(bool, map(eq, typed, mapped, strict=False)))


def _missing_cost(word: str) -> float:
    if word in OPTIONAL or word == "s":  # as in St Mary's
        return costs.MISSING_OPTIONAL_WORD
    if is_unspaced(word):
        return costs.MISSING_CHARACTER
    is_type = lexicon.is_street_type(word) and not _is_initial(word)
    return costs.MISSING_STREET_TYPE if is_type else costs.MISSING_WORD


def _is_initial(word: str) -> bool:
    return len(word) == 1 and len(readings(word)) > 1

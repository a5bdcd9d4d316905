"""Search: every parse of the text, the names that each may mean, and the places so named."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from maps.places import kinds, labels
from maps.places.coordinates import apart_m
from maps.places.search import costs
from maps.places.search.additions import AdditionReader, least_cost
from maps.places.search.candidates import Candidate, candidates_for
from maps.places.search.names import Match, matching_names
from maps.places.search.parses import Parse, parses_of
from maps.places.search.spelling import Speller
from maps.places.store import Store
from maps.places.words import punctuated_words

_MOST_WORDS = 40
_AT_THE_PIN_M = 0.5
_NAMES_THAT_MAY_CROSS = 6
# Nothing is offered that costs this much more than the best.
_WORTH_OFFERING = 2.0
# What costs up to this much more bears on whether the best is certain.
_WORTH_KNOWING = costs.NUMBER_NOT_FOUND + costs.TIE
_SAME_SPOT_M = 100
_SAME_ADDRESS_M = 250

_NameFinder = Callable[[tuple[str, ...], bool], list[Match]]


class Outcome(NamedTuple):
    exact: Candidate | None  # the place that has this very label
    ranked: list[Candidate]


class Search:
    """One search, for at least the best `count` places."""

    def __init__(self, store: Store, text: str, count: int) -> None:
        self._store, self._text, self._count = store, text, count
        self._bare, self._pin = labels.taken_apart(text)
        self._found: dict[tuple[object, ...], Candidate] = {}
        listed = store.labelled(text)
        self._exact = Candidate(0, listed) if listed else None

    def run(self, speller: Speller) -> Outcome:
        """Slips are looked for only if nothing as good is found without them."""
        words = punctuated_words(self._bare)
        for correcting in (None, speller):
            if self._least_cost() <= costs.SLIP or len(words) > _MOST_WORDS:
                break
            parses = list(parses_of(words, AdditionReader(self._store, correcting)))
            names = cache(partial(matching_names, self._store, speller=correcting))
            self._look_up((parse for parse in parses if not parse.has_remarks), names)
            if self._least_cost() >= costs.MISSING_STREET_TYPE:
                self._look_up((parse for parse in parses if parse.has_remarks), names)
        if (pin := self._pin) is None:
            return Outcome(self._exact, self._ranked())
        at_pin = (it for it in self._ranked() if apart_m(it.listed.point, pin) < _AT_THE_PIN_M)
        return Outcome(self._exact or next(at_pin, None), [])

    def _least_cost(self) -> float:
        return min((found.cost for found in self._found.values()), default=float("inf"))

    def _look_up(self, parses: Iterable[Parse], names: _NameFinder) -> None:
        leads = [
            (
                parse.cost + least_cost(parse.additions) + sum(it.cost for it in matches),
                parse,
                matches,
            )
            for parse in parses
            for matches in _matches_of(parse, names)
        ]
        for at_least, parse, matches in sorted(leads, key=lambda lead: lead[0]):
            has_enough = sum(it.cost <= at_least for it in self._found.values()) >= self._count
            if at_least > self._least_cost() + (_WORTH_KNOWING if has_enough else _WORTH_OFFERING):
                break
            anchors = [self._pin] if self._pin else parse.anchors
            for new in candidates_for(self._store, parse, matches, anchors):
                if not self._exact and new.label == self._text:
                    self._exact = new._replace(is_guess=False)
                if new.cost < self._found.setdefault(new.identity, new).cost:
                    self._found[new.identity] = new

    def _ranked(self) -> list[Candidate]:
        least = self._least_cost()

        def order(found: Candidate) -> tuple[float, ...]:
            """Among those that tie, the best known comes first, unless one is letter for letter."""
            listed, cost = found.listed, max(found.cost, least + costs.TIE)
            return cost, listed.standing, found.cost > 0, listed.is_alias, listed.whole, found.cost

        offered = (found for found in self._found.values() if found.cost <= least + _WORTH_OFFERING)
        ranked = sorted(offered, key=order)
        # With no town given, the map's main town is the one that people expect.
        if ranked and ranked[0].listed.town != self._store.main_town and _may_be_elsewhere(ranked):
            ranked[0] = ranked[0]._replace(is_guess=True)
        return ranked


def _may_be_elsewhere(ranked: list[Candidate]) -> bool:
    """Whether the only house found may owe that to the gaps in another town's numbers."""
    best = ranked[0]
    close = [it.listed for it in ranked[1:] if it.cost <= best.cost + _WORTH_KNOWING]
    elsewhere = {it.kind for it in close if it.town != best.listed.town}
    return best.listed.kind == kinds.ADDRESS and elsewhere == {kinds.NUMBER_NOT_FOUND}


def _matches_of(parse: Parse, names: _NameFinder) -> Iterator[tuple[Match, ...]]:
    sides = [names(parse.name, bool(parse.number or parse.crossing))]
    if parse.number and len("".join(parse.name)) == 1:  # `A 4` is not 4 Abbey Road
        sides = [[match for match in sides[0] if not match.is_guess]]
    if parse.crossing and sides[0]:
        sides = [side[:_NAMES_THAT_MAY_CROSS] for side in (sides[0], names(parse.crossing, True))]
    return product(*sides)


def rivals_of_first(ranked: list[Candidate]) -> list[Candidate]:
    """The other places that may as well be meant."""
    best, *others = ranked
    tie = costs.TIE_BETWEEN_GUESSES if best.is_guess else costs.TIE
    return [it for it in others if it.cost <= best.cost + tie and not _gives_way(it, best)]


def _gives_way(other: Candidate, best: Candidate) -> bool:
    first, second = best.listed, other.listed
    apart = apart_m(first.point, second.point)
    if first.kind == kinds.ADDRESS and first.whole == second.whole:  # as 12a and 12b are, for 12
        return apart < _SAME_ADDRESS_M and (first.name != second.name or first.town == second.town)
    if apart < _SAME_SPOT_M and (first.kind != second.kind or first.kind == kinds.CROSSING):
        return True
    same_town = first.town == second.town != ""
    if same_town and first.kind == second.kind and second.is_alias and not first.is_alias:
        return True
    return kinds.overshadows(first.standing, second.standing, same_town, apart)

"""Search: every parse of the text, the names that each may mean, and the places so named."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import product

from maps.places import kinds
from maps.places.coordinates import Point, apart_m
from maps.places.search import costs
from maps.places.search.additions import AdditionReader, least_cost
from maps.places.search.candidates import Candidate, candidates_for
from maps.places.search.names import Match, matching_names
from maps.places.search.parses import Parse, parses_of
from maps.places.search.spelling import Speller
from maps.places.store import Store
from maps.places.words import Word

MOST_WORDS = 40
_NAMES_THAT_MAY_CROSS = 6
# Nothing is offered that costs this much more than the best.
_WORTH_OFFERING = 2.0
_SAME_SPOT_M = 100
_SAME_ADDRESS_M = 250

_NameFinder = Callable[[tuple[str, ...], bool], list[Match]]


class Search:
    def __init__(self, store: Store, count: int, pin: Point | None) -> None:
        self._store, self._count = store, count
        self._pins = [pin] if pin else []
        self._found: dict[tuple[object, ...], Candidate] = {}

    def run(self, words: list[Word], speller: Speller) -> list[Candidate]:
        """Best first. Slips are looked for only if nothing as good is found without them."""
        for correcting in (None, speller):
            if self._least_cost() <= costs.SLIP:
                break
            parses = list(parses_of(words, AdditionReader(self._store, correcting)))
            names = cache(partial(matching_names, self._store, speller=correcting))
            self._look_up((parse for parse in parses if not parse.has_remarks), names)
            if self._least_cost() >= costs.MISSING_STREET_TYPE:
                self._look_up((parse for parse in parses if parse.has_remarks), names)
        return self._ranked()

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
            better = sum(found.cost <= at_least for found in self._found.values())
            is_beaten = better >= self._count and at_least > self._least_cost() + costs.TIE
            if is_beaten or at_least > self._least_cost() + _WORTH_OFFERING:
                break
            for new in candidates_for(self._store, parse, matches, self._pins or parse.anchors):
                if new.cost < self._found.setdefault(new.identity, new).cost:
                    self._found[new.identity] = new

    def _ranked(self) -> list[Candidate]:
        least = self._least_cost()

        def order(found: Candidate) -> tuple[float, ...]:
            """Among those that tie, the best known comes first, unless one is letter for letter."""
            listed, cost = found.listed, max(found.cost, least + costs.TIE)
            return cost, listed.standing, found.cost > 0, listed.is_alias, listed.whole, found.cost

        offered = (found for found in self._found.values() if found.cost <= least + _WORTH_OFFERING)
        return sorted(offered, key=order)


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
    return kinds.overshadows(first.standing, second.standing, same_town, apart)

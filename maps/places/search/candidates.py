"""The places that one parse of the text leads to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from maps.place import Place
from maps.places import kinds, labels, lexicon
from maps.places.coordinates import Point, apart_m
from maps.places.kinds import Standing
from maps.places.lexicon import OPTIONAL
from maps.places.numbers import Number
from maps.places.schema import junction_points
from maps.places.search import costs
from maps.places.search.additions import Remark, fit
from maps.places.search.crossings import crossings
from maps.places.search.names import Match
from maps.places.search.parses import Parse, joins_streets
from maps.places.store import Listed, Store
from maps.places.words import Word

_SHORTEST_POSTCODE = 4
_NAMESAKES = 40
_NAMESAKES_THAT_MAY_CROSS = 400


class Candidate(NamedTuple):
    cost: float
    listed: Listed
    is_guess: bool = False
    missing_number: int | None = None

    @property
    def label(self) -> str:
        return self.listed.name + self.listed.suffix + labels.NOTES.get(self.listed.kind, "")

    @property
    def identity(self) -> tuple[object, ...]:
        """Shared by the parts of a street, of which only the best is offered."""
        is_street = self.listed.kind in (kinds.STREET, kinds.NUMBER_NOT_FOUND)
        return (self.listed.whole,) if is_street else (self.listed.point, self.listed.kind)

    def place(self, store: Store) -> Place:
        listed = self.listed
        if self.missing_number is not None and listed.suffix == labels.in_town(listed.town):
            listed = listed._replace(**_near_number(store, listed, self.missing_number)._asdict())
        return replace(listed.place(), label=self.label + labels.GUESS * self.is_guess)


def _near_number(store: Store, street: Listed, base: int) -> Point:
    """The point known to be on the street that is nearest to the closest mapped number."""
    house = store.closest_number(street.whole, street.town, base)
    if house is None:
        return street.point
    junctions = junction_points(store.junctions(street.whole)).tolist()
    points = [street.point, *(Point(lat, lon) for lon, lat in junctions)]
    return min(points, key=lambda point: apart_m(house, point))


def candidates_for(
    store: Store, parse: Parse, matches: Sequence[Match], anchors: Sequence[Point]
) -> Iterator[Candidate]:
    """`matches` holds the match for the parse's name, and for a crossing that for the other."""
    name = matches[0].name
    if parse.crossing:
        firsts, seconds = (
            store.places(it.name, anchors, _NAMESAKES_THAT_MAY_CROSS) for it in matches
        )
        found = [Candidate(costs.CROSSING, spot) for spot in crossings(store, firsts, seconds)]
    elif parse.number:
        found = list(_addresses(store, name, parse.number, anchors))
    else:
        minor = costs.MINOR_PLACE_GUESSED if matches[0].is_partial else costs.MINOR_PLACE
        found = [
            Candidate(minor * (place.standing == Standing.MINOR), place)
            for place in store.places(name, anchors, _NAMESAKES)
        ]
    base = parse.cost + sum(match.cost for match in matches)
    for candidate in found:
        added = fit(parse.additions, candidate.listed)
        if all(_may_ignore(it, parse, matches, candidate.listed) for it in added.unexplained):
            yield candidate._replace(
                cost=base + candidate.cost + added.cost + costs.ALIAS * candidate.listed.is_alias,
                is_guess=candidate.is_guess or added.is_guess or any(it.is_guess for it in matches),
            )


def _addresses(
    store: Store, name: int, number: Number, anchors: Sequence[Point]
) -> Iterator[Candidate]:
    answered = set()
    for house in store.houses(name, number.base, anchors, 3 * _NAMESAKES):
        is_other = house.key != number.key
        if is_other and str(number.base) not in (house.key, number.key):
            continue  # 12 may be 12a, and 12c may be 12, but 12c is not 12a
        answered.add(house.listed.whole)
        cost = max(
            costs.LISTED_NUMBER * house.is_listed,
            costs.ESTIMATE * (house.listed.kind == kinds.ESTIMATE),
            costs.OTHER_SUFFIX * is_other,
        )
        title = labels.address(house.listed.name, house.number, store.number_first)
        yield Candidate(cost, house.listed._replace(name=title), is_other)
    if len(number.key) >= _SHORTEST_POSTCODE and store.areas([number.key]):
        return
    for street in store.places(name, anchors, _NAMESAKES):
        is_street = street.kind == kinds.STREET and not street.name.isdigit()
        if is_street and street.whole not in answered:
            # Typed back, a neighbouring street's name would not lead here among many namesakes.
            pin = labels.pin(*street.point) if labels.NEAR in street.suffix else ""
            spot = street._replace(
                name=labels.address(street.name, number.text, store.number_first),
                suffix=street.suffix + pin,
                kind=kinds.NUMBER_NOT_FOUND,
            )
            yield Candidate(costs.NUMBER_NOT_FOUND, spot, missing_number=number.base)


def _may_ignore(remark: Remark, parse: Parse, matches: Sequence[Match], place: Listed) -> bool:
    """Whether the rest is clear enough to stand without these words, which fit nothing."""
    if any(match.is_partial for match in matches):
        return False
    if remark in parse.before:
        return parse.number is not None
    if place.kind in (kinds.TOWN, kinds.POSTCODE):
        # An unknown address in a known town is not found; it is not the town's centre.
        is_address = lexicon.names_a_street(remark.words) or not "".join(remark.words).isalpha()
        return "," in remark.punctuation and not is_address
    if "," in remark.punctuation or remark is not parse.after[0]:
        return True
    if joins_streets(Word(remark.words[0], remark.punctuation)) or parse.name[-1] in OPTIONAL:
        return False  # a crossing that does not exist
    is_road = place.kind == kinds.STREET and lexicon.names_a_street(parse.name)
    is_located = bool(parse.number or parse.crossing or is_road)
    return is_located and not any(match.lacks_type for match in matches)

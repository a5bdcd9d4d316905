"""Where streets meet."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from maps.geometry import UNITS_PER_DEGREE
from maps.places import kinds, labels
from maps.places.coordinates import Point, apart_m
from maps.places.schema import JUNCTION
from maps.places.store import Listed, Store

# The nodes of a divided road's crossing, or of a staggered one, lie within this of each other.
_ONE_CROSSING_M = 150


def crossings(store: Store, firsts: list[Listed], seconds: list[Listed]) -> Iterator[Listed]:
    """Each place where one of the first streets meets one of the second."""
    on_second = {junction: street for street, junction, _ in _junctions(store, seconds)}
    meetings: dict[tuple[Listed, str], list[Point]] = defaultdict(list)
    for street, junction, point in _junctions(store, firsts):
        if junction in on_second and on_second[junction].whole != street.whole:
            meetings[street, on_second[junction].name].append(point)
    found = [
        (street, other, point, store.town_at(point))
        for (street, other), points in meetings.items()
        for point in _one_for_each_crossing(points)
    ]
    in_town = Counter(town for *_, town in found)
    for street, other, point, town in found:
        is_unique = (in_town[town] if town else len(found)) == 1
        spot = street._replace(
            name=f"{street.name} & {other}", kind=kinds.CROSSING, town=town, **point._asdict()
        )
        pin = "" if is_unique else labels.pin(*spot.point)
        yield spot._replace(suffix=labels.in_town(town) + pin, district="")


def _junctions(store: Store, streets: list[Listed]) -> Iterator[tuple[Listed, int, Point]]:
    for street in {street.whole: street for street in streets}.values():
        rows = np.frombuffer(store.junctions(street.whole), JUNCTION)
        points = (rows["point"] / UNITS_PER_DEGREE).tolist()
        for junction, (lon, lat) in zip(rows["id"].tolist(), points, strict=True):
            yield street, junction, Point(lat, lon)


def _one_for_each_crossing(points: list[Point]) -> Iterator[Point]:
    remaining = sorted(points)
    while remaining:
        group = [remaining.pop(0)]
        for member in group:  # which grows as it is read
            group += [point for point in remaining if apart_m(member, point) < _ONE_CROSSING_M]
            remaining = [point for point in remaining if point not in group]
        centre = Point(*np.mean(group, axis=0))
        yield min(group, key=lambda point: apart_m(centre, point))

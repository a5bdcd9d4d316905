"""Where a matched drive starts and ends, as a trip that could have been planned."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

import numpy as np

from engine.itinerary import Itinerary
from engine.kernels.layout import SETS_OFF, Leg
from engine.route import Route
from engine.tracks.skips import Skip, Skipped
from maps.arrays import Floats, Ints
from maps.geometry import wrapped
from maps.place import Place
from maps.road_map import RoadMap
from maps.snapping import snap

_PARKING_KM = 0.5
_SAME_SPOT_M = 1.0


def route_along(road_map: RoadMap, leg: Leg, depart: datetime) -> Route:
    """The leg as a route, whose itinerary runs from its first point to its last."""
    nowhere = Place("", 0.0, 0.0)
    route = Route(road_map, Itinerary(nowhere, nowhere, depart=depart), [leg])
    start, end = map(_place_at, route.geometry[[0, -1]])
    route.itinerary = replace(route.itinerary, start=start, end=end)
    return route


def loops(route: Route) -> dict[int, tuple[int, int]]:
    """Each node that the route comes back to, with the positions of its first and last visits.

    The nodes just behind the start and just beyond the end count as visited, since only turning
    round leads to them.
    """
    side_tail = route.road_map.graph.roads.side_tail
    nodes = side_tail[np.append(route.sides, route.sides[-1] ^ 1)].tolist()
    firsts: dict[int, int] = {}
    return {
        node: (firsts[node], position)
        for position, node in enumerate(nodes)
        if firsts.setdefault(node, position) != position
    }


def trimmed(route: Route) -> Route:
    """The part that a plan can be compared with. Raises Skipped if nothing is left.

    Turning round to set off and circling to park are no choice of route. Nor can a plan start or
    end just anywhere: from a motorway, it moves to the street alongside.
    """
    driven = np.append(0, route.km.cumsum())
    first, last = 0, len(route.edges) - 1
    for leaves, returns in loops(route).values():
        if driven[returns] <= _PARKING_KM:
            first = max(first, returns)
        elif driven[-1] - driven[leaves] <= _PARKING_KM:
            last = min(last, leaves - 1)
    start = _first_stop(route, range(first, last + 1), end=0)
    finish = _first_stop(route, range(last, first - 1, -1), end=1)
    if not start or not finish or start >= finish:
        raise Skipped(Skip.TOO_SHORT, "too little of it lies between places where a car can stop")
    return _part(route, start, finish)


def _first_stop(route: Route, positions: Iterable[int], end: int) -> tuple[int, float] | None:
    """A position and a share of its edge: that end of the route if it will do, else mid-edge."""
    outermost = (len(route.edges) - 1) * end
    for position in positions:
        span = route.spans[position]
        if span[0] == span[1]:
            continue
        spot = position, float(span[end] if position == outermost else span.mean())
        place = _part(route, *sorted([spot, (position, span[1 - end])])).itinerary.places[end]
        if snap(route.road_map, place).gap_m <= _SAME_SPOT_M:
            return spot
    return None


def _part(route: Route, start: tuple[int, float], finish: tuple[int, float]) -> Route:
    kept = slice(start[0], finish[0] + 1)
    turns: Ints = np.copy(route.turns[kept])
    spans = route.spans[kept].copy()
    turns[0], spans[0, 0], spans[-1, 1] = SETS_OFF, start[1], finish[1]
    return route_along(route.road_map, Leg(route.edges[kept], turns, spans), route.itinerary.depart)


def _place_at(point: Floats) -> Place:
    lon, lat = point.tolist()
    return Place(f"{lat:.5f},{wrapped(lon):.5f}", lat, wrapped(lon))

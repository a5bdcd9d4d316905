"""An itinerary on a map, ready to be searched for any weights."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engine.avoids import Avoided
from engine.features import FASTEST, Feature, Vector
from engine.itinerary import Itinerary
from engine.kernels.layout import Limits
from engine.legs import LegSearch, Position, positions_at
from engine.route import Route
from engine.searcher import ENDLESS_PATIENCE, Searcher
from engine.tariffs import BANNED_PER_KM
from engine.waypoints import Waypoint
from maps.arrays import Ints
from maps.errors import NoRoute
from maps.road_map import RoadMap

_TRESPASS = 1e4 * BANNED_PER_KM

# Marks on segments. An avoided road that the trip starts or ends on is only shunned.
_UNMARKED, _REMOVED, _SHUNNED, _SEEN = range(4)
_NO_MARKS = np.zeros(0, np.uint8)
_MARK_PER_KM = np.array([0, np.inf, BANNED_PER_KM, 0])

# The edges that a quick search settles before it starts to hurry.
_PATIENCE = 2000


def sensible_minutes(fastest_minutes: float) -> float:
    """No route that takes longer is offered."""
    return 2 * fastest_minutes + 5


class Trip:
    def __init__(
        self,
        road_map: RoadMap,
        searcher: Searcher,
        itinerary: Itinerary,
        waypoints: list[Waypoint],
        avoided: list[Avoided],
    ) -> None:
        self.road_map = road_map
        self.itinerary = itinerary
        self.waypoints = waypoints
        self.snaps = [waypoint.snap for waypoint in waypoints]
        self.avoided = avoided
        self._searcher = searcher
        self._routes: dict[bytes, Route] = {}
        self._is_settled = False
        self._limits = Limits(
            is_ends_only=np.array(road_map.closures.ends_only(itinerary.depart, 0)),
            segment_mark=self._marks() if avoided else _NO_MARKS,
            mark_per_km=_MARK_PER_KM,
            trespass=np.inf,
        )

    @property
    def drives_on_left(self) -> bool:
        return self.road_map.info.drives_on_left

    @cached_property
    def longest_minutes(self) -> float:
        return sensible_minutes(self.best(FASTEST).features[Feature.TIME_MIN])

    def has_a_route(self) -> bool:
        return self._search_or_trespass(FASTEST) is not None

    def best(self, weights: Vector) -> Route:
        """The cheapest legal route."""
        key = weights.tobytes()
        if key not in self._routes:
            if self._is_settled:
                self._routes[key] = self._route_to(self._search(weights, self._limits))
            else:
                self._routes[key] = self._settle(weights)
        return self._routes[key]

    def good(self, weights: Vector) -> Route:
        """The cheapest if it is quickly found, as it mostly is in a town; else one close to it."""
        if weights.tobytes() in self._routes or not self._is_settled:
            return self.best(weights)
        return self._route_to(self._search(weights, self._limits, _PATIENCE))

    def good_apart_from(self, routes: Sequence[Route], weights: Vector, surcharge: float) -> Route:
        """A good one, if each km that one of these routes drives cost `surcharge` more."""
        marks = self._marks()
        seen = np.concatenate([route.sides for route in routes]) >> 1
        marks[seen[marks[seen] == _UNMARKED]] = _SEEN
        per_km = self._limits.mark_per_km.copy()
        per_km[_SEEN] = surcharge / weights.max()
        limits = self._limits._replace(segment_mark=marks, mark_per_km=per_km)
        return self._route_to(self._search(weights, limits, _PATIENCE))

    def leg_search(
        self, weights: Vector, limits: Limits | None = None, patience: int = ENDLESS_PATIENCE
    ) -> LegSearch:
        tariff = self._searcher.tariffs.of(weights, self.itinerary.bans)
        return LegSearch(self._searcher, tariff, limits or self._limits, patience)

    def _search(
        self, weights: Vector, limits: Limits, patience: int = ENDLESS_PATIENCE
    ) -> Position | None:
        search = self.leg_search(weights, limits, patience)
        origin, *between, end = self.waypoints
        positions = positions_at(origin.departures)
        for waypoint, via in zip(between, self.itinerary.vias, strict=True):
            positions = search.drive(origin, positions, waypoint, is_last=False)
            if via.stop:
                positions = search.with_turning_round(positions)
            origin = waypoint
        positions = search.drive(origin, positions, end, is_last=True)
        return positions[0] if positions else None

    def _settle(self, weights: Vector) -> Route:
        """Find the first route, and with it the limits that all the trip's routes share."""
        tariffs = self._searcher.tariffs
        tariffs.note_first_of_a_trip(tariffs.of(weights, self.itinerary.bans))
        route = self._route_to(self._search_or_trespass(weights))
        minutes = sensible_minutes(route.features.item(Feature.TIME_MIN))
        is_ends_only = self.road_map.closures.ends_only(self.itinerary.depart, minutes)
        if list(is_ends_only) != self._limits.is_ends_only.tolist():
            self._limits = self._limits._replace(is_ends_only=np.array(is_ends_only))
            route = self._route_to(self._search_or_trespass(weights))
        self._is_settled = True
        return route

    def _search_or_trespass(self, weights: Vector) -> Position | None:
        """Ends-only roads may be crossed where there is no other way, avoids aside."""
        if end := self._search(weights, self._limits):
            return end
        unmarked = self._limits._replace(segment_mark=_NO_MARKS)
        if self.avoided and self._search(weights, unmarked):
            return None
        self._limits = self._limits._replace(trespass=_TRESPASS)
        return self._search(weights, self._limits)

    def _marks(self) -> Ints:
        marks = np.zeros(len(self.road_map.graph.network.segment_zone), np.uint8)
        first, *rest = self.waypoints
        edge_side = self.road_map.graph.network.edge_side
        needed = [first.departures, *(waypoint.arrivals for waypoint in rest)]
        for avoided in self.avoided:
            holds_a_place = any(
                all(edge_side[edge] >> 1 in avoided.segments for edge, _ in spots)
                for spots in needed
            )
            unmarked = avoided.segments[marks[avoided.segments] != _SHUNNED]
            marks[unmarked] = _SHUNNED if holds_a_place else _REMOVED
        return marks

    def _route_to(self, position: Position | None) -> Route:
        if position:
            return Route(self.road_map, self.itinerary, position.legs)
        start, end = self.itinerary.start.label, self.itinerary.end.label
        through = " through its vias" if self.itinerary.vias else ""
        avoiding = ", ".join(dict.fromkeys(avoided.name for avoided in self.avoided))
        why = f" that avoids {avoiding}" if avoiding else " on this map"
        raise NoRoute(f"There is no route for a car from {start} to {end}{through}{why}.")

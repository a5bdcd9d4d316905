"""The engine's front door: one for each open map."""

from dataclasses import replace
from functools import lru_cache, partial

from engine.avoids import Avoided, find_avoided
from engine.features import FASTEST, Vector
from engine.index.store import hierarchy_of
from engine.itinerary import MAX_STOPS_TO_ORDER, Itinerary
from engine.searcher import Searcher
from engine.stop_order import best_order
from engine.trip import Trip
from engine.waypoints import Waypoint
from maps.errors import BadRequest, OffMap
from maps.geometry import UNITS_PER_DEGREE
from maps.graph import Trait
from maps.place import Place
from maps.progress import Progress, part_of, silently
from maps.road_map import RoadMap
from maps.snapping import snap, snap_to_network


class Router:
    def __init__(self, road_map: RoadMap, progress: Progress = silently) -> None:
        self.road_map = road_map
        self.searcher = Searcher(road_map, hierarchy_of(road_map, part_of(progress, 0, 0.5)))
        self._find_avoided = lru_cache(maxsize=256)(partial(find_avoided, road_map))
        self._load_kernels(part_of(progress, 0.5, 1))

    def trip(self, itinerary: Itinerary) -> Trip:
        graph, places = self.road_map.graph, itinerary.places
        stops = [True, *(via.stop for via in itinerary.vias), True]
        waypoints = [
            Waypoint(graph, snap(self.road_map, place, stop))
            for place, stop in zip(places, stops, strict=True)
        ]
        needs = [[Trait.CAN_LEAVE], *[[Trait.CAN_ARRIVE, Trait.CAN_LEAVE]] * len(itinerary.vias)]
        needs.append([Trait.CAN_ARRIVE])
        stranded = [
            at for at, traits in enumerate(needs) if not all(map(waypoints[at].has, traits))
        ]
        if stranded and not self._connects(itinerary, waypoints):
            for at in stranded:
                if nearby := snap_to_network(self.road_map, places[at], sum(needs[at])):
                    waypoints[at] = Waypoint(graph, nearby)
        return Trip(self.road_map, self.searcher, itinerary, waypoints, self._avoided(itinerary))

    def in_best_order(self, itinerary: Itinerary, weights: Vector) -> Itinerary:
        if len(itinerary.vias) > MAX_STOPS_TO_ORDER:
            raise BadRequest(f"At most {MAX_STOPS_TO_ORDER} stops can be put in order.")
        if len(itinerary.vias) < 2:
            return itinerary
        trip = self.trip(itinerary)
        trip.best(weights)  # settles which roads the trip may use
        return replace(
            itinerary, vias=tuple(itinerary.vias[at] for at in best_order(trip, weights))
        )

    def _connects(self, itinerary: Itinerary, waypoints: list[Waypoint]) -> bool:
        return Trip(self.road_map, self.searcher, itinerary, waypoints, []).has_a_route()

    def _avoided(self, itinerary: Itinerary) -> list[Avoided]:
        found = []
        for avoid in itinerary.avoids:
            try:
                found.append(self._find_avoided(avoid))
            except OffMap:
                continue  # a lasting avoid, made on another map
        return found

    def _load_kernels(self, progress: Progress) -> None:
        """Drive part of one edge, so that the first real trip waits for no compiler."""
        progress("Preparing the search", 0.0)
        graph = self.road_map.graph
        lon, lat = (graph.roads.points[0] / UNITS_PER_DEGREE).tolist()
        place = Place("", lat, lon)
        found = snap(self.road_map, place)
        shares = (0.4, 0.6) if graph.edges_of(2 * found.segment) else (0.6, 0.4)
        waypoints = [Waypoint(graph, found._replace(share=share)) for share in shares]
        trip = Trip(self.road_map, self.searcher, Itinerary(place, place), waypoints, [])
        _ = trip.best(FASTEST).geometry
        progress("Preparing the search", 1.0)

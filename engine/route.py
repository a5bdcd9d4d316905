"""One way to drive a trip."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np

from engine.directions import Step, directions
from engine.features import Feature, Vector
from engine.itinerary import Itinerary
from engine.kernels.layout import Leg
from engine.kernels.measure import measure
from engine.pricing import PER_KM, PER_TURN
from engine.runs import Runs
from maps.arrays import Floats, Ints
from maps.kernels.shapes import draw_line
from maps.road_map import RoadMap


def end_to_end(legs: Sequence[Leg]) -> Leg:
    return legs[0] if len(legs) == 1 else Leg(*map(np.concatenate, zip(*legs, strict=True)))


class Route:
    """Its arrays are by position along it. An edge that a via lies on comes once for each leg."""

    def __init__(self, road_map: RoadMap, itinerary: Itinerary, legs: Sequence[Leg]) -> None:
        self.road_map = road_map
        self.itinerary = itinerary
        self.legs: Vector = np.zeros((len(legs), len(Feature)))
        for leg, features in zip(legs, self.legs, strict=True):
            measure(road_map.graph.network, PER_KM, PER_TURN, *leg, features)
        self.features: Vector = self.legs[0] if len(legs) == 1 else self.legs.sum(axis=0)
        self.leg_start = [0, *accumulate(len(leg.edges) for leg in legs)]
        self.edges, self.turns, self.spans = end_to_end(legs)

    @cached_property
    def sides(self) -> Ints:
        return self.road_map.graph.network.edge_side.take(self.edges)

    @cached_property
    def shares(self) -> Floats:
        """How much of each edge is driven."""
        return self.spans[:, 1] - self.spans[:, 0]

    @cached_property
    def km(self) -> Floats:
        return self.road_map.graph.network.edge_km[self.edges] * self.shares

    @property
    def geometry(self) -> Floats:
        """Every shape point as [lon, lat], and at least two."""
        return self._line[0]

    @property
    def corners(self) -> Ints:
        """Where in the geometry each edge starts."""
        return self._line[1]

    @cached_property
    def runs(self) -> Runs:
        return Runs(self)

    @cached_property
    def steps(self) -> list[Step]:
        return directions(self)

    @cached_property
    def main_road(self) -> str:
        """The road that most of it follows; a highway goes by its number."""
        return self.runs.main_road()

    def same_as(self, other: Route) -> bool:
        return self.sides.tobytes() == other.sides.tobytes()

    def overlap(self, other: Route) -> float:
        """The share of this route's length that the other drives too, either way."""
        segments, theirs = self.sides >> 1, other._sorted_segments
        shared = theirs.take(theirs.searchsorted(segments), mode="clip") == segments
        length = self.features[Feature.DISTANCE_KM]
        return float(self.km @ shared / length) if length else 1.0

    @cached_property
    def _sorted_segments(self) -> Ints:
        return np.sort(self.sides >> 1)

    @cached_property
    def _line(self) -> tuple[Floats, Ints]:
        roads, segments = self.road_map.graph.roads, self.sides >> 1
        most = (roads.point_start[segments + 1] - roads.point_start[segments]).sum()
        line, corners = np.empty((most + 2, 2)), np.empty(len(segments), np.int32)
        count = draw_line(roads.points, roads.point_start, self.sides, self.spans, line, corners)
        return (line[:count] if count > 1 else line[[0, 0]]), corners

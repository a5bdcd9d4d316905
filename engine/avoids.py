"""The segments that an avoid stands for on one map."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.itinerary import Avoid
from maps.arrays import Floats, Ints
from maps.geometry import UNITS_PER_DEGREE
from maps.grid import ROW_STRIDE, cell_keys
from maps.road_map import RoadMap
from maps.snapping import snap

# Parts of a road that are about this close are one road. Its namesake in the next town is not.
_GAP_DEGREES = 0.005


@dataclass(frozen=True)
class Avoided:
    road_map: RoadMap
    name: str
    segments: Ints

    @cached_property
    def lines(self) -> list[Floats]:
        points, start = self.road_map.graph.roads.points, self.road_map.graph.roads.point_start
        return [points[start[at] : start[at + 1]] / UNITS_PER_DEGREE for at in self.segments]


def find_avoided(road_map: RoadMap, avoid: Avoid) -> Avoided:
    roads = road_map.graph.roads
    segment = snap(road_map, avoid.place, to_stop=False).segment
    if avoid.whole_road:
        signs = road_map.signs.naming(avoid.place.street)
        named = np.flatnonzero(np.isin(roads.side_sign[::2], signs))
        if len(named):
            return Avoided(road_map, avoid.place.street, _joined_to(road_map, named, segment))
    sign = road_map.signs[roads.side_sign[2 * segment]]
    stretch = np.flatnonzero(roads.segment_stretch == roads.segment_stretch[segment])
    return Avoided(road_map, sign.name or sign.ref or avoid.place.label, stretch)


def _joined_to(road_map: RoadMap, segments: Ints, seed: int) -> Ints:
    """Those of the segments that can be reached from the one nearest the seed by short gaps."""
    roads = road_map.graph.roads
    ends = np.column_stack([roads.point_start[segments], roads.point_start[segments + 1] - 1])
    points = roads.points[ends] / UNITS_PER_DEGREE
    cells = cell_keys(points.reshape(-1, 2), _GAP_DEGREES).reshape(-1, 2)
    linked: dict[int, set[int]] = {}
    for first, last in cells.tolist():
        linked.setdefault(first, set()).add(last)
        linked.setdefault(last, set()).add(first)

    origin = roads.points[roads.point_start[seed]] / UNITS_PER_DEGREE
    waiting = [int(cells.flat[np.abs(points - origin).sum(axis=2).argmin()])]
    reached = []
    while waiting:
        cell = waiting.pop()
        if cell in linked:
            reached.append(cell)
            waiting += linked.pop(cell)
            waiting += [
                cell + row * ROW_STRIDE + column for row in (-1, 0, 1) for column in (-1, 0, 1)
            ]
    return segments[np.isin(cells[:, 0], reached)]

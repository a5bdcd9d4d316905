"""Match a track to the roads, with a hidden Markov model over edges and legal turns.

A fix lies near its road by a normal law, or is an outlier. The drive from one fix to the next is
less likely, exponentially, the longer and slower it is.
"""

import math
from datetime import datetime

import numpy as np

from engine.features import Feature
from engine.kernels.layout import SETS_OFF, Leg
from engine.route import Route
from engine.tracks.ends import route_along
from engine.tracks.kernels.viterbi import MOST_SKIPPED, States, likeliest_path
from engine.tracks.skips import Skip, Skipped
from engine.tracks.track import Track, nearest_on
from maps.arrays import Floats, spread, starts_of
from maps.geometry import METRES_PER_DEGREE
from maps.kernels.shapes import find_near
from maps.road_map import RoadMap
from maps.snapping import Snap

_ERROR_M = 13.0  # of a fix: one standard deviation
_RADIUS_M = 60.0
_OUTLIER = (_RADIUS_M / _ERROR_M) ** 2 / 2
_SPACING_M = 50.0  # fixes closer than this share their errors, and add nothing
_MOST_NEAR = 512
_FEWEST_FIXES = 4
_SPARSEST_M = 2000.0  # a fix a minute, on a motorway

_NEAR_M = 45.0
_LEAST_SHARE_NEAR = 0.85
_FIXES_CHECKED = 100

_LEAST_SHARED = 0.7
_ALIKE_M = 30.0


class Matcher:
    """For one map, and one thread."""

    def __init__(self, road_map: RoadMap) -> None:
        self._map = road_map
        self._marks = np.zeros((2, len(road_map.graph.network.edge_side)), np.int32)

    def match(self, track: Track, depart: datetime) -> Route:
        """The route driven, from where the track joins the map to where it leaves it.

        Raises Skipped if there is none, or if it would be a guess.
        """
        track = _thinned(track)
        near = [self._roads_near(lon, lat) for lon, lat in track.points.tolist()]
        on_map = np.flatnonzero([len(found) for found in near])
        if len(on_map) < min(_FEWEST_FIXES, len(track)):
            raise Skipped(Skip.OFF_MAP, f"it is not on the roads of the map {self._map.info.name}")
        if np.diff(on_map).max() > MOST_SKIPPED + 1:
            raise Skipped(Skip.OFF_MAP, "it leaves the map's roads on the way")
        if len(track) < _FEWEST_FIXES or np.median(track.steps_m) > _SPARSEST_M:
            raise Skipped(Skip.TOO_SPARSE, "its points are too few to tell which roads it took")
        leg = self._likeliest(track[on_map], [near[fix] for fix in on_map], depart)
        route = leg and route_along(self._map, leg, depart)
        if not route or not _fits(track[on_map[0] : on_map[-1] + 1], route):
            raise Skipped(Skip.NO_MATCH, "it fits no route that a car may drive on this map")
        return route

    def _roads_near(self, lon: float, lat: float) -> Floats:
        """A Snap to each row."""
        graph, found = self._map.graph, np.empty((_MOST_NEAR, len(Snap._fields)))
        lon = self._map.info.bounds.unwrapped(lon)
        count = find_near(
            graph.grid, graph.roads.points, graph.roads.point_start, lon, lat, _RADIUS_M, found
        )
        return found[:count].copy()

    def _likeliest(self, track: Track, near: list[Floats], depart: datetime) -> Leg | None:
        network, steps = self._map.graph.network, track.steps_m
        # The metres of driving that make a path e times less likely: more, between sparser fixes.
        scale = 15 + 0.12 * float(np.median(steps))
        states = self._states(near, steps, scale)
        first, last, turns_back = likeliest_path(
            network,
            np.array(self._map.closures.ends_only(depart, 0)),
            states,
            np.append(0, 1000 + 4 * steps),
            scale * _OUTLIER,
            self._marks,
        )
        if last < 0:
            return None
        turns = np.append(SETS_OFF, turns_back[::-1]).astype(np.int32)
        edges = np.append(states.edge[first], network.turn_to[turns[1:]]).astype(np.int32)
        spans = np.tile([0.0, 1.0], (len(edges), 1))
        spans[0, 0] = states.share[first]
        spans[-1, 1] = max(states.share[last], spans[-1, 0])
        return Leg(edges, turns, spans)

    def _states(self, near: list[Floats], steps: Floats, scale: float) -> States:
        """One for each edge of each segment near a fix."""
        side_start = self._map.graph.roads.side_start
        fix = np.repeat(np.arange(len(near)), [len(found) for found in near])
        gap, segment, share = np.concatenate(near).T[:3]
        side = 2 * segment.astype(np.int64)
        _, once = np.unique(fix * len(side_start) + side, return_index=True)
        owner, edge = spread(side_start[side[once]], side_start[side[once] + 2])
        fix, gap, side, share = (each[once[owner]] for each in (fix, gap, side, share))
        is_backward = edge >= side_start[side + 1]
        # A car that sets off has no past, so it is on a plain edge.
        is_plain = edge == side_start[side + is_backward]
        return States(
            start=starts_of(np.bincount(fix, minlength=len(near))),
            edge=edge,
            share=np.where(is_backward, 1 - share, share),
            misfit=scale * (gap / _ERROR_M) ** 2 / 2,
            opening=np.where(is_plain, _costs_of_skipping(steps, scale)[fix], np.inf),
            closing=_costs_of_skipping(steps[::-1], scale)[::-1][fix],
        )


def look_alike(one: Route, other: Route) -> bool:
    """Whether they are too close, all the way, for a track to tell which of them was driven."""
    for route, beside in (one, other), (other, one):
        if route.overlap(beside) < _LEAST_SHARED:
            return False
        sizes = np.diff(route.corners, append=len(route.geometry))
        apart = route.geometry[~np.isin(route.sides, beside.sides).repeat(sizes)]
        if len(apart) and nearest_on(beside.geometry, apart)[0].max() > _ALIKE_M:
            return False
    return True


def _costs_of_skipping(steps: Floats, scale: float) -> Floats:
    """For each fix, of ignoring all before it. The driving that this saves is charged too."""
    costs = np.append(0, np.cumsum(scale * _OUTLIER + 1.5 * steps))
    costs[MOST_SKIPPED + 1 :] = np.inf
    return costs


def _thinned(track: Track) -> Track:
    squeeze = math.cos(math.radians(track.points[0, 1]))
    metres = (track.points * (squeeze, 1) * METRES_PER_DEGREE).tolist()
    kept = [0]
    for fix in range(1, len(track) - 1):
        if math.dist(metres[fix], metres[kept[-1]]) >= _SPACING_M:
            kept.append(fix)
    return track[np.array([*kept, len(track) - 1])]


def _fits(track: Track, route: Route) -> bool:
    """The route passes the fixes, and goes nowhere else; it may cut no corners, as they do."""
    checked = track.points[:: 1 + len(track) // _FIXES_CHECKED]
    is_near = nearest_on(route.geometry, checked)[0] <= _NEAR_M
    longest_m = 1.4 * track.steps_m.sum() + 200
    return bool(
        is_near.mean() >= _LEAST_SHARE_NEAR
        and 1000 * route.features[Feature.DISTANCE_KM] <= longest_m
    )

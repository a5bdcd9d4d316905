"""A snapped place, as the points on edges where a leg can start or finish.

These are a handful of numbers, for which plain Python is quicker than NumPy.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.kernels.layout import Goal
from maps.graph import ENDS_ONLY, Graph, Trait, Turn
from maps.snapping import Snap

_MID_MANOEUVRE = Turn.MID_MANOEUVRE.value


class Spot(NamedTuple):
    edge: int
    share: float  # of the way along it


class Waypoint:
    def __init__(self, graph: Graph, snap: Snap) -> None:
        self._graph = graph
        self.snap = snap
        side = 2 * snap.segment
        # Each side that leaves the point, whether or not a car may drive it, and from what share.
        if snap.share in (0, 1):
            node = graph.roads.side_tail.item(side + int(snap.share))
            self._exits = [(leaving, 0.0) for leaving in graph.sides_leaving(node)]
        else:
            self._exits = [(side, snap.share), (side + 1, 1 - snap.share)]

    def is_at(self, other: Waypoint) -> bool:
        return self._exits == other._exits

    def has(self, trait: Trait) -> bool:
        spots = self.departures if trait is Trait.CAN_LEAVE else self.arrivals
        return any(self._has(edge, trait) for edge, _ in spots)

    @cached_property
    def departures(self) -> list[Spot]:
        """A car that sets off has no past, so these are plain edges."""
        edges_of = self._graph.edges_of
        spots = [Spot(edge, share) for side, share in self._exits for edge in edges_of(side)[:1]]
        return self._best_of(spots, Trait.CAN_LEAVE)

    @cached_property
    def arrivals(self) -> list[Spot]:
        return self._best_of(self._arriving(), Trait.CAN_ARRIVE)

    @cached_property
    def finishes(self) -> list[Spot]:
        """Arrivals, but not halfway through what was counted as one turn."""
        network = self._graph.network

        def is_mid_manoeuvre(edge: int) -> bool:
            first, last = network.turn_start.item(edge), network.turn_start.item(edge + 1)
            return first < last and bool(network.turn_kind.item(first) & _MID_MANOEUVRE)

        if not any(is_mid_manoeuvre(edge) for edge, _ in self.arrivals):
            return self.arrivals
        spots = [spot for spot in self._arriving() if not is_mid_manoeuvre(spot.edge)]
        return self._best_of(spots, Trait.CAN_ARRIVE)

    @cached_property
    def as_end(self) -> Goal:
        return self._goal(self.finishes, [False] * len(self.finishes))

    @cached_property
    def as_via(self) -> Goal:
        """Only spots that can be reached are awaited. On a fragment, any of them may be."""
        reached = [self._has(edge, Trait.CAN_ARRIVE) for edge, _ in self.arrivals]
        return self._goal(self.arrivals, reached if any(reached) else [True] * len(reached))

    def zone_of(self, edges: list[int]) -> int:
        """The ends-only roads that a leg may use to leave or reach these edges."""
        zones = self._graph.network.segment_zone
        return min((zones.item(self._side_of(edge) >> 1) for edge in edges), default=-1)

    def _goal(self, spots: list[Spot], is_awaited: list[bool]) -> Goal:
        edges, tails = [spot.edge for spot in spots], self._graph.roads.side_tail
        return Goal(
            edges=np.array(edges, np.int32),
            nodes=np.array([tails.item(self._side_of(edge)) for edge in edges], np.int32),
            shares=np.array([spot.share for spot in spots], np.float64),
            is_awaited=np.array(is_awaited, bool),
            zone=self.zone_of(edges),
        )

    def _arriving(self) -> list[Spot]:
        edges_of = self._graph.edges_of
        return [Spot(edge, 1 - share) for side, share in self._exits for edge in edges_of(side ^ 1)]

    def _side_of(self, edge: int) -> int:
        side: int = self._graph.network.edge_side.item(edge)
        return side

    def _has(self, edge: int, trait: Trait) -> bool:
        return bool(self._graph.roads.edge_traits.item(edge) & trait)

    def _best_of(self, spots: list[Spot], connects: Trait) -> list[Spot]:
        """A junction where a private road starts is not on that road, unless only it connects."""
        if self.snap.share not in (0, 1):
            return spots
        access = self._graph.network.edge_access
        public = [spot for spot in spots if access.item(spot.edge) != ENDS_ONLY]
        if public and len(public) < len(spots):
            linked = [spot for spot in spots if self._has(spot.edge, connects)]
            if set(public) & set(linked) or not linked:
                return public
        return spots

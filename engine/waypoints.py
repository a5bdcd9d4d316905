"""A snapped place, as the points on edges where a leg can start or finish."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from maps.arrays import Bools, Floats, Ints
from maps.graph import ENDS_ONLY, Graph, Trait, Turn
from maps.snapping import Snap


class Spots(NamedTuple):
    edges: Ints
    shares: Floats  # of the way along each edge

    @classmethod
    def of(cls, spots: list[tuple[int, float]]) -> "Spots":
        edges, shares = zip(*spots, strict=True) if spots else ((), ())
        return cls(np.array(edges, np.int32), np.array(shares, np.float64))


class Waypoint:
    def __init__(self, graph: Graph, snap: Snap) -> None:
        self._graph = graph
        self.snap = snap
        side = 2 * snap.segment
        # Each side that leaves the point, whether or not a car may drive it, and from what share.
        if snap.share in (0, 1):
            node = graph.roads.side_tail[side + int(snap.share)]
            self._exits = [(leaving, 0.0) for leaving in graph.sides_leaving(node)]
        else:
            self._exits = [(side, snap.share), (side + 1, 1 - snap.share)]

    def is_at(self, other: "Waypoint") -> bool:
        return self._exits == other._exits

    def has(self, trait: Trait) -> bool:
        spots = self.departures if trait is Trait.CAN_LEAVE else self.arrivals
        sides = self._graph.network.edge_side[spots.edges].tolist()
        return any(self._has(side, trait) for side in sides)

    @cached_property
    def departures(self) -> Spots:
        """A car that sets off has no past, so these are plain edges."""
        edges_of = self._graph.edges_of
        spots = [(edge, share) for side, share in self._exits for edge in edges_of(side)[:1]]
        return self._best_of(spots, Trait.CAN_LEAVE)

    @cached_property
    def arrivals(self) -> Spots:
        return self._best_of(self._arriving(), Trait.CAN_ARRIVE)

    @cached_property
    def finishes(self) -> Spots:
        """Arrivals, but not halfway through what was counted as one turn."""
        network = self._graph.network

        def is_mid_manoeuvre(edge: int) -> bool:
            first, last = network.turn_start[edge : edge + 2].tolist()
            return first < last and bool(network.turn_kind[first] & Turn.MID_MANOEUVRE.value)

        spots = [spot for spot in self._arriving() if not is_mid_manoeuvre(spot[0])]
        return self._best_of(spots, Trait.CAN_ARRIVE)

    def zone_of(self, spots: Spots) -> int:
        """The ends-only roads that a leg may use to leave or reach these spots."""
        network = self._graph.network
        return min(network.segment_zone[network.edge_side[spots.edges] >> 1].tolist(), default=-1)

    def can_be_reached(self, spots: Spots) -> Bools:
        """Which spots are worth waiting for. On a fragment, any of them may be."""
        reached = self._graph.roads.edge_is_reached[spots.edges]
        return reached if reached.any() else ~reached

    def _arriving(self) -> list[tuple[int, float]]:
        edges_of = self._graph.edges_of
        return [(edge, 1 - share) for side, share in self._exits for edge in edges_of(side ^ 1)]

    def _has(self, side: int, trait: Trait) -> bool:
        return bool(self._graph.roads.segment_traits[side >> 1] & trait.value)

    def _best_of(self, spots: list[tuple[int, float]], connects: Trait) -> Spots:
        """A junction where a private road starts is not on that road, unless only it connects."""
        network = self._graph.network
        if self.snap.share in (0, 1):
            public = [spot for spot in spots if network.edge_access[spot[0]] != ENDS_ONLY]
            linked = [spot for spot in spots if self._has(network.edge_side[spot[0]], connects)]
            if set(public) & set(linked) or not linked:
                spots = public or spots
        return Spots.of(spots)

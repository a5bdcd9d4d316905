"""Search from one waypoint to the next, carrying over the direction of arrival."""

from typing import NamedTuple

import numpy as np

from engine.features import Feature, Vector
from engine.kernels.layout import TURNS_ROUND, Ends, Limits
from engine.searcher import Searcher
from engine.waypoints import Spots, Waypoint
from maps.arrays import Floats, Ints
from maps.graph import U_TURN_SECONDS


class Leg(NamedTuple):
    edges: Ints
    turns: Ints  # onto each edge; for the first, SETS_OFF or TURNS_ROUND
    spans: Floats  # the shares of each edge that are driven from and to


class Position(NamedTuple):
    """A car at a waypoint, and how it got there."""

    edge: int
    share: float
    cost: float = 0.0
    legs: tuple[Leg, ...] = ()
    has_turned_round: bool = False


class LegSearch(NamedTuple):
    searcher: Searcher
    weights: Vector
    limits: Limits
    patience: int

    def drive(
        self, origin: Waypoint, positions: list[Position], target: Waypoint, is_last: bool
    ) -> list[Position]:
        """Each way to be at the target, or if it `is_last` only the cheapest."""
        if target.is_at(origin):
            stays = [_after(start, start.edge, start.share, start.cost) for start in positions]
            return sorted(stays, key=lambda position: position.cost)
        starts = Spots.of([(position.edge, position.share) for position in positions])
        graph = self.searcher.graph
        spots = target.finishes if is_last else target.arrivals
        ends = Ends(
            start_edges=starts.edges,
            start_shares=starts.shares,
            start_costs=np.array([position.cost for position in positions], np.float64),
            start_zone=origin.zone_of(starts),
            end_edges=spots.edges,
            end_nodes=graph.roads.side_tail[graph.network.edge_side[spots.edges]],
            end_shares=spots.shares,
            end_is_awaited=np.zeros(len(spots.edges), bool)
            if is_last
            else target.can_be_reached(spots),
            end_zone=target.zone_of(spots),
        )
        return [
            _after(positions[start], edges, float(spots.shares[end]), cost, turns)
            for cost, end, start, edges, turns in self.searcher.arrivals(
                self.weights, self.limits, ends, self.patience
            )
        ]

    def with_turning_round(self, positions: list[Position]) -> list[Position]:
        graph, weights = self.searcher.graph, self.weights
        cost = weights[Feature.U_TURNS] + weights[Feature.TIME_MIN] * U_TURN_SECONDS / 60
        return positions + [
            Position(edge, 1 - position.share, position.cost + cost, position.legs, True)
            for position in positions
            for edge in graph.edges_of(graph.network.edge_side[position.edge] ^ 1)[:1]
        ]


def positions_at(spots: Spots) -> list[Position]:
    return list(map(Position, spots.edges.tolist(), spots.shares.tolist()))


def _after(
    start: Position, edges: Ints | int, share: float, cost: float, turns: Ints | int = -1
) -> Position:
    """The position that `start` leads to, along these edges and up to `share` of the last."""
    edges, turns = np.array(edges, np.int32, ndmin=1), np.array(turns, np.int32, ndmin=1)
    if start.has_turned_round:
        turns[0] = TURNS_ROUND
    spans = np.zeros((len(edges), 2))
    spans[:, 1] = 1
    spans[0, 0], spans[-1, 1] = start.share, share
    return Position(int(edges[-1]), share, cost, (*start.legs, Leg(edges, turns, spans)))

"""Search from one waypoint to the next, carrying over the direction of arrival."""

from typing import NamedTuple

import numpy as np

from engine.features import Feature
from engine.kernels.layout import SETS_OFF, TURNS_ROUND, Leg, Limits, Starts
from engine.searcher import Searcher
from engine.tariffs import Tariff
from engine.waypoints import Spot, Waypoint
from maps.graph import U_TURN_SECONDS


class Position(NamedTuple):
    """A car at a waypoint, and how it got there."""

    edge: int
    share: float
    cost: float = 0.0
    legs: tuple[Leg, ...] = ()
    has_turned_round: bool = False


class LegSearch(NamedTuple):
    searcher: Searcher
    tariff: Tariff
    limits: Limits
    patience: int

    def drive(
        self, origin: Waypoint, positions: list[Position], target: Waypoint, is_last: bool
    ) -> list[Position]:
        """Each way to be at the target, or if it `is_last` only the cheapest."""
        if target.is_at(origin):
            stays = [_after(start, _standing_at(start), start.cost) for start in positions]
            return sorted(stays, key=lambda position: position.cost)
        edges = [position.edge for position in positions]
        starts = Starts(
            edges=np.array(edges, np.int32),
            shares=np.array([position.share for position in positions], np.float64),
            costs=np.array([position.cost for position in positions], np.float64),
            zone=origin.zone_of(edges),
        )
        goal = target.as_end if is_last else target.as_via
        arrivals = self.searcher.arrivals(self.tariff, self.limits, starts, goal, self.patience)
        return [_after(positions[start], leg, cost) for cost, start, leg in arrivals]

    def with_turning_round(self, positions: list[Position]) -> list[Position]:
        graph, weights = self.searcher.graph, self.tariff.weights
        cost = weights[Feature.U_TURNS] + weights[Feature.TIME_MIN] * U_TURN_SECONDS / 60
        return positions + [
            Position(edge, 1 - position.share, position.cost + cost, position.legs, True)
            for position in positions
            for edge in graph.edges_of(graph.network.edge_side[position.edge] ^ 1)[:1]
        ]


def positions_at(spots: list[Spot]) -> list[Position]:
    return [Position(*spot) for spot in spots]


def _standing_at(start: Position) -> Leg:
    edges, turns = np.array([[start.edge], [SETS_OFF]], np.int32)
    return Leg(edges, turns, np.full((1, 2), start.share, np.float64))


def _after(start: Position, leg: Leg, cost: float) -> Position:
    if start.has_turned_round:
        leg.turns[0] = TURNS_ROUND
    return Position(leg.edges.item(-1), leg.spans.item(-1), cost, (*start.legs, leg))

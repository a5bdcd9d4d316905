"""Add up a route's features."""

from engine.features import Feature
from engine.kernels.layout import TURNS_ROUND
from maps.arrays import Floats, Ints
from maps.graph import U_TURN_SECONDS, Network, Turn
from maps.jit import kernel

_TIME = Feature.TIME_MIN.value


@kernel
def measure(
    network: Network,
    per_km: Floats,
    per_turn: Floats,
    edges: Ints,
    turns: Ints,
    spans: Floats,
    features: Floats,
) -> None:
    """`per_km` and `per_turn` hold the features of a kilometre and of a turn, by kind."""
    for position in range(len(edges)):
        edge, turn = edges[position], turns[position]
        share = spans[position, 1] - spans[position, 0]
        counts, minutes = 0, 0.0
        if turn >= 0:
            counts, minutes = (
                network.turn_kind[turn] & Turn.COUNTED.value,
                network.delay_min[network.turn_delay[turn]],
            )
        elif turn == TURNS_ROUND:
            counts, minutes = Turn.U.value, U_TURN_SECONDS / 60
        features[_TIME] += minutes + share * network.edge_min[edge]
        km, road = share * network.edge_km[edge], network.edge_kind[edge]
        for feature in range(len(features)):
            features[feature] += km * per_km[road, feature] + per_turn[counts, feature]

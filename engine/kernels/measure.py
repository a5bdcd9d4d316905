"""Add up a route's features."""

import numpy as np

from engine.features import Feature
from engine.kernels.layout import TURNS_ROUND
from maps.arrays import Floats, Ints
from maps.graph import U_TURN_SECONDS, Network, Turn
from maps.jit import inner, kernel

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
    for at in range(len(edges)):
        _add(network, per_km, per_turn, edges[at], turns[at], spans[at], features)


@kernel
def measure_along(
    network: Network,
    per_km: Floats,
    per_turn: Floats,
    edges: Ints,
    turns: Ints,
    spans: Floats,
    totals: Floats,
) -> None:
    """A row of features for each edge: of all that is driven up to its end."""
    features = np.zeros(totals.shape[1])
    for at in range(len(edges)):
        _add(network, per_km, per_turn, edges[at], turns[at], spans[at], features)
        for feature in range(len(features)):
            totals[at, feature] = features[feature]


@inner
def _add(
    network: Network,
    per_km: Floats,
    per_turn: Floats,
    edge: int,
    turn: int,
    span: Floats,
    features: Floats,
) -> None:
    """An edge, and the turn onto it."""
    share = span[1] - span[0]
    counts, minutes = 0, 0.0
    if turn >= 0:
        counts = network.turn_kind[turn] & Turn.COUNTED.value
        minutes = network.delay_min[network.turn_delay[turn]]
    elif turn == TURNS_ROUND:
        counts, minutes = Turn.U.value, U_TURN_SECONDS / 60
    features[_TIME] += minutes + share * network.edge_min[edge]
    km, road = share * network.edge_km[edge], network.edge_kind[edge]
    for feature in range(len(features)):
        features[feature] += km * per_km[road, feature] + per_turn[counts, feature]

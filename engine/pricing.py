"""The link between features and the kinds of edge and turn in the graph."""

import numpy as np

from engine.features import CLASSES, COUNTS, Feature, Vector, ones_at
from engine.kernels.layout import Prices
from maps.graph import EdgeKind, RoadClass, Turn

_CLASS_FEATURES = (*CLASSES, Feature.FERRY_KM)


def _features_of_a_km(kind: int) -> Vector:
    road_class = min(kind & EdgeKind.CLASS, RoadClass.FERRY)
    return (
        ones_at(Feature.DISTANCE_KM, _CLASS_FEATURES[road_class])
        + ones_at(Feature.TOLL_KM) * bool(kind & EdgeKind.TOLL)
        + ones_at(Feature.UNPAVED_KM) * bool(kind & EdgeKind.UNPAVED)
    )


def _features_of_a_turn(kind: int) -> Vector:
    return ones_at(*(feature for bit, feature in enumerate(COUNTS) if kind >> bit & 1))


PER_KM = np.array([_features_of_a_km(kind) for kind in range(2 * EdgeKind.UNPAVED)])
PER_TURN = np.array([_features_of_a_turn(kind) for kind in range(Turn.COUNTED + 1)])


def prices_for(weights: Vector) -> Prices:
    """For one vector of weights, or for several as [feature, lane]."""
    return Prices(weights[:1], PER_KM @ weights, PER_TURN @ weights)


def _folding() -> Vector:
    rows = np.eye(len(Feature))
    rows[list(_CLASS_FEATURES), Feature.DISTANCE_KM] = 1
    return np.delete(rows, Feature.DISTANCE_KM, axis=0)


# Times weights, it adds distance's weight to each class's. Routes cost the same, and more mixes
# of lanes fit under the result.
FOLDING = _folding()

"""What is measured of a route. A driver is a weight for each feature; cost is the dot product."""

import math
from collections.abc import Mapping
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from maps.errors import BadRequest

# Features or weights, indexed by Feature; or a stack of them, one to a row.
type Vector = NDArray[np.float64]


class Feature(IntEnum):
    TIME_MIN = 0
    DISTANCE_KM = 1
    # In the order of the bits of maps.graph.Turn.
    LEFT_TURNS = 2
    RIGHT_TURNS = 3
    U_TURNS = 4
    INTERSECTIONS = 5
    SIGNALS = 6
    ROUNDABOUTS = 7
    # In the order of maps.graph.RoadClass.
    MOTORWAY_KM = 8
    TRUNK_KM = 9
    PRIMARY_KM = 10
    SECONDARY_KM = 11
    TERTIARY_KM = 12
    MINOR_KM = 13
    RESIDENTIAL_KM = 14
    SERVICE_KM = 15
    TOLL_KM = 16
    UNPAVED_KM = 17
    FERRY_KM = 18

    @property
    def key(self) -> str:
        return self.name.lower()


KEYS = tuple(feature.key for feature in Feature)
TURNS = (Feature.LEFT_TURNS, Feature.RIGHT_TURNS, Feature.U_TURNS)
COUNTS = (*TURNS, Feature.INTERSECTIONS, Feature.SIGNALS, Feature.ROUNDABOUTS)
CLASSES = tuple(map(Feature, range(Feature.MOTORWAY_KM, Feature.SERVICE_KM + 1)))
HIGHWAY = (Feature.MOTORWAY_KM, Feature.TRUNK_KM)


def vector(**values: float) -> Vector:
    """`vector(time_min=1, left_turns=0.5)`; the rest are zero."""
    result = np.zeros(len(Feature))
    for key, value in values.items():
        result[KEYS.index(key)] = value
    return result


def ones_at(*features: Feature) -> Vector:
    """The weights that add these features up."""
    return vector(**{feature.key: 1.0 for feature in features})


def by_key(values: Vector) -> dict[str, float]:
    return dict(zip(KEYS, values.tolist(), strict=True))


def checked_weights(given: Mapping[str, object]) -> Vector:
    """Weights as a user gave them."""
    weights = np.zeros(len(Feature))
    for key, value in given.items():
        if key not in KEYS:
            raise BadRequest(f"There is no feature {key!r}. The features are {', '.join(KEYS)}.")
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise BadRequest(f"The weight of {key} must be a number.")
        if not 0 <= value < math.inf:
            raise BadRequest(f"The weight of {key} must be finite, and zero or more.")
        weights[KEYS.index(key)] = value
    if not weights.any():
        raise BadRequest("At least one weight must be above zero.")
    return weights


FASTEST = vector(time_min=1)

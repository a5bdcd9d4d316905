"""Simulated drivers: hidden weights, and imperfect ways of choosing by them.

Their tastes are written apart from the learner's (profiles.tastes), and some are unlike any there.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.features import CLASSES, FASTEST, HIGHWAY, TURNS, Feature, Vector, ones_at, vector
from engine.priors import CAPS, TYPICAL_TRIP
from profiles.tastes import mirrored

type Random = np.random.Generator
type Temperament = Callable[[Random], Vector]  # draws hidden weights, for traffic on the right

_SMALL_ROADS = ones_at(Feature.MINOR_KM, Feature.RESIDENTIAL_KM, Feature.SERVICE_KM)
# Each at its strongest.
_COMMON_TASTES = (
    1.2 * ones_at(*TURNS),
    vector(left_turns=2, u_turns=2.5),
    vector(signals=1.5),
    vector(intersections=0.2),
    vector(distance_km=3),
    2.5 * ones_at(*HIGHWAY),
    1.2 * (ones_at(*CLASSES) - ones_at(*HIGHWAY)),
    3 * _SMALL_ROADS,
    vector(toll_km=3, unpaved_km=5, ferry_km=3),
)
_MILD = vector(
    distance_km=0.15, left_turns=0.2, right_turns=0.1, u_turns=1, intersections=0.01,
    signals=0.1, roundabouts=0.1, residential_km=0.3, service_km=0.6, unpaved_km=1.5,
)  # fmt: skip
ON_MOST_MAPS = np.flatnonzero(TYPICAL_TRIP >= 0.7)[1:]


def common(random: Random) -> Vector:
    """One or two strong tastes of a kind that people speak of, over mild ones."""
    weights = FASTEST + _MILD * random.random(len(Feature))
    for taste in random.choice(len(_COMMON_TASTES), random.integers(1, 3), replace=False):
        weights += _COMMON_TASTES[taste] * random.uniform(0.25, 1)
    return sensible(weights)


def odd(random: Random) -> Vector:
    """Strong feelings about two to four unrelated features, such as right turns and trunk roads."""
    weights = FASTEST.copy()
    for feature in random.choice(ON_MOST_MAPS, random.integers(2, 5), replace=False):
        weights[feature] = random.uniform(1, 5) / TYPICAL_TRIP[feature]
    return sensible(weights)


def diffuse(random: Random) -> Vector:
    """An opinion on everything, with no pattern to it."""
    weights = random.lognormal(-0.7, 1.2, len(Feature)) / np.maximum(TYPICAL_TRIP, 1)
    weights[Feature.TIME_MIN] = 1
    return sensible(weights)


def hurried(_random: Random) -> Vector:
    """Only time matters."""
    return FASTEST.copy()


def sensible(weights: Vector) -> Vector:
    weights[Feature.U_TURNS] = weights[list(TURNS)].max()
    return np.minimum(weights, CAPS)


@dataclass(frozen=True)
class Habits:
    noise: float = 0.03  # each cost is misjudged by about this share of it
    unthinking: float = 0.0  # the share of trips on which route A is taken regardless
    at_random: float = 0.0

    def choose(self, costs: Vector, random: Random) -> int:
        mood = random.random()
        if mood < self.unthinking:
            return 0
        if mood < self.unthinking + self.at_random:
            return int(random.integers(len(costs)))
        return int(np.argmin(costs * (1 + self.noise * random.standard_normal(len(costs)))))


# Dealt out in turn. Their lengths share no factor, so every pairing comes up.
TEMPERAMENTS: tuple[Temperament, ...] = (common, odd, common, diffuse, common)
HABITS = (Habits(), Habits(unthinking=0.25), Habits(), Habits(at_random=0.1))


def hidden_weights(temperament: Temperament, random: Random, drives_on_left: bool) -> Vector:
    return mirrored(temperament(random), drives_on_left)

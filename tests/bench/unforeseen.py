"""Kinds of simulated driver that nothing was tuned on. Keep it so: they only check the tuning."""

import numpy as np

from engine.features import CLASSES, FASTEST, Feature
from engine.priors import TYPICAL_TRIP
from profiles.study.drivers import ON_MOST_MAPS, sensible


def graded(random):
    """Likes each class of road less than the one above it; or more."""
    weights = FASTEST.copy()
    steps = np.cumsum(random.exponential(0.4, len(CLASSES)))
    weights[list(CLASSES)] = (steps - steps[0])[:: random.choice([-1, 1])]
    return sensible(weights)


def single_minded(random):
    """One feature matters as much as time, or up to twice as much."""
    weights, feature = FASTEST.copy(), random.choice(ON_MOST_MAPS)
    weights[feature] = random.uniform(1, 2) * (FASTEST @ TYPICAL_TRIP) / TYPICAL_TRIP[feature]
    return sensible(weights)


def lopsided(random):
    """Shares a usual trip's cost out very unevenly, over all the features."""
    minutes = random.dirichlet(np.full(len(Feature), 0.2)) * (FASTEST @ TYPICAL_TRIP)
    weights = minutes / np.maximum(TYPICAL_TRIP, 0.5)
    weights[Feature.TIME_MIN] = 1
    return sensible(weights)


TEMPERAMENTS = (graded, single_minded, lopsided)

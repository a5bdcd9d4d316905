"""Kinds of random weights: what simulated drivers, their tweaks and scripts ask a search for."""

import numpy as np

from engine.features import CLASSES, FASTEST, HIGHWAY, TURNS, Feature, ones_at
from engine.priors import CAPS, TYPICAL_TRIP, default_weights
from engine.wants import Want
from profiles.study import drivers
from profiles.tastes import mirrored

COUNT = len(Feature)


def taste(random):
    """A simulated driver's hidden weights."""
    return drivers.TEMPERAMENTS[random.integers(len(drivers.TEMPERAMENTS))](random)


def learned(random):
    """Part of the way from the default to a taste, on either side of the road."""
    share = random.random()
    weights = share * taste(random) + (1 - share) * default_weights(drives_on_left=False)
    return mirrored(weights, random.random() < 0.25)


def tweaked(random):
    weights, push = learned(random), list(Want)[random.integers(len(Want))].push()
    size = (weights @ TYPICAL_TRIP) / max(push @ TYPICAL_TRIP, 1)
    return weights + push * size * random.lognormal(-0.7, 1)


def sparse(random):
    """Time and a few features or groups, as a script might give them."""
    groups = [*np.eye(COUNT)[1:], ones_at(*TURNS), ones_at(*HIGHWAY), ones_at(*CLASSES[5:])]
    weights = FASTEST.copy()
    for group in random.choice(groups, random.integers(1, 5), replace=False):
        weights += group * CAPS[group > 0].min() * random.random() / 3
    return weights


def dense(random):
    """Time, and something for everything else."""
    return np.where(FASTEST, 1, CAPS * random.random(COUNT) ** 2 * random.uniform(0.03, 0.3))


def uniform(random):
    """Each between 0 and 1, so intersections usually outweigh time."""
    return random.random(COUNT)


def scattered(random):
    """Over three orders of magnitude, and a third of them zero."""
    weights = 10 ** random.uniform(-2.5, 0.5, COUNT) * (random.random(COUNT) < 2 / 3)
    weights[Feature.TIME_MIN] = 1
    return weights


UNSEEN = (taste, sparse, dense, uniform, scattered)

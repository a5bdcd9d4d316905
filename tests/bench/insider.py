"""A learner with inside knowledge, to show how much a few choices can tell anyone.

It knows how the simulated drivers' tastes are drawn, and this driver's habits.
"""

from functools import cache

import numpy as np

from engine.priors import TYPICAL_TRIP
from profiles.learning.likelihood import Choosers, Likelihood
from profiles.recall import Memory
from profiles.study.drivers import TEMPERAMENTS
from profiles.tastes import mirrored

# Enough for a handful of choices. After many, too few of them would fit.
SAMPLES = 100_000
LOGIT_SCALE = 2**0.5 / 1.7  # matches the difference of two normal errors


@cache
def population():
    random = np.random.default_rng(0)
    return np.array([TEMPERAMENTS[i % len(TEMPERAMENTS)](random) for i in range(SAMPLES)])


def insiders_weights(history, habits, drives_on_left):
    """The mean of the drivers who might have made these choices."""
    choices = [Memory(entry.number, entry.decision).choice for entry in history]
    whims = np.array([[habits.at_random], [habits.unthinking]])
    noise = np.array([LOGIT_SCALE * habits.noise])
    scores = Likelihood(choices).scores(Choosers(population(), noise, whims / (1 - whims.sum())))
    say = np.exp(scores - scores.max()) / (population() @ TYPICAL_TRIP)
    return mirrored(np.average(population(), axis=0, weights=say), drives_on_left)

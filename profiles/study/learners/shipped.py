"""Byway's own learner. Nothing here learns: it only says what the learner believes at the start."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.features import Vector
from maps.arrays import Floats
from profiles.learning import anchored
from profiles.learning.choice import Choice
from profiles.learning.prior import Prior
from profiles.records import Tuning
from profiles.study.learners.signature import Model, Setting, linear
from profiles.study.population import Population, unseen
from profiles.tuning import prior_for

# The population's logit has absorbed people's slips, and the learner allows for them again.
_SHARPENING = 2.0
_LIMIT = 1e3  # on a weight; far beyond any crowd


def byway(choices: Sequence[Choice], setting: Setting) -> Model:
    """As a new driver is learned; on other features, with a crowd like the people in training."""
    meanings = setting.columns.meanings
    if meanings is None:
        return _among(setting.population, choices)
    routes = [c._replace(taken=c.taken @ meanings, passed=c.passed @ meanings) for c in choices]
    return linear(meanings @ anchored.learn(routes, prior_for(Tuning())).weights)


def byway_alone(choices: Sequence[Choice], setting: Setting) -> Model:
    return _among(unseen(choices, setting.features), choices)


@dataclass(frozen=True, eq=False, kw_only=True)
class _DrawnFrom(Prior):
    """Each feature is a leaning, and a person has as much of it as the population says."""

    population: Population

    def amounts(self, genes: Floats) -> Vector:
        return self.population.weights(genes.astype(np.float64))


def _among(population: Population, choices: Sequence[Choice]) -> Model:
    """The learner measures gaps as shares of the cost of the route taken, but other features have
    no natural zero. So that cost is made 1, by a feature in front that holds all of it.
    """
    size = len(population.scales) + 1
    unit, leanings = np.eye(size)[0], _SHARPENING * Prior.noise * np.eye(size)[1:]
    prior = _DrawnFrom(
        population=population,
        start=unit + population.middle @ leanings,
        base=unit,
        leanings=leanings,
        shares=np.ones(size - 1),
        tastes=np.zeros(size, np.intp),
        typical=unit,
        low=np.where(unit, 1, -_LIMIT),
        high=np.where(unit, 1, _LIMIT),
        rows=np.empty((0, size)),
    )
    relative = [
        Choice(unit, np.insert((c.passed - c.taken) / population.scales, 0, 1, axis=1))
        for c in choices
    ]
    return linear(anchored.learn(relative, prior).weights[1:] / population.scales)

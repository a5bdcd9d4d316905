"""What every learner is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.features import Vector
from profiles.learning.choice import Choice, Judgments
from profiles.study.columns import Columns
from profiles.study.population import Population, fitted

_ROUNDING = 1e-9


@dataclass
class Setting:
    """All that a learner may know beside one person's training choices."""

    columns: Columns
    everyone: Sequence[Sequence[Choice]]  # each person's training choices
    random: np.random.Generator
    shared: dict[str, Model | None] = field(default_factory=dict)  # fitted once for everyone

    @property
    def features(self) -> int:
        return len(self.columns.names)

    @cached_property
    def population(self) -> Population:
        return fitted(self.everyone, self.features, self.random)

    def telling_gaps(self, choices: Sequence[Choice]) -> Vector:
        """The difference vectors, without those of pairs that are the same in every feature."""
        gaps = Judgments.of(choices, self.features).gaps
        return np.asarray(gaps[gaps.any(axis=1)])


class Model(NamedTuple):
    # For rows of alternatives, pair by pair: above zero if it prefers the first, zero for a tie.
    leads: Callable[[Vector, Vector], Vector]
    weights: Vector | None = None  # if it is a linear cost
    facts: Mapping[str, float] = {}  # averaged over all fits, and reported


# None says that there is no solution.
type Learner = Callable[[Sequence[Choice], Setting], Model | None]


def linear(weights: Vector, **facts: float) -> Model:
    def leads(first: Vector, second: Vector) -> Vector:
        terms = (second - first) * weights
        total = terms.sum(axis=1)
        return np.where(abs(total) > _ROUNDING * abs(terms).sum(axis=1), total, 0.0)

    negative = weights.min() < -_ROUNDING * abs(weights).max()
    return Model(leads, weights, {"negative_weights": float(negative), **facts})


def sides(choices: Sequence[Choice]) -> tuple[Vector, Vector]:
    """For each judgment, the features taken and the features passed over."""
    taken = np.repeat([c.taken for c in choices], [len(c.passed) for c in choices], axis=0)
    return taken, np.vstack([choice.passed for choice in choices])

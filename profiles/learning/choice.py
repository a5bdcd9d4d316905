"""What a learner is told. The features may be any costs that are zero or more."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.features import Vector

ROUNDING = 1e-9


class Choice(NamedTuple):
    taken: Vector  # the features of the route chosen
    passed: Vector  # a row for each route shown and not chosen
    suggested: bool = False  # the route taken was the first shown, so it may have had no thought
    trust: float = 1.0  # how much it counts
    times_taken: int = 1  # by this driver, of this very route


class Judgments(NamedTuple):
    """A row for each route passed over: "the one taken costs less than this"."""

    gaps: Vector  # features passed less features taken
    owners: NDArray[np.intp]  # the index of each row's choice

    @staticmethod
    def of(choices: Sequence[Choice], features: int) -> Judgments:
        gaps = np.vstack([np.empty((0, features)), *(c.passed - c.taken for c in choices)])
        gaps[np.abs(gaps) < ROUNDING] = 0
        return Judgments(gaps, np.repeat(np.arange(len(choices)), [len(c.passed) for c in choices]))

    @property
    def differed(self) -> NDArray[np.bool_]:
        """For each feature, whether any routes shown together have differed in it."""
        return np.asarray(self.gaps.any(axis=0))


class Fit(NamedTuple):
    weights: Vector
    pulls: Vector  # for each judgment, the LP's dual value: above zero for a support vector

"""How likely imagined drivers are to have made some choices.

A driver misjudges each cost by a share of it, and so takes a dearer route with a chance that
falls off as in a logit. Now and then they take the first route unseen, or any at random.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.features import Vector
from maps.arrays import Floats
from profiles.learning.choice import Choice, Judgments

_SURE = np.float32(30)  # in units of noise; also keeps exp() finite


class Choosers(NamedTuple):
    weights: Floats  # a row each
    noise: Floats  # for each, or one for all
    whims: Floats  # two rows like `noise`: the odds of choosing at random, and unthinkingly


class Likelihood:
    """Equal for equal choices. Its tables have a row a choice and a column a chooser."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        gaps, owners = Judgments.of(choices, len(choices[0].taken))
        self.trust = np.array([choice.trust for choice in choices], np.float32)
        self._gaps, self._owners = gaps.astype(np.float32), owners
        self._taken = np.array([choice.taken for choice in choices], np.float32)
        self._by_whim = np.array([(1 / (1 + len(c.passed)), c.suggested) for c in choices], "f4")
        # Dense, but far quicker than np.add.reduceat for as many choices as are learned from.
        self._members = (owners == np.arange(len(choices))[:, None]).astype(np.float32)
        parts = (self.trust, self._gaps, owners, self._taken, self._by_whim)
        self._key = tuple(part.tobytes() for part in parts)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Likelihood) and self._key == other._key

    def chances(self, choosers: Choosers) -> Vector:
        return np.asarray(np.add(*self._by_cause(choosers)))

    def scores(self, choosers: Choosers) -> Vector:
        """For each chooser, the log of the chance of all the choices, as far as each is trusted."""
        return np.asarray(self.trust @ np.log(self.chances(choosers)))

    def considered(self, choosers: Choosers) -> Vector:
        """For each choice, the chance that it was made on its merits."""
        on_merits, on_a_whim = self._by_cause(choosers)
        return np.asarray((on_merits / (on_merits + on_a_whim)).mean(axis=1), np.float64)

    def _by_cause(self, choosers: Choosers) -> tuple[Vector, Vector]:
        weights, noise, whims = (part.astype(np.float32, copy=False) for part in choosers)
        scales = -1 / ((self._taken @ weights.T + 1e-6) * noise)
        rivals = self._gaps @ weights.T
        rivals *= scales[self._owners]
        np.exp(rivals.clip(-_SURE, _SURE, out=rivals), out=rivals)
        thinking = 1 / (1 + whims.sum(axis=0))
        return thinking / (1 + self._members @ rivals), self._by_whim @ (whims * thinking)

"""What is believed of a driver before any choice."""

from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from engine.features import Vector
from maps.arrays import Floats

_LEAST_AMOUNT = 0.3  # of a leaning, in a driver who has it at all
_ZEAL_SPREAD = 0.3
_NO_ZEAL = -1.4  # below this draw, which one driver in twelve makes, there are no leanings at all


@dataclass(frozen=True, eq=False)
class Prior:
    """A driver is `base` plus some amount, often none, of each leaning."""

    start: Vector  # the weights of a driver who has chosen nothing
    base: Vector
    leanings: Vector  # a row each: weights that move together, at a usual strength
    shares: Vector  # of drivers who have each leaning at all
    tastes: NDArray[np.intp]  # each feature's taste, which stays put until one of them differs
    typical: Vector  # the features of a usual route
    low: Vector  # each weight's limits; one weight is fixed, to set the unit
    high: Vector
    rows: Vector  # sensible weights w have rows @ w >= 0
    noise: float = 0.025  # the share of a cost by which people usually misjudge it

    def amounts(self, genes: Floats) -> Vector:
        """The amounts of the leanings, each zero or about one, for rows of standard normal draws.

        The first draw of a row is the driver's zeal, which scales them all.
        """
        thresholds, scales = self._ramps
        zeal = genes[:, :1]
        excess = np.maximum(genes[:, 1:] - thresholds, 0) * scales
        strength = np.exp(_ZEAL_SPREAD * zeal) * np.clip((zeal - _NO_ZEAL) * 3, 0, 1)
        amounts: Vector = strength * (
            _LEAST_AMOUNT * np.sign(excess) + excess * (1 + excess / 4) * 0.7
        )
        return amounts

    def weights(self, genes: Floats) -> Floats:
        """In the precision of the genes, and stored weight by weight."""
        base, leanings, low, high = (
            part.T.astype(genes.dtype)
            for part in np.atleast_2d(self.base, self.leanings, self.low, self.high)
        )
        weights: Floats = base + leanings @ self.amounts(genes).T
        return np.minimum(np.maximum(weights, low), high).T

    def made_sensible(self, drivers: Vector) -> Vector:
        """Rows of weights, each raised where a row of the priors finds it too low."""
        drivers = drivers.copy()
        for row in self.rows:
            helpful = row * (self.low < self.high)
            if helpful.max() > 0:
                drivers[:, helpful.argmax()] += np.maximum(-drivers @ row, 0) / helpful.max()
        return drivers.clip(self.low, self.high)

    def in_play(self, differed: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """The features whose taste choices can have had a bearing on."""
        return np.isin(self.tastes, self.tastes[differed])

    @cached_property
    def _ramps(self) -> tuple[Vector, Vector]:
        normal = NormalDist()
        thresholds = np.array([normal.inv_cdf(1 - share) for share in self.shares])
        mean_excess = np.array([normal.pdf(t) for t in thresholds]) / self.shares - thresholds
        return thresholds.astype(np.float32), (1 / mean_excess).astype(np.float32)

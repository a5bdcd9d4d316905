"""Averages, with 95% confidence intervals."""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from engine.features import Vector


class Estimate(NamedTuple):
    value: float
    interval: tuple[float, float] | None  # None where one group is all there is


def estimate(
    values: Vector, groups: np.ndarray, least: float = -np.inf, most: float = np.inf
) -> Estimate:
    """The mean. Values in one group, such as a person's, are not taken to be independent."""
    mean = float(values.mean())
    kinds, groups = np.unique(groups, return_inverse=True)
    count = len(kinds)
    if count < 2:
        return Estimate(mean, None)
    strays = np.bincount(groups, values - mean)
    error = np.sqrt(strays @ strays * count / (count - 1)) / len(values)
    reach = float(stdtrit(count - 1, 0.975) * error)
    return Estimate(mean, (max(mean - reach, least), min(mean + reach, most)))

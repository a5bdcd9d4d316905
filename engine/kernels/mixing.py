"""Fit the lanes under a driver's weights.

For weights w and any mix m >= 0 with sum(m_k B_k) <= w, no stretch of road costs less under w
than sum(m_k c_k), where c_k is its least cost under lane k's weights B_k.
"""

import numpy as np

from engine.kernels.layout import ROUNDED_DOWN
from maps.arrays import Floats, Ints
from maps.jit import inner, kernel


@kernel
def fit_mix(
    lanes: Floats, worth: Floats, weights: Floats, table: Floats, owner: Ints, mix: Floats
) -> None:
    """The mix that is worth most, by the simplex method. Every step is feasible.

    `lanes` is [feature, lane]. `table` has one more row and column, and `owner` a place for each
    of those: the lane of each column and then of each row, or -1 - feature for a slack.
    """
    gains, limit = lanes.shape  # the table's last row and column
    for lane in range(limit):
        table[gains, lane], owner[lane], mix[lane] = -worth[lane], lane, 0
    for feature in range(gains):
        for lane in range(limit):
            table[feature, lane] = lanes[feature, lane]
        table[feature, limit], owner[limit + feature] = weights[feature], -1 - feature

    for _ in range(3 * limit):
        column, row, step = 0, -1, np.inf
        for lane in range(limit):
            if table[gains, lane] < table[gains, column]:
                column = lane
        for feature in range(gains):
            rate = table[feature, column]
            if rate > 1e-9 and table[feature, limit] < step * rate:
                row, step = feature, table[feature, limit] / rate
        if table[gains, column] > -1e-6 or row < 0:
            break
        _pivot(table, row, column)
        owner[column], owner[limit + row] = owner[limit + row], owner[column]

    for feature in range(gains):
        if owner[limit + feature] >= 0:
            mix[owner[limit + feature]] = max(table[feature, limit], 0.0)
    _shrink_to_fit(mix, lanes, weights)


@inner
def _pivot(table: Floats, row: int, column: int) -> None:
    scale = 1 / table[row, column]
    table[row, column] = 1
    for position in range(table.shape[1]):
        table[row, position] *= scale
    for other in range(len(table)):
        factor = table[other, column]
        if other != row and factor != 0:
            table[other, column] = 0
            for position in range(table.shape[1]):
                table[other, position] -= factor * table[row, position]


@inner
def _shrink_to_fit(mix: Floats, lanes: Floats, weights: Floats) -> None:
    """Exactness must not hang on the simplex's rounding."""
    for feature in range(len(weights)):
        used = 0.0
        for lane in range(len(mix)):
            used += mix[lane] * lanes[feature, lane]
        for lane in range(len(mix)):
            if used > weights[feature] and lanes[feature, lane] > 0:
                mix[lane] *= weights[feature] / used
    for lane in range(len(mix)):
        mix[lane] *= ROUNDED_DOWN

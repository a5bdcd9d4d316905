"""The fuzzy lexicographic learner: the first feature in an order that differs enough decides."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from engine.features import Vector
from profiles.learning.choice import Choice, Judgments
from profiles.study.learners.signature import Model, Setting, linear

LAMBDAS = (0.0, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0)
MOST_TO_PERMUTE = 6
_INNER_FOLDS = 5
_ROUNDING = 1e-9


def lexicographic(choices: Sequence[Choice], setting: Setting) -> Model:
    if not choices:
        return Model(linear(np.zeros(setting.features)).leads)
    gaps, owners = Judgments.of(choices, setting.features)
    deviations = np.vstack([row for c in choices for row in (c.taken, c.passed)]).std(axis=0)
    # Shuffled, so that no column wins the ties between orders for coming first.
    shuffle = setting.random.permutation(setting.features)
    held_out = owners % _INNER_FOLDS == np.arange(_INNER_FOLDS)[:, None]
    trained_on = np.vstack([~held_out, np.ones(len(gaps))])  # the last row is the final fit

    def attempt(fuzziness: float) -> tuple[float, float, NDArray[np.intp]]:
        votes = _votes(gaps, fuzziness * deviations)
        *inner, final = shuffle[best_orders(votes[:, shuffle], trained_on)]
        tested = zip(held_out, inner, strict=True)
        return sum(_verdicts(votes[rows], order).sum() for rows, order in tested), fuzziness, final

    _, fuzziness, order = max(map(attempt, LAMBDAS), key=lambda tried: tried[0])
    return Model(
        lambda first, second: _verdicts(_votes(second - first, fuzziness * deviations), order),
        facts={"lambda": fuzziness},
    )


def best_orders(votes: Vector, trained_on: Vector) -> NDArray[np.intp]:
    """For each row that marks some of the pairs, the order that gets most of those right."""
    features = votes.shape[1]
    if features <= MOST_TO_PERMUTE:
        orders, says = _every_order(features)
        return np.asarray(orders[(trained_on @ np.sign(votes @ says)).argmax(axis=1)])
    orders = np.empty((len(trained_on), features), np.intp)
    undecided = trained_on.copy()
    for place in range(features):
        # The most reliable comes first, not the most often right: that would leave no say to a
        # feature that seldom differs and is never wrong.
        merits = (undecided @ votes) / (undecided @ abs(votes) + 2)
        np.put_along_axis(merits, orders[:, :place], -np.inf, axis=1)
        orders[:, place] = merits.argmax(axis=1)
        undecided *= votes[:, orders[:, place]].T == 0
    return orders


@cache
def _every_order(features: int) -> tuple[NDArray[np.intp], Vector]:
    """With a column of says for each: every feature outvotes all those after it together."""
    orders = np.array(list(permutations(range(features))))
    return orders, np.asarray(0.5 ** orders.argsort(axis=1).T, np.float64)


def _votes(gaps: Vector, thresholds: Vector) -> Vector:
    return np.where(abs(gaps) > thresholds + _ROUNDING, np.sign(gaps), 0.0)


def _verdicts(votes: Vector, order: NDArray[np.intp]) -> Vector:
    ordered = votes[:, order]
    return np.asarray(ordered[np.arange(len(votes)), (ordered != 0).argmax(axis=1)])

"""Support vector machines on difference vectors.

Each judgment is an example, and its mirror image one of the other class. A margin is the distance
from the boundary to the support vectors, with each feature counted in its usual gaps.
"""

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from engine.features import Vector
from profiles.learning.choice import Choice
from profiles.study.learners.classical import both_ways
from profiles.study.learners.separation import separate
from profiles.study.learners.signature import Model, Setting, linear
from profiles.study.population import usual_gaps

type Kernel = Literal["linear", "poly", "rbf"]
# From examples, how much each counts: above zero for a support vector. None if there is no answer.
type _Solver = Callable[[Kernel, Vector], Vector | None]

PENALTY = 1.0
DEGREE = 3
MOST_PAIRS = 2000  # a soft machine trains on a sample of more, since its time grows so fast
_ROUNDING = 1e-9


def soft(kernel: Kernel, choices: Sequence[Choice], setting: Setting) -> Model | None:
    gaps = setting.telling_gaps(choices)
    if len(gaps) > MOST_PAIRS:
        gaps = setting.random.choice(gaps, MOST_PAIRS, replace=False)
    return _machine(kernel, _soft_pulls, gaps)


def hard(kernel: Kernel, choices: Sequence[Choice], setting: Setting) -> Model | None:
    return _machine(kernel, _hard_pulls, setting.telling_gaps(choices))


def _machine(kernel: Kernel, solver: _Solver, gaps: Vector) -> Model | None:
    if not len(gaps):
        return linear(np.zeros(gaps.shape[1]))
    scales = usual_gaps(gaps)
    pulls = solver(kernel, gaps / scales)
    if pulls is None:
        return None
    held = pulls > 0
    support, pulls = gaps[held] / scales, pulls[held]
    facts = {"support_vectors": float(len(support))}
    squared_length = pulls @ _likeness(kernel, support, support) @ pulls
    if squared_length > _ROUNDING:  # else the judgments cancel, and there is no boundary
        facts["margin"] = float(squared_length**-0.5)
    if kernel == "linear":
        return linear(pulls @ support / scales, **facts)

    def leads(first: Vector, second: Vector) -> Vector:
        total = _likeness(kernel, (second - first) / scales, support) @ pulls
        return np.where(abs(total) > _ROUNDING, total, 0.0)

    return Model(leads, facts=facts)


def _likeness(kernel: Kernel, rows: Vector, others: Vector) -> Vector:
    """The odd part of the kernel, so that swapping a pair exactly reverses every answer."""
    if kernel == "linear":
        return rows @ others.T
    return (_kernel(kernel, rows, others) - _kernel(kernel, -rows, others)) / 2


def _kernel(kernel: Kernel, rows: Vector, others: Vector) -> Vector:
    gamma = 1 / rows.shape[1]
    if kernel == "poly":
        return np.asarray((gamma * (rows @ others.T) + 1) ** DEGREE)
    return np.asarray(np.exp(-gamma * cdist(rows, others, "sqeuclidean")))


def _soft_pulls(kernel: Kernel, gaps: Vector) -> Vector:
    # An example and its mirror image share a judgment's penalty, and their pulls add up.
    machine = SVC(C=PENALTY / 2, kernel=kernel, degree=DEGREE, gamma="auto", coef0=1)
    machine.fit(*both_ways(gaps))
    pulls = np.bincount(machine.support_ % len(gaps), abs(machine.dual_coef_[0]), len(gaps))
    return np.asarray(pulls, np.float64)


def _hard_pulls(kernel: Kernel, gaps: Vector) -> Vector | None:
    """scikit-learn has no hard margin. A kernel is a linear machine on its Gram matrix's root."""
    points = gaps
    if kernel != "linear":
        values, vectors = np.linalg.eigh(_likeness(kernel, gaps, gaps))
        real = values > _ROUNDING * values.max()
        points = vectors[:, real] * np.sqrt(values[real])
    fit = separate(points, "shortest")
    if fit is None:
        return None
    held = fit.pulls > 0
    leads = _likeness(kernel, gaps, gaps[held]) @ fit.pulls[held]
    return fit.pulls if leads.min() > 0.99 else None  # a margin that rounding undoes is none

"""Weights that meet every judgment by a margin of 1, where there are any."""

from collections.abc import Sequence
from typing import Literal

import highspy
import numpy as np

from engine.features import Vector
from profiles.learning.choice import Choice, Fit
from profiles.study.learners.signature import Model, Setting, linear
from profiles.study.population import usual_gaps

_ITERATIONS_A_ROW = 100


def paper_lp_hard(choices: Sequence[Choice], setting: Setting) -> Model | None:
    fit = separate(setting.telling_gaps(choices), "least sum", setting.columns.paper_priors)
    return fit and linear(fit.weights)


def separability(choices: Sequence[Choice], setting: Setting) -> Model | None:
    gaps = setting.telling_gaps(choices)
    scales = usual_gaps(gaps)
    fit = separate(gaps / scales, "any")
    return fit and linear(fit.weights / scales)


def separate(
    gaps: Vector, aim: Literal["any", "least sum", "shortest"], priors: Vector | None = None
) -> Fit | None:
    """Only weights of the least sum must be zero or more. The shortest have the widest margin."""
    count, size = gaps.shape
    if not count:
        return Fit(np.zeros(size), np.zeros(0))
    matrix = gaps if priors is None else np.vstack([gaps, priors])
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("qp_iteration_limit", _ITERATIONS_A_ROW * len(matrix))
    each = np.arange(size, dtype=np.int32)
    highs.addVars(size, np.full(size, 0 if aim == "least sum" else -np.inf), np.full(size, np.inf))
    highs.changeColsCost(size, each, np.full(size, float(aim == "least sum")))
    highs.addRows(
        len(matrix), (np.arange(len(matrix)) < count) * 1.0, np.full(len(matrix), np.inf),
        matrix.size, np.arange(0, matrix.size, size, dtype=np.int32),
        np.tile(each, len(matrix)), matrix.ravel(),
    )  # fmt: skip
    if aim == "shortest":
        triangular = int(highspy.HessianFormat.kTriangular)
        highs.passHessian(size, size, triangular, each, each, np.ones(size))
    highs.run()
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    solution = highs.getSolution()
    return Fit(np.array(solution.col_value), np.array(solution.row_dual[:count]))

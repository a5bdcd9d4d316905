"""Linear costs from difference vectors: the paper's LP, the perceptron and logistic regression."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from engine.features import Vector
from profiles.learning import paper
from profiles.learning.choice import Choice
from profiles.study.learners.kernels.perceptron import train
from profiles.study.learners.signature import Model, Setting, linear
from profiles.study.population import usual_gaps

RATE = 0.001
EPOCHS = 100_000


def paper_lp(choices: Sequence[Choice], setting: Setting) -> Model:
    return linear(paper.learn(choices, setting.columns.paper_priors).weights)


def paper_lp_no_priors(choices: Sequence[Choice], setting: Setting) -> Model:
    return linear(paper.learn(choices, np.empty((0, setting.features))).weights)


def perceptron(choices: Sequence[Choice], setting: Setting) -> Model:
    weights = np.zeros(setting.features)
    train(setting.telling_gaps(choices), weights, RATE, EPOCHS)
    return linear(weights)


def logistic(choices: Sequence[Choice], setting: Setting) -> Model:
    gaps = setting.telling_gaps(choices)
    if not len(gaps):
        return linear(np.zeros(setting.features))
    scales = usual_gaps(gaps)
    # Every pair comes twice, so twice the penalty on the weights is the usual one.
    fit = LogisticRegression(alpha=2, fit_intercept=False, solver="newton-cholesky")
    return linear(fit.fit(*both_ways(gaps / scales)).coef_[0] / scales)


def logistic_pooled(_choices: Sequence[Choice], setting: Setting) -> Model | None:
    """One model for everyone, to show what knowing the person is worth."""
    if "logistic" not in setting.shared:
        pooled = [choice for choices in setting.everyone for choice in choices]
        setting.shared["logistic"] = logistic(pooled, setting)
    return setting.shared["logistic"]


def both_ways(gaps: Vector) -> tuple[Vector, Vector]:
    """Examples and labels for a classifier, which needs two classes."""
    return np.vstack([gaps, -gaps]), np.repeat([1.0, -1.0], len(gaps))

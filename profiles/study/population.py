"""How a group of people weigh features that Byway knows nothing of.

It is a mixed logit, fitted by Markov chain Monte Carlo. Each person is a draw from one normal
distribution, stretched so that a few care far more than the rest, as real people do.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.features import Vector
from profiles.learning.choice import Choice, Judgments

_STEPS = 3600  # of which the first half are thrown away
_MOST_WORK = 5e8  # steps times numbers in the gaps, so a very large file gets a shorter chain
_AT_RANDOM = 0.02  # the share of choices
_AGREED = 0.5  # a mean this many deviations from zero says which way most people lean
# What is believed before any choice, and holds where there are few people.
_MEAN_SPREAD = 2.0
_VARIANCE = 0.3
_IMAGINED_PEOPLE = 3
_FURTHEST_DRAW = 8.0


class Spread(NamedTuple):
    mean: Vector
    root: Vector  # of the covariance
    signs: Vector  # for each feature, the sign that its weight always has; or 0

    def weights(self, normals: Vector) -> Vector:
        return _stretched(self.mean + normals @ self.root, self.signs)


class Population(NamedTuple):
    """A weight is in logits for each usual gap in its feature."""

    scales: Vector  # the usual gaps
    free: Spread  # people may like what most dislike
    agreeing: Spread  # they may not

    @property
    def middle(self) -> Vector:
        zeros = np.zeros(len(self.scales))
        return (self.free.weights(zeros) + self.agreeing.weights(zeros)) / 2

    def weights(self, normals: Vector) -> Vector:
        """Rows of standard normal draws, as people. The first of a row picks one of the spreads."""
        rest = normals[:, 1:]
        return np.where(normals[:, :1] > 0, self.free.weights(rest), self.agreeing.weights(rest))


def usual_gaps(gaps: Vector) -> Vector:
    """Each feature's root mean square, or 1 where it never differs."""
    scales: Vector = np.sqrt((gaps**2).sum(axis=0) / max(len(gaps), 1))
    return np.where(scales > 0, scales, 1.0)


def unseen(choices: Sequence[Choice], features: int) -> Population:
    """With nobody else to go by, each feature is probably a cost, and as important as any."""
    scales, root = usual_gaps(Judgments.of(choices, features).gaps), np.eye(features)
    zeros, ones = np.zeros(features), np.ones(features)
    return Population(scales, Spread(zeros, 1.5 * root, zeros), Spread(zeros, root, ones))


def fitted(
    people: Sequence[Sequence[Choice]], features: int, random: np.random.Generator
) -> Population:
    people = [choices for choices in people if choices]
    if not people:
        return unseen([], features)
    logit = _Logit(people, features)
    free = _sampled(logit, np.zeros(features), random)
    agreed = abs(free.mean) > _AGREED * np.linalg.norm(free.root, axis=0)
    return Population(logit.scales, free, _sampled(logit, np.sign(free.mean) * agreed, random))


def _stretched(draws: Vector, signs: Vector) -> Vector:
    draws = draws.clip(-_FURTHEST_DRAW, _FURTHEST_DRAW)
    return np.where(signs, signs * np.exp(draws), np.sinh(draws))


class _Logit:
    def __init__(self, people: Sequence[Sequence[Choice]], features: int) -> None:
        gaps, owners = Judgments.of([choice for choices in people for choice in choices], features)
        self.people, self.scales = len(people), usual_gaps(gaps)
        self._gaps, self._owners = gaps / self.scales, owners
        self._choosers = np.repeat(np.arange(len(people)), [len(choices) for choices in people])
        self.steps = min(_STEPS, int(_MOST_WORK / gaps.size))
        self._judges = self._choosers[owners]
        self._by_luck = _AT_RANDOM / (1 + np.bincount(owners))

    def scores(self, weights: Vector) -> Vector:
        """Each person's log-likelihood, under their own row of weights."""
        leads = np.einsum("ij,ij->i", self._gaps, weights[self._judges])
        rivals = np.bincount(self._owners, np.exp(np.clip(-leads, -30, 30)))
        chances = (1 - _AT_RANDOM) / (1 + rivals) + self._by_luck
        return np.asarray(np.bincount(self._choosers, np.log(chances)), np.float64)


def _sampled(logit: _Logit, signs: Vector, random: np.random.Generator) -> Spread:
    """By turns, each person takes a step that their choices judge, and the spread follows them."""
    count, identity = logit.people, np.eye(len(signs))
    draws, strides = np.zeros((count, len(signs))), np.full((count, 1), 0.5)
    scores = logit.scores(_stretched(draws, signs))
    means, covariances = [np.zeros(len(signs))], [_VARIANCE * identity]
    for _ in range(logit.steps):
        jolts = random.standard_normal(draws.shape) @ np.linalg.cholesky(covariances[-1]).T
        tried = means[-1] + np.sqrt(1 - strides**2) * (draws - means[-1]) + strides * jolts
        tried_scores = logit.scores(_stretched(tried, signs))
        better = tried_scores - scores > -random.standard_exponential(count)
        draws[better], scores[better] = tried[better], tried_scores[better]
        # About three steps in ten then succeed.
        strides = np.minimum(strides * np.where(better, 1.1, 0.96)[:, None], 1)

        precision = np.linalg.inv(covariances[-1])
        doubt = np.linalg.inv(count * precision + identity / _MEAN_SPREAD**2)
        luck = np.linalg.cholesky(doubt) @ random.standard_normal(len(signs))
        means.append(doubt @ precision @ draws.sum(axis=0) + luck)
        scatter = (draws - means[-1]).T @ (draws - means[-1])
        imagined = _IMAGINED_PEOPLE * _VARIANCE * identity
        covariances.append((scatter + imagined) / (count + _IMAGINED_PEOPLE))
    settled = slice(logit.steps // 2, None)
    covariance = np.mean(covariances[settled], axis=0) + np.cov(means[settled], rowvar=False)
    return Spread(np.mean(means[settled], axis=0), np.linalg.cholesky(covariance).T, signs)

"""A crowd of imagined drivers, sifted by how well each explains the choices made.

Each is a row of standard normal "genes": three for how they choose, then one for each leaning.
The sifting is sequential Monte Carlo, seeded, so the same choices give the same crowd.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.features import Vector
from profiles.learning.choice import Choice, Judgments
from profiles.learning.prior import Prior

STRANGERS = 2048
SIZE = 192
_ROUNDS = 4  # in each, the choices count for more, the crowd is drawn again, and it then wanders
_STEPS = 6
_GENES_MOVED = 0.15
_KEPT = 0.25  # the share of the crowd that should stay in the running in each round
_HABITS = 3
_NOISE_SPREAD = 0.6
_AT_RANDOM = 0.03  # the usual share of choices made at random
_UNTHINKING = 0.05  # and of those where the first route is taken whatever it is
_BLUNT_NOISE = 1.4
_BLUNT_AT_RANDOM = 0.08


class Crowd(NamedTuple):
    drivers: Vector  # equally likely weights, a row each
    amounts: Vector  # of each leaning, a row for each driver
    considered: Vector  # for each choice, the chance that it was no whim
    log_evidence: float  # how well each choice was foreseen from those before it, summed


class Likelihood:
    """The log of the chance that drivers make each choice: a row a choice, a column a driver."""

    def __init__(self, choices: Sequence[Choice], prior: Prior) -> None:
        self._prior = prior
        gaps, self._owners = Judgments.of(choices, len(prior.start))
        self._gaps = gaps.astype(np.float32)
        self._taken = np.array([choice.taken for choice in choices], np.float32)
        self._members = (self._owners == np.arange(len(choices))[:, None]).astype(np.float32)
        self._whims = np.array(
            [(1 / (1 + len(c.passed)), c.suggested) for c in choices], np.float32
        )

    def of(self, genes: Vector) -> NDArray[np.float32]:
        return np.asarray(np.log(np.add(*self._by_genes(genes))))

    def considered(self, genes: Vector) -> Vector:
        """For each choice, the chance that it was made on its merits."""
        on_merits, on_a_whim = self._by_genes(genes)
        return np.asarray((on_merits / (on_merits + on_a_whim)).mean(axis=1), np.float64)

    def of_strangers(self) -> NDArray[np.float32]:
        """For a fixed crowd that chooses loosely, so that someone in it is near any driver."""
        odds = np.array([[_BLUNT_AT_RANDOM], [_UNTHINKING]])
        chances = self._given(strangers(self._prior), _BLUNT_NOISE * self._prior.noise, odds)
        return np.asarray(np.log(np.add(*chances)))

    def _by_genes(self, genes: Vector) -> tuple[Vector, Vector]:
        noise = self._prior.noise * np.exp(_NOISE_SPREAD * genes[:, 0])
        odds = np.array([[_AT_RANDOM], [_UNTHINKING]]) * np.exp(1.5 * genes[:, 1:_HABITS].T)
        return self._given(self._prior.weights(genes[:, _HABITS:]), noise, odds)

    def _given(self, drivers: Vector, noise: Vector | float, odds: Vector) -> tuple[Vector, Vector]:
        """The chance of making each choice on its merits, and that of making it on a whim."""
        weights, odds32 = drivers.T.astype(np.float32), odds.astype(np.float32)
        scales = -1 / ((self._taken @ weights + 1e-6) * np.asarray(noise, np.float32))
        rivals = np.exp(np.clip((self._gaps @ weights) * scales[self._owners], -30, 30))
        thinking = 1 / (1 + odds32.sum(axis=0))
        return thinking / (1 + self._members @ rivals), self._whims @ (odds32 * thinking)


def strangers(prior: Prior, count: int = STRANGERS) -> Vector:
    """Drivers of whom nothing is known, a row of weights each."""
    return prior.weights(_genes(prior)[:count, _HABITS:])


def sift(choices: Sequence[Choice], prior: Prior) -> Crowd:
    likelihood = Likelihood(choices, prior)
    trust = np.array([choice.trust for choice in choices], np.float32)
    genes = _genes(prior)
    scores = trust @ likelihood.of(genes)
    heed, log_evidence = 0.0, 0.0
    for number, steps in enumerate(_wanderings(genes.shape[1]), 1):
        rise = 1 - heed if number == _ROUNDS else _bearable(scores, 1 - heed)
        heed += rise
        log_evidence += float(log_mean_exp(rise * scores))
        drawn = _drawn(rise * scores)
        genes, scores = genes[drawn], scores[drawn]
        for keep, jolt, log_luck in steps:
            # Such a step leaves the normal distribution as it is, so only the choices judge it.
            tried = genes * keep + jolt
            tried_scores = trust @ likelihood.of(tried)
            better = heed * (tried_scores - scores) > log_luck
            genes[better], scores[better] = tried[better], tried_scores[better]
    leanings = genes[:, _HABITS:]
    considered = likelihood.considered(genes)
    return Crowd(prior.weights(leanings), prior.amounts(leanings), considered, log_evidence)


def log_mean_exp(scores: NDArray[np.floating]) -> Vector:
    """Along the last axis."""
    top = scores.max(axis=-1, keepdims=True)
    return np.asarray(np.log(np.exp(scores - top).mean(axis=-1)) + top[..., 0], np.float64)


def _bearable(scores: NDArray[np.float32], rise: float) -> float:
    """As much of the rise as leaves enough of the crowd in the running."""
    while True:
        chances = np.exp(rise * (scores - scores.max()))
        if chances.sum() ** 2 >= _KEPT * SIZE * (chances @ chances):
            return rise
        rise *= 0.7


def _drawn(scores: NDArray[np.float32]) -> NDArray[np.intp]:
    running = np.cumsum(np.exp(scores - scores.max()), dtype=np.float64)
    return np.asarray(running.searchsorted((np.arange(SIZE) + 0.5) / SIZE * running[-1]))


def _genes(prior: Prior) -> Vector:
    return _first_genes(_HABITS + 1 + len(prior.leanings))


@cache
def _first_genes(width: int) -> Vector:
    return np.random.default_rng(1).standard_normal((STRANGERS, width))


@cache
def _wanderings(width: int) -> list[list[tuple[Vector, Vector, Vector]]]:
    """For each step of each round: how much of each gene stays, what is added, and the luck."""
    random = np.random.default_rng(2)
    shape = (_ROUNDS, _STEPS, SIZE)
    moved = random.random((*shape, width)) < _GENES_MOVED
    sizes = moved * random.choice([0.3, 0.6, 1.0], (*shape, 1))
    keep, jolt = np.sqrt(1 - sizes**2), sizes * random.standard_normal(sizes.shape)
    luck = -random.standard_exponential(shape)
    return [list(zip(*each, strict=True)) for each in zip(keep, jolt, luck, strict=True)]

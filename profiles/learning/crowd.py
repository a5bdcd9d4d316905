"""A crowd of imagined drivers, sifted by how well each explains the choices made.

Each is a row of standard normal "genes": three for how they choose, then those of their tastes.
The sifting is sequential Monte Carlo, seeded, so the same choices give the same crowd.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.features import Vector
from maps.arrays import Floats
from profiles.learning.choice import Choice
from profiles.learning.likelihood import Choosers, Likelihood
from profiles.learning.prior import Prior

STRANGERS = 4096
_SIZE, _LEAST_SIZE = 512, 128
_MOST_WORK = 24 * _SIZE  # drivers times choices; many choices leave less doubt, and need fewer
# In each round the choices count for more, the crowd is drawn again, and it then wanders.
_MOST_ROUNDS = 6
_STEPS = 4
_SNAPSHOTS = 4  # of the wandering crowd, once the choices count in full
_GENES_MOVED = 0.25
_MOVES, _STRIDE = 4096, 523  # moves are drawn once, and each step uses another run of them
_KEPT = 0.6  # the share of the crowd that should stay in the running in each round
_HABITS = 3
_NOISE_SPREAD = 0.6
# The usual odds of choosing at random, and unthinkingly.
_WHIMS = np.array([[0.03], [0.05]], np.float32)
_WHIMS_SPREAD = 1.5
_BLUNT_NOISE = 1.4
_BLUNT_WHIMS = np.array([[0.08], [0.05]])


class Crowd(NamedTuple):
    drivers: Vector  # equally likely weights, a row each
    amounts: Vector  # of each leaning, a row for each driver
    noise: float  # the share of a cost by which this driver seems to misjudge it
    considered: Vector  # for each choice, the chance that it was no whim
    log_evidence: float  # how well each choice was foreseen from those before it, summed


def strangers(prior: Prior, size: int = STRANGERS) -> Vector:
    """Drivers of whom nothing is known, a row of weights each."""
    return _unsifted(prior).weights[:size].astype(np.float64)


def chances_for_strangers(choices: Sequence[Choice], prior: Prior) -> Vector:
    """Of each choice (a row) for each stranger. They choose loosely, so one is near any driver."""
    loose = Choosers(_unsifted(prior).weights, np.array([_BLUNT_NOISE * prior.noise]), _BLUNT_WHIMS)
    return Likelihood(choices).chances(loose)


def sift(choices: Sequence[Choice], prior: Prior) -> Crowd:
    return sifted(Likelihood(choices), prior)


def log_mean_exp(scores: Vector) -> Vector:
    """Along the last axis."""
    top = scores.max(axis=-1, keepdims=True)
    return np.asarray(np.log(np.exp(scores - top).mean(axis=-1)) + top[..., 0], np.float64)


# A plan sifts what the Select before it did, and a Select leaves all contexts but one unchanged.
@lru_cache(maxsize=16)
def sifted(likelihood: Likelihood, prior: Prior) -> Crowd:
    genes, scores = _genes(prior), likelihood.scores(_unsifted(prior))
    size = max(_LEAST_SIZE, min(_SIZE, _MOST_WORK // len(likelihood.trust)))
    steps = _steps(genes.shape[1], size)

    def wander(heed: float) -> None:
        nonlocal genes, scores
        for _ in range(_STEPS):
            keep, jolt, log_luck = next(steps)
            # Such a step leaves the normal distribution as it is, so only the choices judge it.
            tried = genes * keep + jolt
            tried_scores = likelihood.scores(_choosers(tried, prior))
            better = heed * (tried_scores - scores) > log_luck
            genes = np.where(better[:, None], tried, genes)
            scores = np.where(better, tried_scores, scores)

    unheeded, log_evidence = 1.0, 0.0
    for number in range(1, _MOST_ROUNDS + 1):
        rise = unheeded if number == _MOST_ROUNDS else _bearable(scores, unheeded, size)
        unheeded -= rise
        log_evidence += float(log_mean_exp(rise * scores))
        drawn = _drawn(rise * scores, size)
        genes, scores = np.asfortranarray(genes[drawn]), scores[drawn]
        if not unheeded:
            break
        wander(1 - unheeded)
    snapshots = []
    for _ in range(_SNAPSHOTS):
        wander(1)
        snapshots.append(genes)
    genes = np.vstack(snapshots)
    choosers = _choosers(genes, prior)
    amounts, noise = prior.amounts(genes[:, _HABITS:]), float(np.median(choosers.noise))
    drivers = choosers.weights.astype(np.float64)
    return Crowd(drivers, amounts, noise, likelihood.considered(choosers), log_evidence)


def _choosers(genes: Floats, prior: Prior) -> Choosers:
    return Choosers(
        prior.weights(genes[:, _HABITS:]),
        prior.noise * np.exp(_NOISE_SPREAD * genes[:, 0]),
        _WHIMS * np.exp(_WHIMS_SPREAD * genes[:, 1:_HABITS].T),
    )


@lru_cache(maxsize=8)
def _unsifted(prior: Prior) -> Choosers:
    return _choosers(_genes(prior), prior)


def _bearable(scores: Vector, rise: float, size: int) -> float:
    """As much of the rise as leaves enough of the crowd in the running."""
    while True:
        chances = np.exp(rise * (scores - scores.max()))
        if chances.sum() ** 2 >= _KEPT * size * (chances @ chances):
            return rise
        rise *= 0.7


def _drawn(scores: Vector, size: int) -> NDArray[np.intp]:
    running = np.cumsum(np.exp(scores - scores.max()), dtype=np.float64)
    return np.asarray(running.searchsorted((np.arange(size) + 0.5) / size * running[-1]))


def _genes(prior: Prior) -> Floats:
    return _first_genes(_HABITS + 1 + len(prior.leanings))


@cache
def _first_genes(width: int) -> Floats:
    # Single precision, stored gene by gene, more than halves the time of a sifting.
    return np.random.default_rng(1).standard_normal((width, STRANGERS), np.float32).T


class _Step(NamedTuple):
    keep: Floats  # how much of each gene stays
    jolt: Floats  # and what is added
    log_luck: Floats


def _steps(width: int, size: int) -> Iterator[_Step]:
    moves = _moves(width)
    for start in count(0, _STRIDE):
        first = start % (_MOVES - size)
        yield _Step(*(part[first : first + size] for part in moves))


@cache
def _moves(width: int) -> _Step:
    random = np.random.default_rng(2)
    moved = random.random((width, _MOVES)) < _GENES_MOVED
    sizes = (moved * random.choice([0.3, 0.6, 1.0], _MOVES)).astype(np.float32)
    keep, jolt = np.sqrt(1 - sizes**2), sizes * random.standard_normal(sizes.shape, np.float32)
    return _Step(keep.T, jolt.T, -random.standard_exponential(_MOVES, np.float32))

"""SANE (Moriarty, 1997): hidden neurons evolve, and are judged by the networks they take part in.

A neuron is a row: a weight for each input, a bias, and its output weight.
"""

from collections.abc import Sequence

import numpy as np

from engine.features import Vector
from profiles.learning.choice import Choice
from profiles.study.learners.signature import Model, Setting, linear, sides

NEURONS = 100
HIDDEN = 5
GENERATIONS = 50
_TRIALS = 10  # networks that each neuron joins in a generation
_CREDITED = 5  # of those, the best
_PARENTS = NEURONS // 4
_MUTATION = 0.1  # the chance for each weight of a child


def sane(choices: Sequence[Choice], setting: Setting) -> Model:
    if not choices:
        return Model(linear(np.zeros(setting.features)).leads)
    taken, passed = sides(choices)
    seen = np.vstack([taken, passed])
    centre, spread = seen.mean(axis=0), np.where(np.ptp(seen, axis=0) > 0, seen.std(axis=0), np.inf)

    def inputs(features: Vector) -> Vector:
        return np.vstack([((features - centre) / spread).T, np.ones(len(features))])

    network = _evolved(inputs(taken), inputs(passed), setting.random)
    return Model(lambda first, second: _leads(network, inputs(first), inputs(second)).sum(axis=0))


def _leads(neurons: Vector, first: Vector, second: Vector) -> Vector:
    """What each neuron adds to the cost of the second of each pair, beyond the first."""
    weights, output = neurons[:, :-1], neurons[:, -1:]
    return np.asarray(output * (np.tanh(weights @ second) - np.tanh(weights @ first)))


def _evolved(taken: Vector, passed: Vector, random: np.random.Generator) -> Vector:
    """The best network of any generation."""
    neurons: Vector = random.standard_normal((NEURONS, len(taken) + 1)) / np.sqrt(len(taken))
    best, most_right = neurons[:HIDDEN], -1
    everyone = np.tile(np.arange(NEURONS), (_TRIALS, 1))
    for _ in range(GENERATIONS):
        deals = random.permuted(everyone, axis=1)
        networks = deals.reshape(-1, HIDDEN)
        leads = _leads(neurons, taken, passed)
        right = np.count_nonzero(sum(leads[seat] for seat in networks.T) > 0, axis=1)
        if right.max() > most_right:
            best, most_right = neurons[networks[right.argmax()]], right.max()
        if most_right == taken.shape[1]:
            break
        scores = np.empty(deals.shape)
        np.put_along_axis(scores, deals, right.repeat(HIDDEN).reshape(deals.shape), axis=1)
        credit = np.sort(scores, axis=0)[-_CREDITED:].sum(axis=0)
        neurons = _bred(neurons[np.argsort(-credit, kind="stable")], random)
    return best


def _bred(ranked: Vector, random: np.random.Generator) -> Vector:
    """Each of the best mates with one at least as good. Two children each replace the worst."""
    genes = ranked.shape[1]
    parents, mates = ranked[:_PARENTS], ranked[random.integers(1 + np.arange(_PARENTS))]
    heads = np.arange(genes) < random.integers(1, genes, (_PARENTS, 1))
    children = np.vstack([np.where(heads, parents, mates), np.where(heads, mates, parents)])
    mutated = random.random(children.shape) < _MUTATION
    children += mutated * random.standard_normal(children.shape) / np.sqrt(genes - 1)
    return np.vstack([ranked[: -len(children)], children])

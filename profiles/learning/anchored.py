"""Byway's learner: the LP, anchored where a crowd of imagined drivers points."""

from collections.abc import Sequence

import numpy as np

from engine.features import Vector
from profiles.learning.choice import Choice, Fit, Judgments
from profiles.learning.crowd import Crowd, sift
from profiles.learning.margins import Program, solve
from profiles.learning.prior import Prior

MARGIN = 0.005  # as a share of the cost of the route taken
PENALTY = 10.0
_MOST_REPEATS = 4
_LEAST_SPREAD = 0.05  # of a leaning's usual strength


def learn(choices: Sequence[Choice], prior: Prior) -> Fit:
    return solve(program(choices, prior))


def program(choices: Sequence[Choice], prior: Prior) -> Program:
    judgments = Judgments.of(choices, len(prior.start))
    in_play = prior.in_play(judgments.differed)
    anchor, spreads = prior.start, prior.shares
    costs, trust = np.ones(len(choices)), np.array([choice.trust for choice in choices])
    if in_play.any():
        crowd = sift(choices, prior)
        anchor = np.where(in_play, _centre(crowd, prior), prior.start)
        spreads = crowd.amounts.std(axis=0) + _LEAST_SPREAD
        # Slack shrinks with the weights, so a careless chooser would drag them all to zero.
        trust *= crowd.considered * min(1, prior.noise / crowd.noise) ** 2
        costs = np.array([choice.taken for choice in choices]) @ anchor + 1e-6
    # The same route taken again was no slip, so the LP tries harder to make it the first.
    insistence = np.minimum([choice.times_taken for choice in choices], _MOST_REPEATS) ** 2
    # Any weight can also move alone, dearly, as a pin or a prior may force it to.
    alone = np.diag(prior.leanings.max(axis=0))
    directions = np.vstack([prior.leanings * in_play, alone])
    prices = 1 / np.concatenate([spreads, np.full(len(alone), _LEAST_SPREAD)])
    return Program(
        anchor=anchor,
        directions=np.vstack([directions, -directions]),
        prices=np.tile(prices, 2),
        low=prior.low,
        high=prior.high,
        rows=prior.rows,
        gaps=judgments.gaps / costs[judgments.owners, None],
        margin=MARGIN,
        penalties=PENALTY * (trust * insistence)[judgments.owners],
    )


def _centre(crowd: Crowd, prior: Prior) -> Vector:
    """The weights that lose the crowd least as a share of each one's own costs."""
    say = 1 / (crowd.drivers @ prior.typical)
    centre: Vector = np.average(crowd.drivers, axis=0, weights=say)
    return centre.clip(prior.low, prior.high)

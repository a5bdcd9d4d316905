"""The weights of one context, from its choices, by the learner that the driver has picked."""

from collections.abc import Sequence

import numpy as np

from engine.features import FASTEST, KEYS, Feature, Vector
from engine.priors import MIN_SHARE_OF_TIME_AND_DISTANCE, TYPICAL_TRIP, paper_rows
from profiles.learning import anchored, paper
from profiles.learning.choice import Fit, Judgments
from profiles.learning.crowd import sift, strangers
from profiles.learning.fading import faded
from profiles.learning.prior import Prior
from profiles.recall import LATEST, Memory, worth_keeping
from profiles.records import Learned, Support, Tuning
from profiles.tuning import bounds_in, prior_for

CROWD = 512
_STRANGERS_IN_CROWD = 96  # so that a driver whose tastes change still finds a route to show it by
_INHERITED = 8  # what the general choices are worth, at most, to a named context
_FORGOTTEN = 1e-3
_HOLDERS_OF_A_WEIGHT = 3


class Evidence:
    """The choices that bear on a context, each with the trust that it has now."""

    def __init__(
        self,
        tuning: Tuning,
        context: str,
        own: Sequence[Memory],
        inherited: Sequence[Memory] = (),
    ) -> None:
        self._tuning, self._context = tuning, context
        self._prior = prior = prior_for(tuning, context)
        if tuning.learner == "paper":
            kept = {memory: memory.choice for memory in [*inherited, *own][-4 * LATEST :]}
        else:
            earlier, later = worth_keeping(inherited, LATEST // 2), worth_keeping(own)
            share = _INHERITED / max(_INHERITED, sum(c.trust for c in earlier.values()))
            kept = {m: c._replace(trust=c.trust * share) for m, c in earlier.items()} | later
            choices = faded(list(kept.values()), prior, len(earlier) or None)
            kept = {m: c for m, c in zip(kept, choices, strict=True) if c.trust > _FORGOTTEN}
        self._numbers = [memory.number for memory in kept]
        self.choices = list(kept.values())

    def learned(self, count: int) -> Learned:
        fit = (
            self._paper()
            if self._tuning.learner == "paper"
            else anchored.learn(self.choices, self._prior)
        )
        judgments = Judgments.of(self.choices, len(Feature))
        observed = tuple(KEYS[feature] for feature in np.flatnonzero(judgments.differed))
        return Learned(tuple(fit.weights.tolist()), count, observed, self._support(fit, judgments))

    def crowd(self) -> Vector:
        prior = self._prior
        if not self.choices:
            return prior.made_sensible(strangers(prior, CROWD))
        sifted = sift(self.choices, prior).drivers
        alike = sifted[:: len(sifted) // (CROWD - _STRANGERS_IN_CROWD)]
        return prior.made_sensible(np.vstack([alike, strangers(prior, _STRANGERS_IN_CROWD)]))

    def _paper(self) -> Fit:
        """Its weights in minutes. If it gives time no weight, a typical trip sets the unit."""
        prior, bounded = self._prior, list(bounds_in(self._tuning, self._context))
        rows = paper_rows(drives_on_left=False)
        if bounded:
            rows = np.vstack([rows, _bound_rows(prior, bounded)])
        weights, pulls = paper.learn(self.choices, rows)
        if not weights.any():
            return Fit(anchored.learn([], prior).weights, pulls)
        unit = weights[Feature.TIME_MIN]
        if unit < 1e-9 * weights.sum():
            unit = (weights @ TYPICAL_TRIP) / (FASTEST @ TYPICAL_TRIP)
        weights = weights / unit
        weights[bounded] = np.clip(weights, prior.low, prior.high)[bounded]
        return Fit(weights, pulls)

    def _support(self, fit: Fit, judgments: Judgments) -> tuple[Support, ...]:
        """For each weight that has moved, the choices that pull it that way the hardest.

        They are the LP's support vectors; and, where the anchor has done the LP's work for it,
        those that would be in doubt if the weight went back to where it started.
        """
        costs = np.array([choice.taken @ fit.weights + 1e-6 for choice in self.choices])
        gaps = judgments.gaps / costs[judgments.owners, None]
        leads, owed = gaps @ fit.weights, gaps * (fit.weights - self._prior.start)
        tight = fit.pulls > 0
        in_doubt = leads[:, None] - owed < 2 * self._prior.noise
        holding = (owed > 1e-6) & (tight[:, None] | in_doubt)
        trust = np.array([choice.trust for choice in self.choices])[judgments.owners]
        held: dict[int, list[str]] = {int(owner): [] for owner in judgments.owners[tight]}
        for feature in Feature:
            rows = np.flatnonzero(holding[:, feature])
            rows = rows[np.lexsort((-(owed[:, feature] * trust)[rows], ~tight[rows]))]
            owners = list(dict.fromkeys(judgments.owners[rows].tolist()))
            for owner in owners[:_HOLDERS_OF_A_WEIGHT]:
                held.setdefault(owner, []).append(feature.key)
        unmet = set(judgments.owners[leads < -1e-9].tolist())
        return tuple(
            Support(self._numbers[owner], tuple(features), met=owner not in unmet)
            for owner, features in sorted(held.items())
        )


def _bound_rows(prior: Prior, bounded: list[Feature]) -> Vector:
    """Bounds in minutes, for weights in any unit. They need time to have some weight."""
    alone = np.eye(len(Feature))[bounded]
    return np.vstack(
        [
            alone - np.outer(prior.low[bounded], FASTEST),
            np.outer(prior.high[bounded], FASTEST) - alone,
            FASTEST - MIN_SHARE_OF_TIME_AND_DISTANCE / 10,
        ]
    )

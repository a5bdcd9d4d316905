"""How much old choices still count."""

from collections.abc import Sequence

import numpy as np

from engine.features import Vector
from profiles.learning.choice import Choice
from profiles.learning.crowd import chances_for_strangers
from profiles.learning.prior import Prior

HALF_LIFE = 100  # in choices
_CHANGE = 0.006  # the chance, at any one choice, that a driver's tastes have changed for good


def faded(choices: Sequence[Choice], prior: Prior, fresh_start: int | None = None) -> list[Choice]:
    """The choices, oldest first, trusted less with age and if tastes seem to have changed since.

    A change is as likely as not at the choice with the index `fresh_start`.
    """
    if not choices:
        return []
    hazards = np.full(len(choices), _CHANGE)
    if fresh_start is not None:
        hazards[fresh_start : fresh_start + 1] = 0.5
    ages = np.arange(len(choices))[::-1]
    kept = _still_true(choices, prior, hazards) * 0.5 ** (ages / HALF_LIFE)
    return [c._replace(trust=c.trust * k) for c, k in zip(choices, kept.tolist(), strict=True)]


def _still_true(choices: Sequence[Choice], prior: Prior, hazards: Vector) -> Vector:
    """For each choice, the chance that tastes have not changed since."""
    trust = np.array([[choice.trust] for choice in choices], np.float32)
    chances = (chances_for_strangers(choices, prior) ** trust).astype(np.float64)
    # Forwards: who the driver may be, if at any choice they may turn into a stranger.
    belief = np.ones(chances.shape[1])
    for row, hazard in zip(chances, hazards, strict=True):
        belief = ((1 - hazard) * belief + hazard) * row
        foreseen = belief.mean()
        belief /= foreseen
        row *= (1 - hazard) / foreseen
    # Backwards: the chance that the last change came just before each choice.
    since = np.cumprod(chances[::-1], axis=0)[::-1].mean(axis=1)
    last_change = since * np.concatenate([[1], hazards[1:]]) / (1 - hazards)
    return np.cumsum(last_change / last_change.sum())

"""What the features of a study are, and whether Byway knows them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.features import KEYS, TURNS, Feature, Vector, ones_at
from engine.priors import paper_rows
from profiles.tastes import mirrored

# What one unit of a column is in Byway's features.
_MEANINGS = {feature.key: ones_at(feature) for feature in Feature} | {
    "turns": ones_at(Feature.LEFT_TURNS, Feature.RIGHT_TURNS) / 2
}


class Columns(NamedTuple):
    names: tuple[str, ...]
    meanings: Vector | None = None  # a row each, for traffic on the right; None unless all have one

    @staticmethod
    def named(names: Sequence[str], drives_on_left: bool = False) -> Columns:
        if Feature.TIME_MIN.key not in names or not set(names) <= set(_MEANINGS):
            return Columns(tuple(names))
        meanings = np.array([_MEANINGS[name] for name in names])
        return Columns(tuple(names), mirrored(meanings, drives_on_left))

    @property
    def are_byways(self) -> bool:
        return self.meanings is not None

    @property
    def paper_priors(self) -> Vector:
        """Those of the paper's prior constraints that can be put in these columns."""
        if self.meanings is None:
            return np.empty((0, len(self.names)))
        rows = paper_rows(drives_on_left=False) @ self.meanings.T
        return rows if {KEYS[turn] for turn in TURNS} <= set(self.names) else rows[:1]

"""Dividing each person's pairs for cross-validation."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.features import Vector
from profiles.learning.choice import Choice
from profiles.study.answers import Task, as_choices, pairs_in

# What is dealt into folds. Dealing pairs lets a task's other pairs give the answer away.
type Unit = Literal["task", "pair"]


class Fold(NamedTuple):
    training: list[Choice]
    tested: NDArray[np.intp]  # among the person's pairs
    better: Vector  # the features of each pair tested
    worse: Vector


class Folded:
    """One person's pairs, each in one fold. Where it goes does not depend on the answer."""

    def __init__(
        self, tasks: Sequence[Task], folds: int, unit: Unit, random: np.random.Generator
    ) -> None:
        self._tasks, self._pairs = tasks, pairs_in(tasks)
        self.task_of_pair = np.array([pair.task for pair in self._pairs], np.intp)
        units = self.task_of_pair if unit == "task" else np.arange(len(self._pairs))
        kinds, units = np.unique(units, return_inverse=True)
        # From a random fold on, so that people with few tasks are not all tested in the first.
        self._fold_of_pair = (random.permutation(len(kinds)) + random.integers(folds))[
            units
        ] % folds

    def fold(self, number: int) -> Fold:
        training = [self._pairs[at] for at in np.flatnonzero(self._fold_of_pair != number)]
        tested = np.flatnonzero(self._fold_of_pair == number)
        pairs, tasks = [self._pairs[at] for at in tested], self._tasks
        return Fold(
            as_choices(tasks, training),
            tested,
            np.array([tasks[pair.task].features[pair.better] for pair in pairs]),
            np.array([tasks[pair.task].features[pair.worse] for pair in pairs]),
        )

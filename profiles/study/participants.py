"""Simulated drivers as the subjects of a study."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.features import Vector
from profiles.study import drivers
from profiles.study.questions import Question


class Participant(NamedTuple):
    hidden: Vector
    habits: drivers.Habits
    random: drivers.Random

    def ranked(self, question: Question) -> list[Vector]:
        left = [route.features for route in question.routes.values()]
        return [
            left.pop(self.habits.choose(np.array(left) @ self.hidden, self.random))
            for _ in question.routes
        ]


def simulated(count: int, seed: int, drives_on_left: bool) -> Iterator[Participant]:
    for number in range(count):
        random = np.random.default_rng([seed, number])
        temperament = drivers.TEMPERAMENTS[number % len(drivers.TEMPERAMENTS)]
        hidden = drivers.hidden_weights(temperament, random, drives_on_left)
        yield Participant(hidden, drivers.HABITS[number % len(drivers.HABITS)], random)

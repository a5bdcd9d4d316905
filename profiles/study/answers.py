"""What people have answered, and the pairs that learners are trained and tested on."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.features import KEYS, Vector
from maps.errors import NotFound
from profiles.driver import Driver
from profiles.learning.choice import Choice
from profiles.names import folded
from profiles.outlook import GENERAL, context_named
from profiles.records import Decision
from profiles.study.columns import Columns
from profiles.study.rankings import is_seeded
from profiles.tastes import mirrored

LATEST_CHOICES = 1000


class Task(NamedTuple):
    """Alternatives that were seen together."""

    features: Vector  # a row each
    ranks: Sequence[float]  # the least is best; equal ranks say nothing of each other
    suggested: bool = False  # the best was the first shown


class Pair(NamedTuple):
    """Within one person's tasks: this row of that task was put before that row."""

    task: int
    better: int
    worse: int


class Answers(NamedTuple):
    columns: Columns
    people: dict[str, list[Task]]


def pairs_in(tasks: Sequence[Task]) -> list[Pair]:
    return [
        Pair(number, better, worse)
        for number, task in enumerate(tasks)
        for better, rank in enumerate(task.ranks)
        for worse, other in enumerate(task.ranks)
        if rank < other
    ]


def as_choices(tasks: Sequence[Task], pairs: Iterable[Pair]) -> list[Choice]:
    """A choice for each alternative that beat any: it was taken over those, and no others."""
    choices = []
    for (number, better), beaten in groupby(pairs, key=lambda pair: pair[:2]):
        features, _, suggested = tasks[number]
        choices.append(Choice(features[better], features[[p.worse for p in beaten]], suggested))
    return choices


def of_history(driver: Driver, context: str | None) -> Answers:
    """The latest choices, or those counted in one context.

    Those seeded from rankings are left out: several come from one trip, and give each other away.
    """
    wanted = context_named(context)
    decisions = [
        entry.decision
        for entry in driver.history(LATEST_CHOICES)
        if len(entry.decision.routes) > 1
        and not is_seeded(entry.decision)
        and (wanted is None or folded(entry.context or GENERAL) == folded(wanted))
    ]
    if len(decisions) < 2:
        where = f" in the context {wanted}" if wanted else ""
        raise NotFound(f"{driver.name} has chosen between routes fewer than two times{where}.")
    tasks = [
        Task(
            _as_on_the_right(decision),
            [1 if at == decision.taken else 2 for at in range(len(decision.routes))],
            suggested=decision.taken == 0 and bool(decision.ids),
        )
        for decision in decisions
    ]
    return Answers(Columns.named(KEYS), {driver.name: tasks})


def _as_on_the_right(decision: Decision) -> Vector:
    return mirrored(np.array(decision.routes), decision.drives_on_left)

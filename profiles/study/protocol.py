"""The experiment of Fiechter and Rogers (2000), and whether what they found holds here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.features import Vector
from maps.progress import Progress, part_of
from profiles.records import Decision
from profiles.study.answers import Answers, Task
from profiles.study.columns import Columns
from profiles.study.comparison import Comparison, compare
from profiles.study.folds import Unit
from profiles.study.participants import simulated
from profiles.study.questions import MEASURES, Question

FOLDS = 10
UNITS: tuple[Unit, ...] = ("pair", "task")
CLOSE = 0.03  # in accuracy
_PEERS = ("paper_lp", "perceptron", "lexicographic")
_COLUMNS = Columns.named(list(MEASURES))
_MEASURING = np.array(list(MEASURES.values())).T


class Finding(NamedTuple):
    holds: bool
    figure: float


def simulated_answers(
    questions: Sequence[Question], count: int, seed: int, drives_on_left: bool
) -> Answers:
    """Like people, these drivers also mind things that the four measures leave out."""
    people = {
        f"simulated {number}": [_task(np.array(each.ranked(question))) for question in questions]
        for number, each in enumerate(simulated(count, seed, drives_on_left), 1)
    }
    return Answers(_COLUMNS, people)


def own_answers(person: str, rankings: Sequence[Decision]) -> Answers:
    return Answers(_COLUMNS, {person: [_task(np.array(each.routes)) for each in rankings]})


def _task(best_first: Vector) -> Task:
    return Task(best_first @ _MEASURING, range(len(best_first)))


def run(answers: Answers, names: Sequence[str], seed: int, progress: Progress) -> list[Comparison]:
    """With folds by pair, as the paper had them, and by trip."""
    return [
        compare(answers, names, FOLDS, unit, seed, part_of(progress, at / 2, (at + 1) / 2))
        for at, unit in enumerate(UNITS)
    ]


def findings(comparison: Comparison) -> dict[str, Finding]:
    """Those of the paper's three that the learners in the comparison can speak to."""
    accuracies = {name: float(record.scores.mean()) for name, record in comparison.records.items()}
    found = {}
    if set(_PEERS) <= set(accuracies):
        span = float(np.ptp([accuracies[name] for name in _PEERS]))
        found["peers_close"] = Finding(span <= CLOSE, span)
        if lead := comparison.lead(min(_PEERS, key=accuracies.__getitem__), over="sane"):
            found["sane_worse"] = Finding(bool(lead.interval and lead.interval[0] > 0), lead.value)
    if "perceptron" in accuracies:
        share = comparison.facts("perceptron")["negative_weights"]
        found["negative_weights"] = Finding(share > 0, share)
    return found

"""Cross-validating learners on the same folds."""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.features import Vector
from maps.errors import BadRequest, NotFound
from maps.progress import Progress, silently
from profiles.learning.choice import Choice
from profiles.learning.margins import Infeasible
from profiles.study import roster
from profiles.study.answers import Answers, pairs_in
from profiles.study.columns import Columns
from profiles.study.estimates import Estimate, estimate
from profiles.study.folds import Folded, Unit
from profiles.study.learners.signature import Learner, Model, Setting

MAX_PAIRS = 100_000
MAX_PAIRS_A_PERSON = 10_000


@dataclass
class Record:
    """How one learner did."""

    scores: Vector  # for each pair: 1 if right, half for a tie, and NaN if there was no solution
    facts: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # by fit


@dataclass
class Comparison:
    columns: Columns
    folds: int
    unit: Unit
    people: dict[str, slice]  # where each one's pairs are
    tasks: int
    groups: np.ndarray  # for each pair, its person; or its task, if there is only one person
    records: dict[str, Record]

    def accuracy(self, name: str) -> Estimate | None:
        """None unless there was always a solution: the cases solved are the easy ones."""
        scores = self.records[name].scores
        return None if np.isnan(scores).any() else estimate(scores, self.groups, 0, 1)

    def accuracy_where_solved(self, name: str) -> float | None:
        scores = self.records[name].scores
        return None if np.isnan(scores).all() else float(np.nanmean(scores))

    def by_person(self, name: str) -> dict[str, float | None]:
        means = {who: self.records[name].scores[at].mean() for who, at in self.people.items()}
        return {who: None if np.isnan(mean) else float(mean) for who, mean in means.items()}

    def lead(self, name: str, over: str) -> Estimate | None:
        """Pair by pair, which is far surer than comparing two intervals."""
        if not {name, over} <= set(self.records):
            return None
        gains = self.records[name].scores - self.records[over].scores
        return None if np.isnan(gains).any() else estimate(gains, self.groups, -1, 1)

    def facts(self, name: str) -> dict[str, float]:
        return {fact: float(np.mean(values)) for fact, values in self.records[name].facts.items()}

    @property
    def most_pairs(self) -> int:
        return max(len(self.groups[at]) for at in self.people.values())


def compare(
    answers: Answers,
    names: Sequence[str] = (),
    folds: int = 5,
    unit: Unit = "task",
    seed: int = 0,
    progress: Progress = silently,
) -> Comparison:
    """The learners named, or all that suit these answers."""
    counts = _pair_counts(answers)
    names = roster.checked(names) or roster.suited(
        answers.columns, len(counts), max(counts.values())
    )
    random = np.random.default_rng(seed)
    people = [Folded(answers.people[who], folds, unit, random) for who in counts]
    learners = {name: roster.LEARNERS[name] for name in names}
    records = cross_validate(learners, people, answers.columns, folds, seed, progress)
    ends = np.cumsum(list(counts.values())).tolist()
    return Comparison(
        answers.columns,
        folds,
        unit,
        people={who: slice(end - counts[who], end) for who, end in zip(counts, ends, strict=True)},
        tasks=sum(len(set(person.task_of_pair)) for person in people),
        groups=np.repeat(ends, list(counts.values())) if people[1:] else people[0].task_of_pair,
        records=records,
    )


def cross_validate(
    learners: Mapping[str, Learner],
    people: Sequence[Folded],
    columns: Columns,
    folds: int,
    seed: int,
    progress: Progress = silently,
) -> dict[str, Record]:
    """Everyone's fold of one number is held out at once, so that no learner can see any of it."""
    starts = np.cumsum([0, *(len(person.task_of_pair) for person in people)])
    records = {name: Record(np.full(starts[-1], np.nan)) for name in learners}
    for number in range(folds):
        parts = [person.fold(number) for person in people]
        everyone = [part.training for part in parts]
        # Each has luck of its own, so that its result does not depend on which others run.
        settings = {
            name: Setting(
                columns, everyone, np.random.default_rng([seed, number, zlib.crc32(name.encode())])
            )
            for name in learners
        }
        for at, part in enumerate(parts):
            progress(f"Comparing: fold {number + 1} of {folds}", (number + at / len(parts)) / folds)
            for name, learn in learners.items() if len(part.tested) else ():
                model, record = _fitted(learn, part.training, settings[name]), records[name]
                record.facts["solved"].append(model is not None)
                if model is not None:
                    verdicts = np.sign(model.leads(part.better, part.worse))
                    record.scores[starts[at] + part.tested] = (verdicts + 1) / 2
                    for fact, value in model.facts.items():
                        record.facts[fact].append(value)
    return records


def _fitted(learn: Learner, choices: Sequence[Choice], setting: Setting) -> Model | None:
    try:
        return learn(choices, setting)
    except Infeasible:
        return None  # the simplex gives up where units are many orders of magnitude apart


def _pair_counts(answers: Answers) -> dict[str, int]:
    counts, total = {}, 0
    for who, tasks in answers.people.items():
        count = 0
        for task in tasks:
            count += len(pairs_in([task]))
            if count > MAX_PAIRS_A_PERSON or total + count > MAX_PAIRS:
                raise BadRequest(
                    f"A study takes at most {MAX_PAIRS:,} pairs, and {MAX_PAIRS_A_PERSON:,} from "
                    f"one person. The limit is passed at person {who!r}: use a sample."
                )
        if count:
            counts[who], total = count, total + count
    if not counts:
        raise NotFound("There is nothing to learn from: no alternative was put before another.")
    return counts

"""Learning curves: the regret of each learner's route, against the number of choices.

Simulated drivers use the real advisor, and every learner is told the same choices.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

import numpy as np

from engine.features import FASTEST, KEYS, Vector
from maps.errors import NoRoute
from maps.progress import Progress, silently
from profiles.advisor import Advisor
from profiles.learning.choice import Choice
from profiles.recall import Memory
from profiles.study import roster
from profiles.study.columns import Columns
from profiles.study.estimates import Estimate, estimate
from profiles.study.learners.signature import Setting
from profiles.study.participants import simulated
from profiles.study.questions import NOON, SHORTEST_KM
from profiles.study.simulation import Exam, Simulated
from profiles.study.stand_in import stand_in
from profiles.study.trips import Ends, random_trips
from profiles.tastes import mirrored

FASTEST_ROUTE = "fastest_route"  # the row of a driver who is never learned
EXAM_TRIPS = 15
_CHECKPOINTS = (0, 1, 2, 3, 5, 10, 20, 50, 100)


def learning_curves(
    advisor: Advisor,
    names: Sequence[str],
    drivers: int,
    most_choices: int,
    seed: int,
    progress: Progress = silently,
) -> dict[str, dict[int, Estimate]]:
    """For each learner, the mean regret after so many choices."""
    names = roster.checked(names, roster.WEIGHING) or roster.WEIGHING
    checkpoints = [*(count for count in _CHECKPOINTS if count < most_choices), most_choices]
    regrets: dict[str, list[list[float]]] = defaultdict(list)
    with stand_in(advisor) as advisor:
        for number, each in enumerate(simulated(drivers, seed, _on_left(advisor))):
            progress(f"Simulating: driver {number + 1} of {drivers}", number / drivers)
            advisor.use(driver_name=f"simulated {number}")
            driver = Simulated(advisor, each.hidden, each.habits, each.random, NOON)
            for name, curve in _curves_of(driver, names, checkpoints).items():
                regrets[name].append(curve)
    return {
        name: {
            count: estimate(column, np.arange(drivers), least=0)
            for count, column in zip(checkpoints, np.array(rows).T, strict=True)
        }
        for name, rows in regrets.items()
    }


def _curves_of(
    driver: Simulated, names: Sequence[str], checkpoints: list[int]
) -> dict[str, list[float]]:
    trips = _trips(driver, EXAM_TRIPS + checkpoints[-1])
    exam, profile = Exam(driver, trips[:EXAM_TRIPS]), driver.advisor.driver
    curves: dict[str, list[float]] = {name: [] for name in names}
    others = {name: FASTEST for name in names if name != "byway"}
    for count in checkpoints:
        for trip in trips[EXAM_TRIPS + profile.choices : EXAM_TRIPS + count]:
            driver.drive(trip)
        choices = [Memory(entry.number, entry.decision).choice for entry in profile.history()]
        for name, weights in others.items():
            others[name] = _relearned(name, choices, weights)
            curves[name].append(exam.of(mirrored(others[name], _on_left(driver.advisor))))
        if "byway" in curves:
            curves["byway"].append(exam.of_route_a())
    return curves | {FASTEST_ROUTE: [exam.of_fastest()] * len(checkpoints)}


def _relearned(name: str, choices: list[Choice], before: Vector) -> Vector:
    """A search needs weights of zero or more. A learner that has none keeps those it had."""
    setting = Setting(Columns.named(KEYS), [choices], np.random.default_rng(0))
    model = roster.LEARNERS[name](choices, setting)
    if model is None or model.weights is None or model.weights.max() <= 0:
        return before
    return np.asarray(np.maximum(model.weights, 0) / model.weights.max())


def _trips(driver: Simulated, count: int) -> list[Ends]:
    *usual, last = (random_trips(driver.advisor, driver.random, km) for km in SHORTEST_KM)
    for trips in usual:
        try:
            return list(islice(trips, count))
        except NoRoute:
            continue
    return list(islice(last, count))


def _on_left(advisor: Advisor) -> bool:
    return advisor.road_map.info.drives_on_left

"""How fast Byway learns: simulated drivers at the real advisor, on real maps.

uv run python -m tests.bench.regret MAP... [--drivers 20] [--only curve,contexts] [--seed 1]

A MAP is an OSM file, or the name of a sample.
"""

import argparse
import os
import tempfile
from collections import defaultdict
from datetime import datetime, timedelta
from itertools import count, islice
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from msgspec.structs import replace

from maps.importer import import_map
from profiles.advisor import Advisor
from profiles.plan import Request
from profiles.study import drivers
from profiles.study.simulation import Exam, Simulated
from profiles.study.trips import random_trips
from tests.bench import unforeseen
from tests.bench.insider import insiders_weights

MONDAY = datetime(2027, 1, 4)
CHECKPOINTS = (0, 1, 2, 3, 5, 10, 20)
EXAM_TRIPS = 20
_serials = count()


class Trial:
    """One simulated driver's life. Each experiment gives their regrets, by name."""

    def __init__(self, advisor, number, seed):
        self.advisor, self.number = advisor, number
        self.random = np.random.default_rng([*seed, number])
        self.temperament = drivers.TEMPERAMENTS[number % len(drivers.TEMPERAMENTS)]
        self.habits = drivers.HABITS[number % len(drivers.HABITS)]
        self.afresh()
        self.trips = random_trips(advisor, np.random.default_rng([*seed, number, 1]))

    def afresh(self, **tuning):
        self.advisor.use(driver_name=f"simulated {next(_serials)}")
        if tuning:
            self.advisor.driver.tune(lambda old: replace(old, **tuning))

    def mind(self, temperament=None, depart=MONDAY + timedelta(hours=8)):
        on_left = self.advisor.road_map.info.drives_on_left
        hidden = drivers.hidden_weights(temperament or self.temperament, self.random, on_left)
        return Simulated(self.advisor, hidden, self.habits, self.random, depart)

    def exam(self, mind):
        return Exam(mind, list(islice(self.trips, EXAM_TRIPS)))

    def drive(self, mind, choices):
        for trip in islice(self.trips, choices):
            mind.drive(trip)

    def curve(self, temperament=None):
        mind = self.mind(temperament)
        exam = self.exam(mind)
        regrets = {"fastest": exam.of_fastest(), "best of 4": exam.of_best_shown()}
        for choices in CHECKPOINTS:
            self.drive(mind, choices - self.advisor.driver.choices)
            regrets[f"after {choices}"] = exam.of_route_a()
        return regrets | {"% eased": self.eased()}

    def eased(self):
        """The share of trips on which route A is not the optimum, as that would drive a loop."""
        plans = (
            self.advisor.plan(Request(*trip, routes=1, depart=MONDAY))
            for trip in islice(self.trips, 10)
        )
        return np.mean([not p.offers[0].route.same_as(p.trip.best(p.weights)) for p in plans])

    def unforeseen(self):
        self.temperament = unforeseen.TEMPERAMENTS[self.number % len(unforeseen.TEMPERAMENTS)]
        return self.curve()

    def insider(self):
        """The first five choices of `curve`, shown also to a learner with inside knowledge."""
        mind = self.mind()
        exam = self.exam(mind)
        self.drive(mind, 5)
        on_left = self.advisor.road_map.info.drives_on_left
        weights = insiders_weights(self.advisor.driver.history(), self.habits, on_left)
        fastest, byway, insider = exam.of_fastest(), exam.of_route_a(), exam.of(weights)
        return {"fastest": fastest, "byway": byway, "insider": insider}

    def paper(self):
        self.afresh(learner="paper")
        return self.curve()

    def hurried(self):
        return self.curve(drivers.hurried)

    def commuter(self):
        """One trip 200 times, from the first day. The exam is on other trips."""
        return self.commuting(after=0)

    def late_commuter(self):
        return self.commuting(after=10)

    def commuting(self, after):
        mind, commute = self.mind(), next(self.trips)
        exam, daily = self.exam(mind), Exam(mind, [commute])
        self.drive(mind, after)
        regrets = {"fastest": exam.of_fastest(), "before": exam.of_route_a()}
        for _ in range(200):
            mind.drive(commute)
        return regrets | {"after": exam.of_route_a(), "on the commute": daily.of_route_a()}

    def contexts(self):
        minds = [self.mind(), self.mind(drivers.common)]
        exams, trips = [self.exam(mind) for mind in minds], list(islice(self.trips, 40))
        regrets = {}
        for name, automatic in (("one model", False), ("contexts", True)):
            self.afresh(automatic_contexts=automatic)
            for number, trip in enumerate(trips):
                weekend = number % 2
                days, hours = ((5, 7), (9, 18)) if weekend else ((0, 5), (7, 10))
                minds[weekend].depart = self.moment(days, hours)
                minds[weekend].drive(trip)
            regrets[name] = np.mean([exam.of_route_a() for exam in exams])
        return regrets | {"% split": bool(self.advisor.driver.contexts())}

    def one_taste(self):
        mind, ever = self.mind(), False
        for trip in islice(self.trips, 40):
            mind.depart = self.moment((0, 7), (6, 23))
            mind.drive(trip)
            split = bool(self.advisor.driver.contexts())
            ever |= split
        return {"% split after 40": split, "% ever split": ever}

    def change(self):
        """Thirty choices by one taste, and then by another, on which the exam is set."""
        old, new = self.mind(), self.mind(drivers.common)
        exam = self.exam(new)
        self.drive(old, 30)
        regrets = {"at the change": exam.of_route_a()}
        for choices in (5, 10, 20):
            self.drive(new, 30 + choices - self.advisor.driver.choices)
            regrets[f"after {choices}"] = exam.of_route_a()
        return regrets

    def moment(self, days, hours):
        day, hour = (int(self.random.integers(*span)) for span in (days, hours))
        return MONDAY + timedelta(days=day, hours=hour)


EXPERIMENTS = (
    "curve",
    "unforeseen",
    "insider",
    "hurried",
    "contexts",
    "one_taste",
    "change",
    "commuter",
    "late_commuter",
    "paper",
)


def summary(label, results):
    """Mean regrets in percent; with their ratio to the first column, and its standard error."""
    table = 100 * np.array([list(each.values()) for each in results], float)
    cells = []
    for name, column in zip(results[0], table.T, strict=True):
        cell = f"{name} {column.mean():.2f}"
        if cells and table[:, 0].mean() > 0.01 and not name.startswith("%"):
            ratio = column.mean() / table[:, 0].mean()
            error = np.std(column - ratio * table[:, 0]) / table[:, 0].mean() / len(column) ** 0.5
            cell += f" ({ratio:.3f}±{error:.3f})"
        cells.append(cell)
    print(f"  {label} (n={len(results)}): {' | '.join(cells)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--drivers", type=int, default=20, help="on each map")
    parser.add_argument("--only", default=",".join(EXPERIMENTS))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["BYWAY_HOME"] = home
        advisors = [
            Advisor(import_map([each]).name if each.suffix else each.name)
            for each in arguments.maps
        ]
        for experiment in arguments.only.split(","):
            print(experiment, flush=True)
            groups = defaultdict(list)
            for index, advisor in enumerate(advisors):
                for number in range(arguments.drivers):
                    trial = Trial(advisor, number, (arguments.seed, index))
                    result = getattr(trial, experiment)()
                    labels = ["all", advisor.map_name]
                    if experiment in ("curve", "unforeseen"):
                        labels += [
                            f"tastes: {trial.temperament.__name__}",
                            f"habits: {trial.habits}",
                        ]
                    for label in labels:
                        groups[label].append(result)
            for label, results in sorted(groups.items()):
                summary(label, results)


if __name__ == "__main__":
    main()

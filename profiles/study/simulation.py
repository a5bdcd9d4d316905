"""A simulated driver at the real advisor, and the regret of what it then advises.

Regret is how much more a route costs than the best one, under the driver's hidden weights, as a
share of the best one's cost.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from engine.features import FASTEST, Vector
from profiles.advisor import Advisor
from profiles.plan import DEFAULT_ROUTES, Request
from profiles.study.drivers import Habits, Random
from profiles.study.trips import Ends


@dataclass
class Simulated:
    """A driver in one frame of mind, which they are in when they leave at `depart`."""

    advisor: Advisor
    hidden: Vector
    habits: Habits
    random: Random
    depart: datetime

    def drive(self, trip: Ends) -> None:
        offers = self.advisor.plan(Request(*trip, depart=self.depart)).offers
        costs = np.array([offer.route.features @ self.hidden for offer in offers])
        self.advisor.select(offers[self.habits.choose(costs, self.random)].id)

    def least_costs(
        self, trips: Sequence[Ends], weights: Vector | None = None, routes: int = 1
    ) -> Vector:
        """What the best route shown costs this driver on each trip. Nothing is learned."""
        plans = (
            self.advisor.plan(Request(*trip, routes=routes, weights=weights, depart=self.depart))
            for trip in trips
        )
        return np.array([min(o.route.features @ self.hidden for o in p.offers) for p in plans])


class Exam:
    """The mean regret over a set of trips."""

    def __init__(self, driver: Simulated, trips: Sequence[Ends]) -> None:
        self._driver, self._trips = driver, trips
        self._best = driver.least_costs(trips, driver.hidden)

    def of_route_a(self) -> float:
        return self.of(None)

    def of_best_shown(self) -> float:
        return self.of(None, DEFAULT_ROUTES)

    def of_fastest(self) -> float:
        return self.of(FASTEST)

    def of(self, weights: Vector | None, routes: int = 1) -> float:
        """Of the best of the routes shown for these weights, or else for the learned ones."""
        costs = self._driver.least_costs(self._trips, weights, routes)
        return float(np.mean(costs / self._best - 1))

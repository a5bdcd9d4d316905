"""The trips of Fiechter and Rogers's experiment, each with four routes to rank."""

from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.features import FASTEST, TURNS, Feature, ones_at
from engine.itinerary import Itinerary
from maps.errors import NoRoute
from maps.progress import Progress
from profiles.advisor import Advisor
from profiles.plan import Request, letters
from profiles.study.stand_in import stand_in
from profiles.study.trips import Ends, random_trips

if TYPE_CHECKING:
    from engine.route import Route

TRIPS = 20
MEASURES = {
    "time_min": FASTEST,
    "distance_km": ones_at(Feature.DISTANCE_KM),
    "turns": ones_at(*TURNS),
    "intersections": ones_at(Feature.INTERSECTIONS),
}
NOON = datetime(2027, 1, 4, 12)  # fixed, so that timed closures never change a result
# The least length of a trip. The shorter ones are for maps too small for the first.
SHORTEST_KM = (1.5, 0.5, 0.1)
_TRIES_FOR_EACH = 50


class Question(NamedTuple):
    itinerary: Itinerary
    routes: dict[str, Route]  # by letter, dealt at random


def questions(advisor: Advisor, seed: int, progress: Progress) -> list[Question]:
    """Trips whose four best routes all differ, or on a map with too few, those with the most."""
    random = np.random.default_rng(seed)
    found: list[Question] = []
    complete = 0
    with stand_in(advisor) as advisor:
        for shortest in SHORTEST_KM:
            trips = islice(random_trips(advisor, random, shortest), TRIPS * _TRIES_FOR_EACH)
            try:
                for question in (_question(advisor, ends, random) for ends in trips):
                    found.append(question)
                    complete += len(question.routes) == len(MEASURES)
                    progress("Finding trips", complete / TRIPS)
                    if complete == TRIPS:
                        return _richest(found)
            except NoRoute:
                continue
    if richest := _richest(found):
        return richest
    raise NoRoute(f"The map {advisor.map_name} has no trip with more than one route to rank.")


def _question(advisor: Advisor, ends: Ends, random: np.random.Generator) -> Question:
    plan = advisor.plan(Request(*ends, routes=1, weights=FASTEST, depart=NOON))
    for measure in MEASURES.values():
        plan.add(plan.trip.best(measure))
    dealt = random.permutation(len(plan.offers))
    routes = {letters(number): plan.offers[at].route for number, at in enumerate(dealt)}
    return Question(plan.itinerary, routes)


def _richest(found: list[Question]) -> list[Question]:
    different = {tuple(each.itinerary.places): each for each in found if len(each.routes) > 1}
    return sorted(different.values(), key=lambda question: -len(question.routes))[:TRIPS]

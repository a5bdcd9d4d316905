"""Choices among made-up routes, for tests that need no map."""

from datetime import datetime, timedelta

import numpy as np

from engine.features import CLASSES, FASTEST, Feature, vector
from engine.priors import TYPICAL_TRIP
from maps.place import Place
from profiles.learning.choice import Choice
from profiles.outlook import Occasion
from profiles.records import Decision

MONDAY = datetime(2027, 1, 4, 8)
SATURDAY = datetime(2027, 1, 9, 11)
NOW = Occasion(drives_on_left=False, context=None, depart=MONDAY)
HATES_SIGNALS = FASTEST + vector(signals=1.2)
HATES_HIGHWAYS = FASTEST + vector(motorway_km=2.5, trunk_km=2.5)


def routes(random, count=4):
    """Rows of features, with no toll, unpaved road or ferry."""
    features = TYPICAL_TRIP * random.uniform(0.2, 1.8, (count, len(Feature)))
    features[:, Feature.TIME_MIN] = random.uniform(13, 17, count)
    features[:, Feature.TOLL_KM :] = 0
    features[:, Feature.DISTANCE_KM] = features[:, list(CLASSES)].sum(axis=1)
    return features


def choice(shown, taken):
    return Choice(shown[taken], np.delete(shown, taken, axis=0))


def choices(weights, count, random):
    return [
        choice(shown, np.argmin(shown @ weights))
        for shown in (routes(random) for _ in range(count))
    ]


def decision(shown, taken, random, depart=MONDAY, km=8, **fields):
    lat, lon = random.uniform(40, 50), random.uniform(0, 10)
    fields.setdefault("places", (Place("here", lat, lon), Place("there", lat + km / 111, lon)))
    shown = tuple(map(tuple, np.asarray(shown, float).tolist()))
    ids = tuple("ABCDEFGH"[: len(shown)])
    return Decision(shown, int(taken), depart=depart, ids=ids, **fields)


def teach(driver, weights, count, random, depart=MONDAY, **fields):
    """Have the driver choose by these weights, a week apart. Gives the last lesson."""
    for week in range(count):
        shown, when = routes(random), depart + timedelta(weeks=week)
        lesson = driver.learn(decision(shown, np.argmin(shown @ weights), random, when, **fields))
    return lesson


def regret(learned, hidden):
    """The mean share by which the route that `learned` picks costs more than the best."""
    random = np.random.default_rng(99)
    trips = np.array([routes(random, 8) for _ in range(100)])
    costs = trips @ hidden
    return np.mean(costs[np.arange(100), (trips @ learned).argmin(axis=1)] / costs.min(axis=1) - 1)

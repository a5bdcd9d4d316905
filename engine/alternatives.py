"""Choose the few routes to show: the driver's optimum, and real trade-offs against it."""

import numpy as np

from engine.features import (
    CLASSES,
    COUNTS,
    FASTEST,
    HIGHWAY,
    Feature,
    Vector,
    ones_at,
)
from engine.priors import default_weights
from engine.probes import probes, tastes
from engine.route import Route
from engine.trip import Trip

# Two routes are clearly different if one has at least this share of its length to itself.
_OWN_SHARE = 0.11
_OWN_SHARE_AT_A_PINCH = 0.05
_OWN_KM = 5.0  # or this much, on a long trip
# Of the cost of a km of route A, added to roads already found so as to find others.
_SURCHARGES = (0.3, 1.0)

# What a route can be shown for, and by how much it must beat route A in it.
_MERITS = np.array(
    [
        ones_at(Feature.TIME_MIN) / (1 / 60),
        ones_at(Feature.DISTANCE_KM) / 0.05,
        *map(ones_at, COUNTS),
        ones_at(*HIGHWAY) / 0.1,
        -ones_at(*HIGHWAY) / 0.1,
        ones_at(*CLASSES[5:]) / 0.1,
        ones_at(*CLASSES[:4]) / 0.2,
        *(ones_at(kind) / 0.05 for kind in (Feature.TOLL_KM, Feature.UNPAVED_KM, Feature.FERRY_KM)),
    ]
)


def offer_routes(
    trip: Trip, weights: Vector, count: int, crowd: Vector | None = None
) -> list[Route]:
    """Up to `count` routes, the optimum for `weights` first.

    `crowd` holds the weights, a row each, of drivers that this one might turn out to be. Routes
    are added so that the best one shown is as good as it can be for them.
    """
    first = trip.best(weights)
    if count == 1 or not first.features[Feature.DISTANCE_KM]:
        return [first]
    base = _in_minutes(weights, trip)
    usual = tastes(trip.drives_on_left)
    drivers = np.vstack([FASTEST, base + usual, base + usual / 3]) if crowd is None else crowd
    candidates = [first, *map(trip.best, probes(base, first.features, trip.drives_on_left))]
    shown = _choose(trip, candidates, drivers, count, _OWN_SHARE)
    per_km = base @ first.features / first.features[Feature.DISTANCE_KM]
    for surcharge in _SURCHARGES:
        if len(shown) < count:
            candidates.append(trip.best_apart_from(shown, base, surcharge * per_km))
            shown = _choose(trip, candidates, drivers, count, _OWN_SHARE)
    return shown if len(shown) > 1 else _choose(trip, candidates, drivers, 2, _OWN_SHARE_AT_A_PINCH)


def _in_minutes(weights: Vector, trip: Trip) -> Vector:
    """The driver's weights; or for explicit ones of any scale, something sensible near them."""
    if weights[Feature.TIME_MIN] == 1:
        return weights
    return default_weights(trip.drives_on_left) + weights / weights.max() / 2


def _choose(
    trip: Trip, candidates: list[Route], drivers: Vector, count: int, own_share: float
) -> list[Route]:
    first = candidates[0]
    features = np.array([route.features for route in candidates])
    costs = features @ drivers.T
    costs /= costs.min(axis=0)
    is_beaten = (
        (features[:, None] >= features - 1e-9).all(axis=2)
        & (features[:, None] > features + 1e-9).any(axis=2)
    ).any(axis=1)
    is_open = (
        ~is_beaten
        & ((first.features - features) @ _MERITS.T >= 1).any(axis=1)
        & (features[:, Feature.TIME_MIN] <= trip.longest_minutes)
    )
    shown, best_costs = [first], costs[0]
    while len(shown) < count and is_open.any():
        # Where no imagined driver would gain, the route that comes closest for them is next.
        expected = np.minimum(costs, best_costs).mean(axis=1) + 1e-3 * costs.mean(axis=1)
        at = int(np.where(is_open, expected, np.inf).argmin())
        is_open[at] = False
        if all(_are_distinct(candidates[at], route, own_share) for route in shown):
            shown.append(candidates[at])
            best_costs = np.minimum(best_costs, costs[at])
    return shown


def _are_distinct(one: Route, other: Route, own_share: float) -> bool:
    longer, shorter = sorted((one, other), key=lambda route: -route.features[Feature.DISTANCE_KM])
    own = 1 - longer.overlap(shorter)
    return bool(own >= own_share or own * longer.features[Feature.DISTANCE_KM] >= _OWN_KM)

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
from engine.loops import best_without_loops, loops
from engine.priors import default_weights
from engine.probes import probes, tastes
from engine.route import Route
from engine.splices import splices
from engine.trip import Trip

# Two routes are clearly different if one has at least this share of its length to itself.
_OWN_SHARE = 0.11
_OWN_SHARE_AT_A_PINCH = 0.05
_OWN_KM = 5.0  # or this much, on a long trip
# Of the cost of a km of route A, added to roads already shown so as to find others.
_SURCHARGES = (0.3, 0.8, 2.0)
# Such a route is nobody's optimum, so it may cost only so many times route A, plus some minutes.
_FILLER_COST, _FILLER_SLACK_MIN = 1.5, 2.0
# What counts, beside the saving for those who would take a route, for its being decent for all.
_FOR_EVERYBODY = 0.02
_ROUNDING = 1e-9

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
_MERITS_AT_A_PINCH = np.vstack([_MERITS, *(ones_at(road) / 0.05 for road in CLASSES)])


def route_a(trip: Trip, weights: Vector, explicit: bool) -> Route:
    """Weights that were given outright are followed even round a loop."""
    return trip.best(weights) if explicit else best_without_loops(trip, weights)


def offer_routes(
    trip: Trip, weights: Vector, count: int, crowd: Vector | None = None
) -> list[Route]:
    """Up to `count` routes, the optimum for `weights` first.

    `crowd` holds the weights, a row each, of drivers that this one might turn out to be. Routes
    are added so that the best one shown is as good as it can be for them. Without one, the
    weights were given outright.
    """
    first = route_a(trip, weights, explicit=crowd is None)
    if count == 1 or not first.features[Feature.DISTANCE_KM]:
        return [first]
    base = _in_minutes(weights, trip)
    if crowd is None:
        usual = tastes(trip.drives_on_left)
        crowd = np.vstack([FASTEST, base + usual, base + usual / 3])
    shortlist = _Shortlist(first, weights, crowd, trip.longest_minutes)
    found = list(map(trip.good, probes(base, first.features, trip.drives_on_left)))
    found += splices([first, *found], crowd)
    shortlist.add_from(found, count)
    cost = base @ first.features
    per_km = cost / first.features[Feature.DISTANCE_KM]
    for surcharge in _SURCHARGES:
        while (shown := len(shortlist.routes)) < count:
            found.append(trip.good_apart_from(shortlist.routes, base, surcharge * per_km))
            if base @ found[-1].features <= _FILLER_COST * cost + _FILLER_SLACK_MIN:
                shortlist.add_from(found[-1:], count)
            if len(shortlist.routes) == shown:
                break
    shortlist.add_from(found, 2, _OWN_SHARE_AT_A_PINCH, _MERITS_AT_A_PINCH)
    return shortlist.routes


def _in_minutes(weights: Vector, trip: Trip) -> Vector:
    """The driver's weights; or for explicit ones of any scale, something sensible near them."""
    if weights[Feature.TIME_MIN] == 1:
        return weights
    sensible: Vector = default_weights(trip.drives_on_left) + weights / weights.max() / 2
    return sensible


class _Shortlist:
    def __init__(
        self, first: Route, weights: Vector, crowd: Vector, longest_minutes: float
    ) -> None:
        self.routes = [first]
        self._weights = weights
        self._loops = loops(first)
        self._crowd = crowd
        self._longest_minutes = longest_minutes

    def add_from(
        self,
        found: list[Route],
        count: int,
        own_share: float = _OWN_SHARE,
        merits: Vector = _MERITS,
    ) -> None:
        """Up to `count` in all, each time the route that saves the crowd most."""
        shown = self.routes
        if len(shown) >= count:
            return
        routes = [*shown, *{route.features.tobytes(): route for route in found}.values()]
        features = np.array([route.features for route in routes])
        # Whether the row's route is no better than the column's.
        no_better = np.asarray((features[:, None] >= features - _ROUNDING).all(axis=2))
        own_costs = features @ self._weights
        is_open = (
            ((features[0] - features) @ merits.T >= 1).any(axis=1)
            & (features[:, Feature.TIME_MIN] <= self._longest_minutes)
            & (own_costs >= own_costs[0] * (1 - _ROUNDING))  # route A stays the cheapest
            & ~(no_better & ~no_better.T).any(axis=1)
            & ~no_better[: len(shown)].any(axis=0)
        )
        costs = features @ self._crowd.T
        costs /= costs.min(axis=0)
        closeness = _FOR_EVERYBODY * costs.sum(axis=1)
        least, left = costs[: len(shown)].min(axis=0), set(np.flatnonzero(is_open).tolist())
        while left and len(shown) < count:
            expected = (np.minimum(costs, least).sum(axis=1) + closeness).tolist()
            for at in sorted(left, key=expected.__getitem__):
                left.remove(at)
                is_distinct = all(_are_distinct(routes[at], route, own_share) for route in shown)
                if is_distinct and loops(routes[at]) <= self._loops:
                    shown.append(routes[at])
                    least = np.minimum(least, costs[at])
                    break


def _are_distinct(one: Route, other: Route, own_share: float) -> bool:
    if one.features[Feature.DISTANCE_KM] < other.features[Feature.DISTANCE_KM]:
        one, other = other, one
    own = 1 - one.overlap(other)
    return bool(own >= own_share or own * one.features[Feature.DISTANCE_KM] >= _OWN_KM)

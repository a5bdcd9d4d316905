"""Find the next route that is noticeably better in one respect."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.features import FASTEST, Feature, Vector
from engine.priors import MIN_SHARE_OF_TIME_AND_DISTANCE, TYPICAL_TRIP
from engine.route import Route
from engine.tradeoff import beats, tying_mix
from engine.trip import Trip
from engine.wants import Want

# The first push makes the gain that is asked for worth this share of the route's cost.
_FIRST_PUSH = 0.002
_PUSH_GROWTH = 5
_MOST_PUSHES = 4
_MOST_BISECTIONS = 12


class _Found(NamedTuple):
    weights: Vector
    route: Route


def tweak(trip: Trip, weights: Vector, route: Route, want: Want) -> Route | None:
    """Of the optima as `weights` move towards the want, the first that beats `route` in it."""
    aim = _Aim(trip, route, want)
    if aim.is_out_of_reach:
        return None
    near = trip.best(weights)
    if aim.is_met_by(near):
        return near
    if not (weights[Feature.TIME_MIN] and aim.is_sensible(near)):
        # Explicit weights may care nothing for time, and then nothing keeps a route sensible.
        weights = FASTEST + weights / weights.max() / 10
        near = trip.best(weights)
        if aim.is_better(near):
            return near if aim.is_sensible(near) else None

    first_push = _FIRST_PUSH * float(weights @ near.features) / aim.gain
    pushes = list(_pushes(weights, aim.push, first_push))
    # Quick searches usually find the weights, which leaves one exact search to make.
    for search in (trip.good, trip.best):
        found = aim.pursue(_Found(weights, near), pushes, search)
        far = trip.best(found)
        if aim.is_met_by(far):
            return far
        if not aim.is_better(far) and (found is pushes[-1] or not aim.is_sensible(far)):
            break
    return None


class _Aim:
    def __init__(self, trip: Trip, route: Route, want: Want) -> None:
        self._trip = trip
        self._measure, self.push = want.measure(trip.drives_on_left), want.push()
        measured = float(self._measure @ route.features)
        self.gain = want.noticeable_gain(measured)
        self._most = measured - self.gain + 1e-9
        self.is_out_of_reach = want is not Want.MORE_HIGHWAY and measured < self.gain

    def is_better(self, route: Route) -> bool:
        return bool(self._measure @ route.features <= self._most)

    def is_sensible(self, route: Route) -> bool:
        return bool(route.features[Feature.TIME_MIN] <= self._trip.longest_minutes)

    def is_met_by(self, route: Route) -> bool:
        return self.is_better(route) and self.is_sensible(route)

    def pursue(
        self, origin: _Found, pushes: list[Vector], search: Callable[[Vector], Route]
    ) -> Vector:
        """The weights of the first better route along the push; or failing that, the last tried."""
        near = far = origin
        for weights in pushes:
            near, far = far, _Found(weights, search(weights))
            if self.is_better(far.route) or not self.is_sensible(far.route):
                break
        for _ in range(_MOST_BISECTIONS):
            if not self.is_better(far.route):
                break
            mix = tying_mix(origin.weights, near.route, self.push, far.route)
            if mix is None or not beats(between := search(mix), near.route, mix):
                break
            if self.is_better(between) or not self.is_sensible(between):
                far = _Found(mix, between)
            else:
                near = _Found(mix, between)
        return far.weights


def _pushes(weights: Vector, push: Vector, amount: float) -> Iterator[Vector]:
    """Weights ever farther along the push, up to where time and distance would hardly count."""
    basics = slice(Feature.DISTANCE_KM + 1)
    basic_cost = float(TYPICAL_TRIP[basics] @ weights[basics])
    if push[basics].any():
        most = 1e4 * float(weights.max())
    else:
        room = basic_cost / MIN_SHARE_OF_TIME_AND_DISTANCE - float(TYPICAL_TRIP @ weights)
        most = max(room, basic_cost) / max(float(TYPICAL_TRIP @ push), 0.1)
    for _ in range(_MOST_PUSHES):
        if 0 < amount < most:
            yield weights + amount * push
        amount *= _PUSH_GROWTH
    yield weights + most * push

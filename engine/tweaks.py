"""Find the next route that is noticeably better in one respect."""

from collections.abc import Iterator

from engine.features import FASTEST, Feature, Vector
from engine.priors import MIN_SHARE_OF_TIME_AND_DISTANCE, TYPICAL_TRIP
from engine.route import Route
from engine.tradeoff import route_between
from engine.trip import Trip
from engine.wants import Want

# The first push makes the gain that is asked for worth this share of the route's cost.
_FIRST_PUSH = 0.04
_PUSH_GROWTH = 5
_MOST_BISECTIONS = 12


def tweak(trip: Trip, weights: Vector, route: Route, want: Want) -> Route | None:
    """Of the optima as `weights` move towards the want, the first that beats `route` in it."""
    measure, push = want.measure(trip.drives_on_left), want.push()
    measured = float(measure @ route.features)
    gain = want.noticeable_gain(measured)
    if want is not Want.MORE_HIGHWAY and measured < gain:
        return None

    def is_better(other: Route) -> bool:
        return bool(measure @ other.features <= measured - gain + 1e-9)

    def is_sensible(other: Route) -> bool:
        return bool(other.features[Feature.TIME_MIN] <= trip.longest_minutes)

    near = trip.best(weights)
    if is_better(near) and is_sensible(near):
        return near
    if not (weights[Feature.TIME_MIN] and is_sensible(near)):
        # Explicit weights may care nothing for time, and then nothing keeps a route sensible.
        weights = FASTEST + weights / weights.max() / 10
        near = trip.best(weights)
        if is_better(near):
            return near if is_sensible(near) else None

    for pushed in _pushes(weights, push, _FIRST_PUSH * float(weights @ near.features) / gain):
        far = trip.best(pushed)
        if is_better(far):
            break
        if not is_sensible(far):
            return None
        near = far
    else:
        return None

    for _ in range(_MOST_BISECTIONS):
        between = route_between(trip, weights, near, push, far)
        if between is None:
            break
        near, far = (near, between) if is_better(between) else (between, far)
    return far if is_sensible(far) else None


def _pushes(weights: Vector, push: Vector, amount: float) -> Iterator[Vector]:
    """Weights ever farther along the push, up to where time and distance would hardly count."""
    basics = slice(Feature.DISTANCE_KM + 1)
    basic_cost = float(TYPICAL_TRIP[basics] @ weights[basics])
    if push[basics].any():
        most = 1e4 * weights.max()
    else:
        room = basic_cost / MIN_SHARE_OF_TIME_AND_DISTANCE - float(TYPICAL_TRIP @ weights)
        most = max(room, basic_cost) / max(float(TYPICAL_TRIP @ push), 0.1)
    for _ in range(2):
        if 0 < amount < most:
            yield weights + amount * push
        amount *= _PUSH_GROWTH
    yield weights + most * push

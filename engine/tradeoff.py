"""The routes that are optimal for some mix of two costs."""

from engine.features import Vector
from engine.route import Route
from engine.trip import Trip

MOST_ROUTES = 40
# At each end of the curve, the other cost still settles ties.
_NEARLY_NOTHING = 1e-6


def tradeoff(trip: Trip, first: Vector, second: Vector) -> list[Route]:
    """From the best in the first cost to the best in the second."""
    start = trip.best(first + _NEARLY_NOTHING * second)
    end = trip.best(second + _NEARLY_NOTHING * first)
    if tying_mix(first, start, second, end) is None:
        return [end if second @ end.features < second @ start.features - 1e-9 else start]
    routes, gaps = [start, end], [(start, end)]
    for before, after in gaps:  # breadth first, so that a long curve is thinned evenly
        mix = tying_mix(first, before, second, after) if len(routes) < MOST_ROUTES else None
        if mix is not None and beats(found := trip.best(mix), before, mix):
            routes.append(found)
            gaps += [(before, found), (found, after)]
    return sorted(routes, key=lambda route: first @ route.features)


def tying_mix(first: Vector, one: Route, second: Vector, other: Route) -> Vector | None:
    """The weights at which the routes tie, if `other` trades the first cost for the second."""
    loss = first @ (other.features - one.features)
    gain = second @ (one.features - other.features)
    return first + loss / gain * second if loss > 1e-9 and gain > 1e-9 else None


def beats(route: Route, other: Route, weights: Vector) -> bool:
    return bool(weights @ route.features < weights @ other.features * (1 - 1e-7))

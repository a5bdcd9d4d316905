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
    if _rate(first, start, second, end) is None:
        return [end if second @ end.features < second @ start.features - 1e-9 else start]
    routes, gaps = [start, end], [(start, end)]
    for before, after in gaps:  # breadth first, so that a long curve is thinned evenly
        if len(routes) < MOST_ROUTES and (
            found := route_between(trip, first, before, second, after)
        ):
            routes.append(found)
            gaps += [(before, found), (found, after)]
    return sorted(routes, key=lambda route: first @ route.features)


def route_between(
    trip: Trip, first: Vector, best_in_first: Route, second: Vector, best_in_second: Route
) -> Route | None:
    """The optimum for the mix at which the two routes tie, if it beats them."""
    rate = _rate(first, best_in_first, second, best_in_second)
    if rate is None:
        return None
    mix = first + rate * second
    found = trip.best(mix)
    return found if mix @ found.features < mix @ best_in_first.features * (1 - 1e-7) else None


def _rate(first: Vector, one: Route, second: Vector, other: Route) -> float | None:
    """What `other` gives up in the first cost for each unit that it gains in the second."""
    loss = first @ (other.features - one.features)
    gain = second @ (one.features - other.features)
    return float(loss / gain) if loss > 1e-9 and gain > 1e-9 else None

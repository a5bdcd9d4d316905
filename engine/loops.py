"""No route goes round in a circle just to dodge a turn.

The priors rule out three turns round a block of the usual size. They cannot rule out a small block,
or a circle whose corners are bends, which count as no turn at all, short of capping every driver's
dislike of turns at seconds.
"""

from itertools import pairwise

from engine.features import Feature, Vector
from engine.route import Route
from engine.trip import Trip

_SIDEWAYS = [Feature.LEFT_TURNS, Feature.RIGHT_TURNS]
_HARMLESS_MIN = 0.3  # nobody can drive a circle in less
_EASING = 0.6


def loops(route: Route) -> int:
    """How many junctions it passes again within a leg."""
    tails = route.road_map.graph.roads.side_tail
    legs = [tails.take(route.sides[start + 1 : end]) for start, end in pairwise(route.leg_start)]
    return sum(len(leg) - len(set(leg.tolist())) for leg in legs)


def best_without_loops(trip: Trip, weights: Vector) -> Route:
    """The optimum; or if that loops, the optimum once turns are cheap enough for it not to."""
    routes = [trip.best(weights)]
    while max(map(weights.item, _SIDEWAYS)) > _HARMLESS_MIN and loops(routes[-1]):
        weights = weights.copy()
        weights[_SIDEWAYS] *= _EASING
        routes.append(trip.best(weights))
    # A loop that stays to the last is there for another reason, such as a banned turn.
    return min(routes, key=loops) if len(routes) > 1 else routes[0]

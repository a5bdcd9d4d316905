"""More routes without more searches: the start of one route, and the rest of another.

A splice is made on an edge that both drive. All that bears on the next turn is in the edge, so
the result is as legal as its two parts.
"""

from collections.abc import Sequence

import numpy as np

from engine.features import Feature, Vector
from engine.kernels.layout import Leg
from engine.kernels.measure import measure_along
from engine.pricing import PER_KM, PER_TURN
from engine.route import Route, end_to_end
from maps.arrays import Ints
from maps.graph import Network

_CLEARLY_CHEAPER = 1 - 1e-6


def splices(routes: Sequence[Route], crowd: Vector) -> list[Route]:
    """Those that some row of weights prefers to all the rest. A trip with vias has none."""
    road_map, itinerary = routes[0].road_map, routes[0].itinerary
    if itinerary.vias:
        return []
    routes = list({route.edges.tobytes(): route for route in routes}.values())
    # The routes are laid end to end, and positions count along them all.
    whole = end_to_end([Leg(route.edges, route.turns, route.spans) for route in routes])
    starts = np.cumsum([0, *(len(route.edges) for route in routes)])
    heads, tails = _meetings(road_map.graph.network, whole.edges, starts)
    firsts = starts[starts.searchsorted(heads) - 1]
    lasts = starts[starts.searchsorted(tails)] - 1
    totals = np.zeros((len(whole.edges) + 1, len(Feature)))
    measure_along(road_map.graph.network, PER_KM, PER_TURN, *whole, totals[1:])
    features = totals[heads + 1] - totals[firsts] + totals[lasts + 1] - totals[tails + 1]
    known = _CLEARLY_CHEAPER * np.array([route.features for route in routes])
    cheapest = np.unique((np.vstack([known, features]) @ crowd.T).argmin(axis=0)) - len(routes)

    def spliced(at: int) -> Route:
        driven = np.r_[firsts[at] : heads[at] + 1, tails[at] + 1 : lasts[at] + 1]
        leg = Leg(whole.edges[driven], whole.turns[driven], whole.spans[driven])
        return Route(road_map, itinerary, [leg])

    return [spliced(at) for at in cheapest.tolist() if at >= 0]


def _meetings(network: Network, edges: Ints, starts: Ints) -> tuple[Ints, Ints]:
    """The pairs of positions that are on the same edge, but came to it from different ones."""
    # Ends-only roads are left out: a splice on one could turn it into a way through.
    is_open = network.segment_zone[network.edge_side[edges] >> 1] < 0
    is_open[starts[:-1]] = is_open[starts[1:] - 1] = False
    by_edge = np.flatnonzero(is_open)
    by_edge = by_edge[edges[by_edge].argsort()]
    edge, before = edges[by_edge], edges[by_edge - 1]
    merges = edge[1:][(edge[1:] == edge[:-1]) & (before[1:] != before[:-1])]
    at = np.sort(by_edge[np.isin(edge, merges, kind="sort")])
    edge, before = edges[at], edges[at - 1]
    heads, tails = np.nonzero((edge[:, None] == edge) & (before[:, None] != before))
    return at[heads], at[tails]

"""The cheapest order in which to visit a trip's vias."""

import numpy as np

from engine.features import Vector
from engine.legs import Position, positions_at
from engine.trip import Trip
from maps.arrays import Floats, Ints


def best_order(trip: Trip, weights: Vector) -> list[int]:
    """Exact, by Held and Karp's method over each way of arriving at each via."""
    search = trip.leg_search(weights)
    start, *vias, end = trip.waypoints
    states = [
        (via, position)
        for via, waypoint in enumerate(vias)
        for position in positions_at(waypoint.arrivals)
    ]
    numbers = {(via, position.edge): state for state, (via, position) in enumerate(states)}

    def leaving(via: int, position: Position) -> list[Position]:
        return (
            search.with_turning_round([position]) if trip.itinerary.vias[via].stop else [position]
        )

    # The start is the last row, and the end the last column.
    origins = [(vias[via], leaving(via, position)) for via, position in states]
    origins.append((start, positions_at(start.departures)))
    costs = np.full((len(origins), len(origins)), np.inf)
    for via, target in enumerate([*vias, end]):
        for row, (origin, positions) in enumerate(origins):
            if origin is not target:
                for arrival in search.drive(origin, positions, target, is_last=target is end):
                    column = -1 if target is end else numbers.get((via, arrival.edge))
                    columns = (
                        [column]
                        if column is not None
                        else [n for (v, _), n in numbers.items() if v == via]
                    )
                    costs[row, columns] = np.minimum(costs[row, columns], arrival.cost)
    state_via = np.array([via for via, _ in states])
    return _cheapest_tour(costs, state_via, len(vias))


def _cheapest_tour(costs: Floats, state_via: Ints, vias: int) -> list[int]:
    """The order as given, if no order has a route."""
    state_bit = 1 << state_via
    states = np.arange(len(state_via))
    cheapest = np.full((1 << vias, len(states)), np.inf)  # by the set visited, and where it ends
    cheapest[state_bit, states] = costs[-1, :-1]
    previous = np.zeros(cheapest.shape, int)
    for visited in range(1, 1 << vias):
        fresh = states[visited & state_bit == 0]
        onward = cheapest[visited, :, None] + costs[:-1, fresh]
        cheapest[visited | state_bit[fresh], fresh] = onward.min(axis=0)
        previous[visited | state_bit[fresh], fresh] = onward.argmin(axis=0)

    totals = cheapest[-1] + costs[:-1, -1]
    if np.isinf(totals).all():
        return list(range(vias))
    visited, state, order = (1 << vias) - 1, totals.argmin(), []
    while visited:
        order.append(int(state_via[state]))
        visited, state = visited ^ state_bit[state], previous[visited, state]
    return order[::-1]

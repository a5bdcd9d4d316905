"""Building the hierarchy: its shortcuts, and their costs in every lane."""

import numpy as np

from engine.kernels.layout import DOWN, LANES, UP, Prices
from maps.arrays import Floats, Ints
from maps.graph import Network, Turn
from maps.jit import inner, kernel


@kernel
def add_arcs(
    lower_start: Ints, lower: Ints, parent: Ints, last_head: Ints, next_arc: Ints, arc_head: Ints
) -> None:
    """Contract nodes in rank order, given each one's neighbours of lower rank.

    A node gets an arc from everything on the tree paths up from those neighbours. With an empty
    `arc_head` this only counts each node's arcs, into `next_arc`.
    """
    for head in range(len(parent)):
        last_head[head] = head
        for neighbour in range(lower_start[head], lower_start[head + 1]):
            node = lower[neighbour]
            while last_head[node] != head:
                last_head[node] = head
                if len(arc_head):
                    arc_head[next_arc[node]] = head
                next_arc[node] += 1
                if parent[node] < 0:
                    parent[node] = head
                node = parent[node]


@kernel
def price_arcs(
    network: Network,
    tail_ranks: Ints,
    head_ranks: Ints,
    arc_start: Ints,
    arc_head: Ints,
    prices: Prices,
    costs: Floats,
) -> None:
    """Fill `costs`, as [UP or DOWN, arc, lane], with the cheapest way between each arc's ends.

    An edge is charged its cheapest turn out, which holds any signal or intersection at its end.
    """
    for edge in range(len(tail_ranks)):
        low, high = min(tail_ranks[edge], head_ranks[edge]), max(tail_ranks[edge], head_ranks[edge])
        if low == high:
            continue
        arc = _arc_to(arc_head, arc_start[low], high)
        half = UP if tail_ranks[edge] == low else DOWN
        for turn in range(network.turn_start[edge], network.turn_start[edge + 1]):
            minutes = network.edge_min[edge] + network.turn_min[turn]
            road, counts = network.edge_kind[edge], network.turn_kind[turn] & Turn.COUNTED.value
            for lane in range(LANES):
                cost = (
                    minutes * prices.per_minute[0, lane]
                    + network.edge_km[edge] * prices.per_km[road, lane]
                    + prices.per_turn[counts, lane]
                )
                costs[half, arc, lane] = min(costs[half, arc, lane], cost)

    for node in range(len(arc_start) - 1):
        for to_low in range(arc_start[node], arc_start[node + 1]):
            across = arc_start[arc_head[to_low]]
            for to_high in range(to_low + 1, arc_start[node + 1]):
                across = _arc_to(arc_head, across, arc_head[to_high])
                _shorten(costs[UP, across], costs[DOWN, to_low], costs[UP, to_high])
                _shorten(costs[DOWN, across], costs[DOWN, to_high], costs[UP, to_low])


@inner
def _arc_to(arc_head: Ints, first: int, head: int) -> int:
    arc = np.int64(first)
    while arc_head[arc] != head:
        arc += 1
    return int(arc)


@inner
def _shorten(direct: Floats, first: Floats, second: Floats) -> None:
    for lane in range(LANES):
        direct[lane] = min(direct[lane], first[lane] + second[lane])

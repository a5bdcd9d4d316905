"""The one search: A* over edges and turns. With a mix of zeros it is Dijkstra's."""

import numpy as np

from engine.kernels import heap
from engine.kernels.bounds import bound_from, row_of
from engine.kernels.layout import SETS_OFF, Distances, Ends, Hierarchy, Labels, Limits, Prices
from maps.arrays import Floats, Ints
from maps.graph import Network, Turn
from maps.jit import inner, kernel


@kernel
def search(
    network: Network,
    prices: Prices,
    limits: Limits,
    ends: Ends,
    hierarchy: Hierarchy,
    known: Distances,
    mix: Floats,
    labels: Labels,
    end_costs: Floats,
    end_links: Ints,
) -> int:
    """Fill in the cost to each end, and its last [parent, turn]. Returns the edges settled."""
    first_label = labels.counter[0]
    for end in range(len(ends.end_edges)):
        labels.edge_end[ends.end_edges[end]] = end + 1
        end_costs[end] = np.inf

    size = settled = 0
    enough = np.inf
    # The starts come first, as if they were the turns out of a label that is not there.
    label, edge, cost = -1, -1, 0.0
    first_move, last_move = 0, len(ends.start_edges)
    while True:
        for move in range(first_move, last_move):
            if label < 0:
                onto, share, before = (
                    ends.start_edges[move],
                    ends.start_shares[move],
                    ends.start_costs[move],
                )
                parent, turn = -1 - move, SETS_OFF
            else:
                onto, share, parent, turn = network.turn_to[move], 0.0, label, move
                before = cost + _turn_cost(network, prices, limits, ends, edge, move)
            whole = _edge_cost(network, prices, limits, onto)

            end = labels.edge_end[onto] - 1
            if end >= 0 and ends.end_shares[end] >= share:
                arrival = before + (ends.end_shares[end] - share) * whole
                if arrival < end_costs[end]:
                    end_costs[end] = arrival
                    end_links[end, 0], end_links[end, 1] = parent, turn
                    enough = _cost_that_settles(ends, end_costs)

            after = before + (1 - share) * whole
            if not after < np.inf:
                continue
            reached = labels.edge_label[onto] - first_label
            if reached < 0:
                reached = _new_label(labels, first_label, onto)
                row = row_of(hierarchy, known, network.edge_head[onto])
                labels.bound[reached] = bound_from(known, row, mix)
            if after < labels.cost[reached] and after + labels.bound[reached] < enough:
                labels.cost[reached], labels.parent[reached] = after, parent
                labels.turn[reached] = turn
                # Bounds are rounded, so an edge may return to the heap.
                position = labels.heap_position[reached]
                if position < 0:
                    position, size = size, size + 1
                heap.lift(labels, position, reached, after + labels.bound[reached])

        if size == 0 or labels.heap_keys[0] >= enough:
            break
        label = labels.heap_labels[0]
        size, settled = size - 1, settled + 1
        heap.drop_first(labels, size)
        edge, cost = labels.edge[label], labels.cost[label]
        first_move, last_move = network.turn_start[edge], network.turn_start[edge + 1]

    for end in range(len(ends.end_edges)):
        labels.edge_end[ends.end_edges[end]] = 0
    return settled


@kernel
def trace(labels: Labels, edge: int, parent: int, turn: int, path: Ints) -> tuple[int, int]:
    """Fill `path` with [edge, turn onto it], last first. Returns its length and its start."""
    length = 0
    while True:
        path[length, 0], path[length, 1] = edge, turn
        length += 1
        if parent < 0:
            return length, -1 - parent
        edge, turn, parent = labels.edge[parent], labels.turn[parent], labels.parent[parent]


@inner
def _edge_cost(network: Network, prices: Prices, limits: Limits, edge: int) -> float:
    mark = limits.segment_mark[network.edge_side[edge] >> 1]
    per_km = prices.per_km[network.edge_kind[edge]] + limits.mark_per_km[mark]
    cost: float = network.edge_min[edge] * prices.per_minute[0] + network.edge_km[edge] * per_km
    return cost


@inner
def _turn_cost(
    network: Network, prices: Prices, limits: Limits, ends: Ends, edge: int, turn: int
) -> float:
    """Ends-only roads may be left in the zone of the start, and entered in that of the end."""
    cost: float = network.turn_min[turn] * prices.per_minute[0]
    cost += float(prices.per_turn[network.turn_kind[turn] & Turn.COUNTED.value])
    onto = network.turn_to[turn]
    leaves = limits.is_ends_only[network.edge_access[edge]]
    if leaves != limits.is_ends_only[network.edge_access[onto]]:
        zone = network.segment_zone[network.edge_side[edge if leaves else onto] >> 1]
        if zone != (ends.start_zone if leaves else ends.end_zone):
            cost += limits.trespass
    return cost


@inner
def _cost_that_settles(ends: Ends, end_costs: Floats) -> float:
    """Once the heap holds nothing cheaper than this, the search is done."""
    cheapest, awaited = np.inf, 0.0
    for end in range(len(end_costs)):
        cheapest = min(cheapest, end_costs[end])
        if ends.end_is_awaited[end]:
            awaited = max(awaited, end_costs[end])
    return max(cheapest, awaited)


@inner
def _new_label(labels: Labels, first_label: int, edge: int) -> int:
    labels.edge_label[edge] = labels.counter[0]
    label: int = labels.counter[0] - first_label
    labels.counter[0] += 1
    labels.edge[label], labels.cost[label], labels.heap_position[label] = edge, np.inf, -1
    return label

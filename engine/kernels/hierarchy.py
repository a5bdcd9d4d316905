"""Building the hierarchy: its tree, and its arcs with their costs in every lane.

Arcs join nodes, but are priced with the turns along them. For that, what is contracted is
*stations*: one at the end of each edge, so that a turn is a move between two of them.
"""

import numpy as np

from engine.kernels.layout import DOWN, UP, Arcs, Front, Prices, Stations
from maps.arrays import Floats, Ints
from maps.graph import Network, Turn
from maps.jit import inner, kernel


@kernel
def grow_tree(lower_start: Ints, lower: Ints, parent: Ints, size: Ints, number: Ints) -> None:
    """The elimination tree of nodes in rank order, given each one's neighbours of lower rank.

    It gives each node's subtree its `size`, and an unbroken run of numbers that ends with its own.
    """
    top = number  # for now, a short cut to the top of each subtree
    for node in range(len(parent)):
        top[node], parent[node], size[node] = -1, -1, 1
        for neighbour in range(lower_start[node], lower_start[node + 1]):
            below = lower[neighbour]
            while below >= 0 and below != node:
                above, top[below] = top[below], node
                if above < 0:
                    parent[below] = node
                    size[node] += size[below]
                below = above

    # Children take their runs from the end of what their parent has left.
    numbered = 0
    for node in range(len(parent) - 1, -1, -1):
        if parent[node] < 0:
            numbered += size[node]
            number[node] = numbered - 1
        else:
            number[node] = number[parent[node]] - 1
            number[parent[node]] -= size[node]
    for node in range(len(parent)):
        number[node] += size[node] - 1


@kernel
def count_above(parent: Ints, counts: Ints, above: Ints) -> None:
    """For each node, the sum of `counts` over its ancestors."""
    for node in range(len(parent) - 1, -1, -1):
        above[node] = 0 if parent[node] < 0 else above[parent[node]] + counts[parent[node]]


@kernel
def contract(
    network: Network,
    prices: Prices,
    stations: Stations,
    fronts: tuple[Front, Front],
    node: int,
    scratch: Arcs,
    found: Arcs,
    counts: Ints,
) -> tuple[int, int]:
    """Take out nodes from this one on, while `found` has room for their arcs.

    `counts` is by [node, UP or DOWN]. Returns the next node, and the number of arcs.
    """
    of_stations, of_nodes = fronts
    arcs = 0
    while node < len(counts) and arcs + 2 * of_nodes.depth[node] <= len(found.heads):
        for station in range(stations.node_start[node], stations.node_start[node + 1]):
            _add_moves(network, prices, stations, station, of_stations)
            ups = _take_arcs(of_stations, station, UP, scratch, 0)
            downs = _take_arcs(of_stations, station, DOWN, scratch, ups)
            _add_shortcuts(of_stations, scratch, ups, downs)
            for arc in range(ups + downs):
                other = stations.node[scratch.heads[arc]]
                if other != node:
                    tail, head = (node, other) if arc < ups else (other, node)
                    _lower(of_nodes.costs[_open(of_nodes, tail, head)], scratch.costs[arc])
        for way in range(2):
            counts[node, way] = _take_arcs(of_nodes, node, way, found, arcs)
            arcs += counts[node, way]
        node += 1
    return node, arcs


@inner
def _add_moves(
    network: Network, prices: Prices, stations: Stations, station: int, front: Front
) -> None:
    for move in range(stations.move_start[station], stations.move_start[station + 1]):
        turn = stations.move_turn[move]
        onto = network.turn_to[turn]
        minutes, km = (
            network.delay_min[network.turn_delay[turn]] + network.edge_min[onto],
            network.edge_km[onto],
        )
        per_km = prices.per_km[network.edge_kind[onto]]
        per_turn = prices.per_turn[network.turn_kind[turn] & Turn.COUNTED.value]
        costs = front.costs[_open(front, stations.move_tail[move], stations.of_edge[onto])]
        for lane in range(len(costs)):
            cost = minutes * prices.per_minute[0, lane] + km * per_km[lane] + per_turn[lane]
            costs[lane] = min(costs[lane], cost)


@inner
def _add_shortcuts(front: Front, arcs: Arcs, ups: int, downs: int) -> None:
    for down in range(ups, ups + downs):
        for up in range(ups):
            if arcs.heads[down] != arcs.heads[up]:
                costs = front.costs[_open(front, arcs.heads[down], arcs.heads[up])]
                for lane in range(len(costs)):
                    costs[lane] = min(costs[lane], arcs.costs[down, lane] + arcs.costs[up, lane])


@inner
def _open(front: Front, tail: int, head: int) -> tuple[int, int]:
    """Where the front keeps that arc, which is added if it is new."""
    row, column = front.depth[tail], front.depth[head]
    if not front.has_arc[row, column]:
        front.has_arc[row, column] = True
        for lane in range(front.costs.shape[2]):
            front.costs[row, column, lane] = np.inf
        depth, way = (row, UP) if tail < head else (column, DOWN)
        front.heads[depth, way, front.counts[depth, way]] = max(tail, head)
        front.counts[depth, way] += 1
    return row, column


@inner
def _take_arcs(front: Front, lowest: int, way: int, into: Arcs, first: int) -> int:
    """Move the arcs of the front's lowest member out of it. Returns how many."""
    depth = front.depth[lowest]
    count: int = front.counts[depth, way]
    for position in range(count):
        head = into.heads[first + position] = front.heads[depth, way, position]
        row, column = (depth, front.depth[head]) if way == UP else (front.depth[head], depth)
        front.has_arc[row, column] = False
        for lane in range(into.costs.shape[1]):
            into.costs[first + position, lane] = front.costs[row, column, lane]
    front.counts[depth, way] = 0
    return count


@inner
def _lower(costs: Floats, others: Floats) -> None:
    for lane in range(len(costs)):
        costs[lane] = min(costs[lane], others[lane])

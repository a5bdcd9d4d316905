"""The one search: A* over edges and turns. With a mix of zeros it is Dijkstra's.

A large search spends most of its time waiting for memory. So it settles edges in batches, and
takes each step for a whole batch, which lets the processor fetch for many edges at once.
"""

import numpy as np

from engine.kernels import heap
from engine.kernels.bounds import aim_at, bound_at, fetch_arcs, fetch_node
from engine.kernels.costs import edge_cost, turn_cost
from engine.kernels.layout import (
    SETS_OFF,
    Bounds,
    Goal,
    Hierarchy,
    Labels,
    Leg,
    Limits,
    Mix,
    Prices,
    Records,
    Starts,
)
from maps.arrays import Floats, Ints
from maps.graph import Network
from maps.jit import fetch, inner, kernel

# Batches grow once a search spreads out, and stay so small that few edges are settled too soon.
_BATCH_SHARE = 128
_HASTE_STEP = 1.05
_MOST_LABELS = 2**31


@kernel
def search(
    network: Network,
    prices: Prices,
    limits: Limits,
    starts: Starts,
    goal: Goal,
    hierarchy: Hierarchy,
    mix: Mix,
    bounds: Bounds,
    labels: Labels,
    patience: int,
    end_costs: Floats,
    end_links: Ints,
) -> int:
    """Fill in the cost to each end, and its last [parent, turn]. Returns the edges settled.

    It is exact until it has settled `patience` edges. From then on it trusts the bounds ever more,
    and so finishes soon, by a way that may not be the very cheapest.
    """
    for end, edge in enumerate(goal.edges):
        whole = edge_cost(network, prices, limits, edge)
        end_costs[end] = goal.shares[end] * whole if whole < np.inf else 0.0
    aim_at(hierarchy, mix, bounds, goal.nodes, end_costs)
    for end, edge in enumerate(goal.edges):
        labels.edge_end[edge], end_costs[end] = end + 1, np.inf

    _forget_labels(labels)
    moves = _set_off(starts, labels)
    size = settled = 0
    enough, haste, next_hurry = np.inf, 1.0, patience
    while True:
        _look_ahead(network, prices, limits, hierarchy, bounds, labels, moves)
        for position in range(moves):
            move = labels.moves[position]
            if labels.edge_end[move["onto"]] and _arrives(
                goal, labels, position, end_costs, end_links
            ):
                enough = _cost_that_settles(goal, end_costs)
            cost = move["before"] + (1 - move["share"]) * move["whole"]
            if not cost < np.inf:
                continue
            reached = labels.edge_label[move["onto"]] - labels.counter[0]
            if reached < 0:
                reached = _new_label(labels, move["onto"])
                labels.records[reached]["bound"] = bound_at(hierarchy, mix, bounds, move["rank"])
            elif haste > 1 and labels.records[reached]["position"] < 0:
                continue
            label = labels.records[reached]
            if cost < label["cost"] and cost + label["bound"] < enough:
                label["cost"], label["parent"], label["turn"] = cost, move["parent"], move["turn"]
                if label["position"] < 0:  # it may have been settled too soon, and now returns
                    label["position"], size = size, size + 1
                heap.lift(labels, label["position"], reached, cost + haste * label["bound"])

        if settled >= next_hurry:
            haste, next_hurry = haste * _HASTE_STEP, next_hurry + patience // 2
            heap.rekey(labels, size, haste)
        batch, most = 0, min(1 + max(settled - size, 0) // _BATCH_SHARE, len(labels.batch))
        while batch < most and size > 0 and labels.heap_keys[0] < enough:
            size -= 1
            labels.batch[batch] = heap.take_first(labels, size)
            batch += 1
        if not batch:
            break
        settled += batch
        moves = _turn_off(network, prices, limits, (starts.zone, goal.zone), labels, batch)

    for edge in goal.edges:
        labels.edge_end[edge] = 0
    return settled


@kernel
def trace(records: Records, edge: int, parent: int, turn: int, room: Leg) -> tuple[int, int]:
    """Fill the last places of `room` with whole edges. Returns the first place, and the start."""
    first = len(room.edges)
    while True:
        first -= 1
        room.edges[first], room.turns[first] = edge, turn
        room.spans[first, 0], room.spans[first, 1] = 0, 1
        if parent < 0:
            return first, -1 - parent
        label = records[parent]
        edge, turn, parent = label["edge"], label["turn"], label["parent"]


@inner
def _forget_labels(labels: Labels) -> None:
    if labels.counter[1] + len(labels.edge_label) >= _MOST_LABELS:
        for edge in range(len(labels.edge_label)):
            labels.edge_label[edge] = 0
        labels.counter[1] = 1
    labels.counter[0] = labels.counter[1]


@inner
def _set_off(starts: Starts, labels: Labels) -> int:
    """List the moves onto the starts. Returns how many."""
    for start, edge in enumerate(starts.edges):
        move = labels.moves[start]
        move["parent"], move["turn"], move["onto"] = -1 - start, SETS_OFF, edge
        move["before"], move["share"] = starts.costs[start], starts.shares[start]
    return len(starts.edges)


@inner
def _turn_off(
    network: Network,
    prices: Prices,
    limits: Limits,
    zones: tuple[int, int],
    labels: Labels,
    batch: int,
) -> int:
    """List the moves out of the batch's edges. Returns how many."""
    for position in range(batch):
        fetch(network.turn_start, labels.records[labels.batch[position]]["edge"])
    moves = 0
    for position in range(batch):
        edge = labels.records[labels.batch[position]]["edge"]
        for turn in range(network.turn_start[edge], network.turn_start[edge + 1]):
            fetch(network.turn_to, turn)
            labels.moves[moves]["parent"], labels.moves[moves]["turn"] = (
                labels.batch[position],
                turn,
            )
            moves += 1
    for position in range(moves):
        move = labels.moves[position]
        label = labels.records[move["parent"]]
        move["onto"], move["share"] = network.turn_to[move["turn"]], 0
        turning = turn_cost(network, prices, limits, zones, label["edge"], move["turn"])
        move["before"] = label["cost"] + turning
    return moves


@inner
def _look_ahead(
    network: Network,
    prices: Prices,
    limits: Limits,
    hierarchy: Hierarchy,
    bounds: Bounds,
    labels: Labels,
    moves: int,
) -> None:
    """Price the edge that each move is onto, and send for what its label and bound will need."""
    for position in range(moves):
        move = labels.moves[position]
        move["whole"] = edge_cost(network, prices, limits, move["onto"])
        move["rank"] = hierarchy.node_rank[network.edge_head[move["onto"]]]
        fetch(labels.edge_label, move["onto"])
        fetch(labels.edge_end, move["onto"])
    for position in range(moves):
        fetch_node(hierarchy, bounds, labels.moves[position]["rank"])
    for position in range(moves):
        move = labels.moves[position]
        fetch_arcs(hierarchy, move["rank"])
        fetch(labels.records, labels.edge_label[move["onto"]] - labels.counter[0])


@inner
def _arrives(goal: Goal, labels: Labels, position: int, end_costs: Floats, end_links: Ints) -> bool:
    """Whether this move onto an end's edge is the cheapest way there so far. If so, note it."""
    move = labels.moves[position]
    end = labels.edge_end[move["onto"]] - 1
    ahead = goal.shares[end] - move["share"]
    if ahead < 0 or not move["before"] + ahead * move["whole"] < end_costs[end]:
        return False
    end_costs[end] = move["before"] + ahead * move["whole"]
    end_links[end, 0], end_links[end, 1] = move["parent"], move["turn"]
    return True


@inner
def _cost_that_settles(goal: Goal, end_costs: Floats) -> float:
    """Once the heap holds nothing cheaper than this, the search is done."""
    cheapest, awaited = np.inf, 0.0
    for end in range(len(end_costs)):
        cheapest = min(cheapest, end_costs[end])
        if goal.is_awaited[end]:
            awaited = max(awaited, end_costs[end])
    return max(cheapest, awaited)


@inner
def _new_label(labels: Labels, edge: int) -> int:
    labels.edge_label[edge] = labels.counter[1]
    number: int = labels.counter[1] - labels.counter[0]
    labels.counter[1] += 1
    label = labels.records[number]
    label["edge"], label["cost"], label["position"] = edge, np.inf, -1
    return number

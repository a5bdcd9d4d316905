"""Lower bounds on the cost from any node to the end of a leg, for any weights.

A mix of lanes (see mixing.py) gives each arc a cost that no road under it can beat. A node's
bound is the cheapest way up the hierarchy and down again at those costs, worked out on demand.
"""

import numpy as np

from engine.kernels.layout import DOWN, ROUNDED_DOWN, SCALES, UP, Bounds, Hierarchy, Mix
from maps.arrays import Floats, Ints
from maps.jit import fetch, inner, vectorized


@inner
def aim_at(hierarchy: Hierarchy, mix: Mix, bounds: Bounds, nodes: Ints, last_costs: Floats) -> None:
    """Forget the last search. The new one ends beyond these nodes, at these costs."""
    bounds.search[0] += 1
    count = 0
    for end in range(len(nodes)):
        rank = hierarchy.node_rank[nodes[end]]
        count = _stack_ancestors(hierarchy, bounds, rank, count)
        bounds.rank_bound[rank] = min(bounds.rank_bound[rank], last_costs[end] * ROUNDED_DOWN)
    _sort(bounds.stack, count)

    for position in range(count):
        _look_down(hierarchy, mix, bounds, bounds.stack[position])
    for position in range(count - 1, -1, -1):
        _look_up(hierarchy, mix, bounds, bounds.stack[position])


@inner
def bound_at(hierarchy: Hierarchy, mix: Mix, bounds: Bounds, rank: int) -> float:
    for position in range(_stack_ancestors(hierarchy, bounds, rank, 0) - 1, -1, -1):
        _look_up(hierarchy, mix, bounds, bounds.stack[position])
    return float(bounds.rank_bound[rank])


@inner
def fetch_node(hierarchy: Hierarchy, bounds: Bounds, rank: int) -> None:
    fetch(bounds.rank_search, rank)
    fetch(bounds.rank_bound, rank)
    fetch(hierarchy.parent, rank)
    fetch(hierarchy.arc_start, 2 * rank)


@inner
def fetch_arcs(hierarchy: Hierarchy, rank: int) -> None:
    fetch(hierarchy.arc_head, hierarchy.arc_start[2 * rank])
    fetch(hierarchy.low_ticks, hierarchy.arc_start[2 * rank])


@inner
def _stack_ancestors(hierarchy: Hierarchy, bounds: Bounds, rank: int, count: int) -> int:
    """The node and those above it, as far as they are new to this search. Returns the count."""
    while rank >= 0 and bounds.rank_search[rank] != bounds.search[0]:
        bounds.rank_search[rank], bounds.rank_bound[rank] = bounds.search[0], np.inf
        bounds.stack[count] = rank
        rank, count = hierarchy.parent[rank], count + 1
    return count


@inner
def _sort(stack: Ints, count: int) -> None:
    """By insertion, as all but a few are in order."""
    for position in range(1, count):
        while position > 0 and stack[position - 1] > stack[position]:
            stack[position - 1], stack[position] = stack[position], stack[position - 1]
            position -= 1


@inner
def _look_down(hierarchy: Hierarchy, mix: Mix, bounds: Bounds, rank: int) -> None:
    beyond, listed = bounds.rank_bound[rank], 2 * rank + DOWN
    for arc in range(hierarchy.arc_start[listed], hierarchy.arc_start[listed + 1]):
        above = hierarchy.arc_head[arc]
        bound = beyond + _arc_cost(hierarchy, mix, arc)
        bounds.rank_bound[above] = min(bounds.rank_bound[above], bound)


@inner
def _look_up(hierarchy: Hierarchy, mix: Mix, bounds: Bounds, rank: int) -> None:
    bound, listed = bounds.rank_bound[rank], 2 * rank + UP
    for arc in range(hierarchy.arc_start[listed], hierarchy.arc_start[listed + 1]):
        beyond = bounds.rank_bound[hierarchy.arc_head[arc]]
        if beyond < bound:
            bound = min(bound, beyond + _arc_cost(hierarchy, mix, arc))
    bounds.rank_bound[rank] = bound


@inner
def _arc_cost(hierarchy: Hierarchy, mix: Mix, arc: int) -> np.float32:
    if arc < len(hierarchy.low_ticks):
        return np.float32(np.float32(mix.per_tick) * np.float32(hierarchy.low_ticks[arc]))
    high = np.uint32(arc - len(hierarchy.low_ticks))
    if not len(mix.kept):
        return _mixed(hierarchy, mix, high)
    if mix.kept[high] == 0:
        mix.kept[high] = _mixed(hierarchy, mix, high)
    return np.float32(mix.kept[high])


@vectorized
def _mixed(hierarchy: Hierarchy, mix: Mix, high: np.uint32) -> np.float32:
    steps = np.float32(0)
    for lane in range(len(mix.lanes)):
        steps += mix.lanes[lane] * np.float32(hierarchy.high_steps[high, lane])
    return np.float32(steps * SCALES[hierarchy.high_scale[high]])

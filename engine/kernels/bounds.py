"""Lower bounds on the cost from any node to the end of a leg, for any weights.

Each lane k gives the exact distance d_k under its own weights B_k, turns aside. For weights w
and any mix m >= 0 with sum(m_k B_k) <= w, no route costs less than sum(m_k d_k).
"""

import numpy as np

from engine.kernels.layout import DOWN, LANES, UP, Distances, Hierarchy
from maps.arrays import Floats, Ints
from maps.jit import inner, kernel

# An arc's cost is stored as bits 12 to 27 of a float32 less this: 5 of exponent, 11 of mantissa.
# Packing rounds down, so bounds stay bounds.
PACKED_ZERO = 0x39000000
PACKED_SHIFT = 12
# The smallest packed cost stands for zero, so unpacking takes it off every arc.
_SMALLEST = np.float32(2.0**-13)
UNREACHABLE = 500_000.0
_ROOM_FOR_ROUNDING = 1 - 1e-5


@kernel
def aim_at(hierarchy: Hierarchy, known: Distances, ranks: Ints, last_costs: Floats) -> None:
    """Forget the last leg. The new one ends beyond these nodes, at these costs by lane."""
    known.counters[0] = known.counters[1]
    # Rows for the ends and all their ancestors, lowest rank first.
    count = 0
    cursors = known.stack[len(hierarchy.parent) :]
    for end in range(len(ranks)):
        cursors[end] = ranks[end]
    while True:
        node = -1
        for end in range(len(ranks)):
            if cursors[end] >= 0 and (node < 0 or cursors[end] < node):
                node = cursors[end]
        if node < 0:
            break
        row = _new_row(known, node)
        known.stack[count] = node
        count += 1
        for end in range(len(ranks)):
            if cursors[end] == node:
                cursors[end] = hierarchy.parent[node]
            if ranks[end] == node:
                for lane in range(LANES):
                    known.rows[row, lane] = min(known.rows[row, lane], last_costs[end, lane])

    for row in range(count):
        node = known.stack[row]
        for arc in range(hierarchy.arc_start[node], hierarchy.arc_start[node + 1]):
            above = known.node_row[hierarchy.arc_head[arc]] - known.counters[0]
            _relax(known.rows[above], hierarchy.arc_costs[DOWN, arc], known.rows[row])
    for row in range(count - 1, -1, -1):
        _look_up(hierarchy, known, known.stack[row], row)


@inner
def row_of(hierarchy: Hierarchy, known: Distances, node: int) -> int:
    """The row that holds the node's distances, worked out now if need be."""
    rank = hierarchy.node_rank[node]
    waiting, ancestor = 0, rank
    while ancestor >= 0 and known.node_row[ancestor] < known.counters[0]:
        known.stack[waiting] = ancestor
        waiting += 1
        ancestor = hierarchy.parent[ancestor]
    for position in range(waiting - 1, -1, -1):
        ancestor = known.stack[position]
        _look_up(hierarchy, known, ancestor, _new_row(known, ancestor))
    row: int = known.node_row[rank] - known.counters[0]
    return row


@inner
def bound_from(known: Distances, row: int, mix: Floats) -> float:
    if known.rows[row, 0] >= UNREACHABLE:
        return np.inf
    bound = np.float32(0)
    for lane in range(LANES):
        bound += mix[lane] * known.rows[row, lane]
    return float(bound)


@kernel
def fit_mix(
    hierarchy: Hierarchy,
    known: Distances,
    node: int,
    lanes: Floats,
    weights: Floats,
    table: Floats,
    mix: Floats,
) -> None:
    """The mix with the highest bound at the node, by the simplex method.

    `lanes` is [feature, lane]. Every step is feasible, so stopping early is safe too.
    """
    gains, limit = len(weights), LANES  # the table's last row and column
    owner = known.stack[len(hierarchy.parent) :]  # the lane of each column, then of each row
    distances = known.rows[row_of(hierarchy, known, node)]
    for lane in range(LANES):
        table[gains, lane] = -min(distances[lane], UNREACHABLE)
        owner[lane] = lane
        mix[lane] = 0
    for feature in range(gains):
        for lane in range(LANES):
            table[feature, lane] = lanes[feature, lane]
        table[feature, limit] = weights[feature]
        owner[LANES + feature] = -1

    for _ in range(3 * LANES):
        column, row, step = 0, -1, np.inf
        for lane in range(LANES):
            if table[gains, lane] < table[gains, column]:
                column = lane
        for feature in range(gains):
            if (
                table[feature, column] > 1e-9
                and table[feature, limit] < step * table[feature, column]
            ):
                row, step = feature, table[feature, limit] / table[feature, column]
        if table[gains, column] > -1e-6 or row < 0:
            break
        _pivot(table, row, column)
        owner[column], owner[LANES + row] = owner[LANES + row], owner[column]

    for feature in range(gains):
        if owner[LANES + feature] >= 0:
            mix[owner[LANES + feature]] = max(table[feature, limit], 0.0)
    _shrink_to_fit(mix, lanes, weights)


@inner
def _pivot(table: Floats, row: int, column: int) -> None:
    scale = 1 / table[row, column]
    table[row, column] = 1
    for position in range(LANES + 1):
        table[row, position] *= scale
    for other in range(len(table)):
        factor = table[other, column]
        if other != row and factor != 0:
            table[other, column] = 0
            for position in range(LANES + 1):
                table[other, position] -= factor * table[row, position]


@inner
def _shrink_to_fit(mix: Floats, lanes: Floats, weights: Floats) -> None:
    """Exactness must not hang on the simplex's rounding."""
    for feature in range(len(weights)):
        used = 0.0
        for lane in range(LANES):
            used += mix[lane] * lanes[feature, lane]
        for lane in range(LANES):
            if used > weights[feature] and lanes[feature, lane] > 0:
                mix[lane] *= weights[feature] / used
    for lane in range(LANES):
        mix[lane] *= _ROOM_FOR_ROUNDING


@inner
def _new_row(known: Distances, rank: int) -> int:
    known.node_row[rank] = known.counters[1]
    row: int = known.counters[1] - known.counters[0]
    known.counters[1] += 1
    for lane in range(LANES):
        known.rows[row, lane] = 2 * UNREACHABLE
    return row


@inner
def _look_up(hierarchy: Hierarchy, known: Distances, rank: int, row: int) -> None:
    for arc in range(hierarchy.arc_start[rank], hierarchy.arc_start[rank + 1]):
        above = known.node_row[hierarchy.arc_head[arc]] - known.counters[0]
        _relax(known.rows[row], hierarchy.arc_costs[UP, arc], known.rows[above])


@inner
def _relax(distances: Floats, packed: Ints, beyond: Floats) -> None:
    for lane in range(LANES):
        cost = np.uint32((packed[lane] << PACKED_SHIFT) + PACKED_ZERO).view(np.float32) - _SMALLEST
        distances[lane] = min(distances[lane], cost + beyond[lane])

"""Build the hierarchy for a map."""

from collections.abc import Iterator

import numpy as np

from engine.features import Vector
from engine.index.lanes import LANE_WEIGHTS, LANES_OF_A_LARGE_MAP
from engine.index.ordering import Tree, order_nodes
from engine.kernels.hierarchy import contract, count_above
from engine.kernels.layout import SCALES, TICKS_PER_MINUTE, Arcs, Front, Hierarchy, Prices, Stations
from engine.pricing import prices_for
from maps.arrays import Ints, starts_of
from maps.graph import Graph, Network
from maps.progress import Progress, part_of

# On a large map, only the arcs of nodes above so many others are priced in lanes.
_SMALL_MAP_NODES = 150_000
_HIGH_ABOVE = 100
# Above so many others, a node has one station and its turns cost the least of them. Such nodes
# are few, and have most of the shortcuts.
_SHARES_A_STATION = 1000
_ARCS_AT_A_TIME = 1 << 14


def build_hierarchy(graph: Graph, progress: Progress) -> Hierarchy:
    progress("Ordering junctions", 0.0)
    tree = order_nodes(graph)
    nodes = len(tree.size)
    is_large = nodes > _SMALL_MAP_NODES
    lanes = LANE_WEIGHTS[:, : LANES_OF_A_LARGE_MAP if is_large else None]
    is_high = tree.size > (_HIGH_ABOVE if is_large else 0)
    low_first = np.argsort(is_high, kind="stable")
    rank = np.full(nodes + 1, -1, np.int32)  # so that no parent stays no parent
    rank[low_first] = np.arange(nodes)

    counts = np.zeros((nodes, 2), np.int32)
    low_heads, high_heads, ticks, steps, scales = [], [], [], [], []
    worth = np.full(lanes.shape[1], 1e-9)
    arcs = priced_arcs(graph.network, tree, lanes, counts, part_of(progress, 0.6, 1))
    for some, (heads, costs) in arcs:
        high = is_high[some].repeat(counts[some].sum(axis=1))
        low_heads.append(rank[heads[~high]])
        high_heads.append(rank[heads[high]])
        # Casts round down, so bounds stay bounds.
        ticks.append((costs[~high, 0] * TICKS_PER_MINUTE).clip(max=2**16 - 1).astype(np.uint16))
        scale = SCALES[:-1].searchsorted(costs[high].max(axis=1, initial=0) / np.float32(255))
        scales.append(scale.astype(np.uint8))
        steps.append((costs[high] / SCALES[scale, None]).clip(max=255).astype(np.uint8))
        worth += SCALES[scale] @ steps[-1]

    return Hierarchy(
        node_rank=rank[tree.node_rank],
        parent=rank[tree.parent[low_first]],
        arc_start=starts_of(counts[low_first].ravel()).astype(np.uint32),
        arc_head=np.concatenate(low_heads + high_heads).view(np.uint32),
        low_ticks=np.concatenate(ticks),
        high_steps=np.concatenate(steps),
        high_scale=np.concatenate(scales),
        lane_worth=worth / worth.max(),
    )


def priced_arcs(
    network: Network, tree: Tree, lanes: Vector, counts: Ints, progress: Progress
) -> Iterator[tuple[slice, Arcs]]:
    """The arcs of a few nodes at a time. It fills in their `counts`."""
    stations = _stations(network, tree)
    per_node = np.diff(stations.node_start)
    node_depth, depth_below = np.empty_like(tree.parent), np.empty_like(tree.parent)
    count_above(tree.parent, np.ones_like(per_node), node_depth)
    count_above(tree.parent, per_node, depth_below)
    numbers = np.arange(len(stations.node), dtype=np.int32)
    station_depth = (depth_below + stations.node_start[1:] - 1)[stations.node] - numbers

    width = lanes.shape[1]
    fronts = _front(station_depth, width), _front(node_depth, width)
    scratch = _room(2 * len(fronts[0].heads), width)
    found = _room(_ARCS_AT_A_TIME + 2 * node_depth.max(), width)
    prices = Prices(*(table.astype(np.float32, order="C") for table in prices_for(lanes)))
    done = 0
    while done < len(counts):
        progress("Adding shortcuts", done / len(counts))
        upto, arcs = contract(network, prices, stations, fronts, done, scratch, found, counts)
        yield slice(done, upto), Arcs(found.heads[:arcs], found.costs[:arcs])
        done = upto


def _stations(network: Network, tree: Tree) -> Stations:
    heads = tree.node_rank[network.edge_head]
    by_head = np.argsort(heads, kind="stable")
    ordered = heads[by_head]
    is_new = (np.diff(ordered, prepend=-1) > 0) | (tree.size <= _SHARES_A_STATION)[ordered]
    of_edge, node = np.empty_like(heads), ordered[is_new]
    of_edge[by_head] = is_new.cumsum() - 1

    tails = of_edge.repeat(np.diff(network.turn_start))
    lower = of_edge[network.turn_to]
    lower = np.where(tails == lower, np.int32(len(node)), np.minimum(tails, lower))
    turns = np.argsort(lower, kind="stable").astype(np.int32)
    return Stations(
        of_edge=of_edge,
        node=node,
        node_start=starts_of(np.bincount(node, minlength=len(tree.size))).astype(np.int32),
        move_start=starts_of(np.bincount(lower, minlength=len(node))),
        move_tail=tails[turns],
        move_turn=turns,
    )


def _front(depth: Ints, lanes: int) -> Front:
    height = int(depth.max()) + 1
    return Front(
        depth=depth,
        costs=np.empty((height, height, lanes), np.float32),
        has_arc=np.zeros((height, height), bool),
        heads=np.empty((height, 2, height), np.int32),
        counts=np.zeros((height, 2), np.int32),
    )


def _room(arcs: int, lanes: int) -> Arcs:
    return Arcs(np.empty(arcs, np.int32), np.empty((arcs, lanes), np.float32))

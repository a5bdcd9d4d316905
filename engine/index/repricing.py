"""Price a built hierarchy's high arcs for one set of weights, which bounds better than any mix.

As a program it takes a map's folder, reads the weights as a line and writes the costs as float32.
"""

import os
import sys
import threading
from pathlib import Path

import numpy as np

from engine.features import Vector
from engine.index.building import priced_arcs
from engine.index.ordering import tree_of
from engine.index.store import stored_hierarchy
from engine.kernels.layout import DOWN, ROUNDED_DOWN, UP, Hierarchy
from maps.arrays import Floats, Ints
from maps.graph import Graph, Network
from maps.progress import silently
from maps.road_map import GRAPH


def high_arc_costs(network: Network, hierarchy: Hierarchy, weights: Vector) -> Floats:
    # Contraction needs each subtree unbroken, which the stored ranks are not.
    below = np.flatnonzero(hierarchy.parent >= 0)
    ranks = np.arange(len(hierarchy.parent), dtype=np.int32)
    tree = tree_of(ranks, below, hierarchy.parent[below])
    stored_rank = np.argsort(tree.node_rank)
    tree = tree._replace(node_rank=tree.node_rank[hierarchy.node_rank])

    first_high = len(hierarchy.low_ticks)
    counts, keys, costs = np.zeros((len(ranks), 2), np.int32), [], []
    for some, arcs in priced_arcs(network, tree, weights[:, None], counts, silently):
        lists: Ints = np.add(2 * stored_rank[some, None], (UP, DOWN)).repeat(counts[some].ravel())
        is_high = hierarchy.arc_start[lists] >= first_high
        keys.append((lists << 32 | stored_rank[arcs.heads])[is_high])
        costs.append(arcs.costs[is_high, 0] * np.float32(ROUNDED_DOWN))

    high_starts = hierarchy.arc_start.clip(first_high).astype(np.int64)
    lists = np.arange(2 * len(ranks)).repeat(np.diff(high_starts))
    stored_order = np.argsort(lists << 32 | hierarchy.arc_head[first_high:])
    found = np.empty(len(stored_order), np.float32)
    found[stored_order] = np.concatenate(costs)[np.argsort(np.concatenate(keys))]
    return found


def _stop_with_the_caller() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _main() -> None:
    folder, weights = Path(sys.argv[1]), np.array(sys.stdin.readline().split(), np.float64)
    threading.Thread(target=_stop_with_the_caller, daemon=True).start()
    os.nice(10)
    costs = high_arc_costs(Graph.load(folder / GRAPH).network, stored_hierarchy(folder), weights)
    sys.stdout.buffer.write(costs.tobytes())


if __name__ == "__main__":
    _main()

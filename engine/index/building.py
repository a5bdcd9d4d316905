"""Build the hierarchy for a map."""

import numpy as np
import pymetis
from scipy.sparse import csr_array, tril

from engine.index.lanes import LANE_WEIGHTS
from engine.kernels.bounds import PACKED_SHIFT, PACKED_ZERO
from engine.kernels.hierarchy import add_arcs, price_arcs
from engine.kernels.layout import LANES, Hierarchy, Prices
from engine.pricing import prices_for
from maps.arrays import Floats, Ints, starts_of
from maps.graph import Graph
from maps.progress import Progress

_ARCS_AT_A_TIME = 1 << 18


def build_hierarchy(graph: Graph, progress: Progress) -> Hierarchy:
    network = graph.network
    tails, heads = graph.roads.side_tail[network.edge_side], network.edge_head
    nodes = len(graph.roads.node_start) - 1
    progress("Ordering junctions", 0.0)
    ranks = _nested_dissection(_neighbours(nodes, tails, heads))
    tails, heads = ranks[tails], ranks[heads]

    progress("Adding shortcuts", 0.5)
    lower = csr_array(tril(_neighbours(nodes, tails, heads)))
    lower_start, lower_nodes = lower.indptr.astype(np.int32), lower.indices.astype(np.int32)
    parent, last_head = np.full((2, nodes), -1, np.int32)
    counts = np.zeros(nodes, np.int32)
    add_arcs(lower_start, lower_nodes, parent, last_head, counts, np.empty(0, np.int32))
    arc_start = starts_of(counts).astype(np.int32)
    arc_head = np.empty(arc_start[-1], np.int32)
    add_arcs(lower_start, lower_nodes, parent, last_head, arc_start.copy(), arc_head)

    progress("Pricing shortcuts", 0.6)
    costs = np.full((2, len(arc_head), LANES), np.inf, np.float32)
    prices = Prices(*(table.astype(np.float32) for table in prices_for(LANE_WEIGHTS)))
    price_arcs(network, tails, heads, arc_start, arc_head, prices, costs)
    return Hierarchy(ranks, parent, arc_start, arc_head, _packed(costs))


def _neighbours(nodes: int, tails: Ints, heads: Ints) -> "csr_array[np.bool_]":
    apart = tails != heads
    links = csr_array((apart[apart], (tails[apart], heads[apart])), shape=(nodes, nodes))
    return csr_array(links + links.T)


def _nested_dissection(neighbours: "csr_array[np.bool_]") -> Ints:
    """Each node's rank: highest for the few nodes that cut the map in two, and so on down."""
    if not neighbours.nnz:
        return np.arange(neighbours.shape[0], dtype=np.int32)
    adjacency = pymetis.CSRAdjacency(
        neighbours.indptr.astype(np.int64), neighbours.indices.astype(np.int64)
    )
    _, ranks = pymetis.nested_dissection(adjacency)
    return np.array(ranks, np.int32)


def _packed(costs: Floats) -> Ints:
    bits = costs.view(np.uint32).reshape(-1, LANES)
    packed = np.empty(bits.shape, np.uint16)
    for start in range(0, len(bits), _ARCS_AT_A_TIME):
        some = slice(start, start + _ARCS_AT_A_TIME)
        above_zero = np.maximum(bits[some], PACKED_ZERO) - PACKED_ZERO
        packed[some] = np.minimum(above_zero >> PACKED_SHIFT, 2**16 - 1)
    return packed.reshape(costs.shape)

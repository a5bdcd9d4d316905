"""The order in which a map's nodes are contracted."""

from typing import NamedTuple

import numpy as np
import pymetis
from scipy.sparse import csr_array, tril

from engine.kernels.hierarchy import grow_tree
from maps.arrays import Ints
from maps.graph import Graph


class Tree(NamedTuple):
    """The elimination tree. In rank order each subtree is unbroken, and ends with its top."""

    node_rank: Ints
    parent: Ints  # these two by rank
    size: Ints  # of the subtree


def order_nodes(graph: Graph) -> Tree:
    tails, heads = graph.roads.side_tail[graph.network.edge_side], graph.network.edge_head
    nodes = len(graph.roads.node_start) - 1
    return tree_of(_nested_dissection(_neighbours(nodes, tails, heads)), tails, heads)


def tree_of(order: Ints, tails: Ints, heads: Ints) -> Tree:
    """For nodes with these places in the order, and these links between them."""
    nodes = len(order)
    lower = csr_array(tril(_neighbours(nodes, order[tails], order[heads])))
    parent, size, rank = (np.empty(nodes, np.int32) for _ in range(3))
    grow_tree(lower.indptr.astype(np.int32), lower.indices.astype(np.int32), parent, size, rank)
    by_rank = np.argsort(rank)
    return Tree(rank[order], np.where(parent < 0, parent, rank[parent])[by_rank], size[by_rank])


def _neighbours(nodes: int, tails: Ints, heads: Ints) -> csr_array[np.bool_]:
    apart = tails != heads
    links = csr_array((apart[apart], (tails[apart], heads[apart])), shape=(nodes, nodes))
    return csr_array(links + links.T)


def _nested_dissection(neighbours: csr_array[np.bool_]) -> Ints:
    """Each node's place: last for the few nodes that cut the map in two, and so on down."""
    if not neighbours.nnz:
        return np.arange(neighbours.shape[0], dtype=np.int32)
    adjacency = pymetis.CSRAdjacency(
        neighbours.indptr.astype(np.int64), neighbours.indices.astype(np.int64)
    )
    # The best of three cuts, even if lopsided, leaves a tenth fewer shortcuts than the defaults.
    options = pymetis.Options(nseps=3, ufactor=500)
    _, places = pymetis.nested_dissection(adjacency, options=options)
    return np.array(places, np.int32)

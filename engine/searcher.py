"""Run searches on one map, and hold the memory that they work in."""

import threading
from typing import NamedTuple

import numpy as np

from engine.features import Vector
from engine.index.lanes import LANE_WEIGHTS
from engine.kernels.bounds import aim_at, fit_mix
from engine.kernels.layout import LANES, Distances, Ends, Hierarchy, Labels, Limits
from engine.kernels.search import search, trace
from engine.pricing import FOLDING, prices_for
from engine.waypoints import Spots
from maps.arrays import Ints
from maps.graph import Graph

_LANE_PRICES = prices_for(LANE_WEIGHTS)
_FOLDED_LANES = FOLDING @ LANE_WEIGHTS
_SPARE_STACK = 1024


class Arrival(NamedTuple):
    """The best way to one end of a leg."""

    cost: float
    end: int  # positions among the leg's ends and starts
    start: int
    edges: Ints
    turns: Ints  # onto each edge


class Searcher:
    def __init__(self, graph: Graph, hierarchy: Hierarchy) -> None:
        self.graph = graph
        self.uses_bounds = True  # without them the search is Dijkstra's; costs are the same
        self.settled = 0  # edges, over all searches
        self.no_marks = np.zeros(len(graph.network.segment_zone), np.uint8)
        self._hierarchy = hierarchy
        self._lock = threading.Lock()
        self._aimed_at: Spots | None = None
        # Most of this is never touched, and so never takes up memory.
        nodes, edges = len(hierarchy.parent), len(graph.network.edge_side)
        self._known = Distances(
            node_row=np.zeros(nodes, np.int64),
            rows=np.empty((nodes, LANES), np.float32),
            counters=np.ones(2, np.int64),
            stack=np.empty(nodes + _SPARE_STACK, np.int32),
        )
        self._labels = Labels(
            edge_label=np.zeros(edges, np.int64),
            edge_end=np.zeros(edges, np.int16),
            counter=np.ones(1, np.int64),
            edge=np.empty(edges, np.int32),
            cost=np.empty(edges),
            bound=np.empty(edges),
            parent=np.empty(edges, np.int32),
            turn=np.empty(edges, np.int32),
            heap_position=np.empty(edges, np.int32),
            heap_keys=np.empty(edges),
            heap_labels=np.empty(edges, np.int32),
        )
        self._path = np.empty((edges + 1, 2), np.int32)
        self._table = np.zeros((len(FOLDING) + 1, LANES + 1))

    def arrivals(self, weights: Vector, limits: Limits, ends: Ends, spots: Spots) -> list[Arrival]:
        """The best way to each end that was reached, cheapest first. `spots` are those ends."""
        if not len(ends.start_edges) or not len(ends.end_edges):
            return []
        network = self.graph.network
        costs = np.empty(len(ends.end_edges))
        links = np.empty((len(costs), 2), np.int64)
        mix = np.zeros(LANES, np.float32)
        with self._lock:
            hierarchy, known = self._hierarchy, self._known
            self._aim_at(spots)
            if self.uses_bounds:
                node = int(network.edge_head[ends.start_edges[0]])
                fit_mix(hierarchy, known, node, _FOLDED_LANES, FOLDING @ weights, self._table, mix)
            self.settled += search(
                network, prices_for(weights), limits, ends,
                hierarchy, known, mix, self._labels, costs, links,
            )  # fmt: skip
            reached = sorted(
                (cost, end) for end, cost in enumerate(costs.tolist()) if cost < np.inf
            )
            if not ends.end_is_awaited.any():
                reached = reached[:1]
            return [self._arrival(cost, end, ends, links) for cost, end in reached]

    def _aim_at(self, spots: Spots) -> None:
        """All searches to the same spots share their distances."""
        if spots is self._aimed_at:
            return
        network, edges = self.graph.network, spots.edges
        costs = (
            network.edge_min[edges, None] * _LANE_PRICES.per_minute
            + network.edge_km[edges, None] * _LANE_PRICES.per_km[network.edge_kind[edges]]
        ) * spots.shares[:, None]
        ranks = self._hierarchy.node_rank[self.graph.roads.side_tail[network.edge_side[edges]]]
        aim_at(self._hierarchy, self._known, ranks, costs)
        self._aimed_at = spots

    def _arrival(self, cost: float, end: int, ends: Ends, links: Ints) -> Arrival:
        parent, turn = links[end].tolist()
        length, start = trace(self._labels, int(ends.end_edges[end]), parent, turn, self._path)
        edges, turns = self._path[length - 1 :: -1].T.copy()
        return Arrival(cost, end, start, edges, turns)

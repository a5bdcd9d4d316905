"""Run searches on one map, and hold the memory that they work in."""

import threading
from typing import NamedTuple

import numpy as np

from engine.features import Vector
from engine.index.lanes import LANE_WEIGHTS, LANES
from engine.kernels.layout import (
    LABEL,
    MOVE,
    ROUNDED_DOWN,
    TICKS_PER_MINUTE,
    Bounds,
    Ends,
    Hierarchy,
    Labels,
    Limits,
)
from engine.kernels.mixing import fit_mix
from engine.kernels.search import search, trace
from engine.pricing import FOLDING, prices_for
from maps.arrays import Ints
from maps.graph import Graph

ENDLESS_PATIENCE = 2**62
_FOLDED_LANES = FOLDING @ LANE_WEIGHTS
_LARGEST_BATCH = 48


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
        self._hierarchy = hierarchy
        self._lock = threading.Lock()
        # Most of this is never touched, and so never takes up memory.
        nodes, edges = len(hierarchy.parent), len(graph.network.edge_side)
        self._bounds = Bounds(
            mix=np.zeros(LANES, np.float32),
            per_tick=np.zeros(1, np.float32),
            rank_bound=np.empty(nodes, np.float32),
            rank_search=np.zeros(nodes, np.int32),
            search=np.zeros(1, np.int32),
            stack=np.empty(nodes, np.int32),
        )
        self._labels = Labels(
            edge_label=np.zeros(edges, np.int64),
            edge_end=np.zeros(edges, np.int16),
            counter=np.ones(2, np.int64),
            records=np.empty(edges, LABEL),
            heap_keys=np.empty(edges),
            heap_labels=np.empty(edges, np.int32),
            batch=np.empty(_LARGEST_BATCH, np.int32),
            moves=np.empty(len(graph.network.turn_to) + 2 * edges, MOVE),
        )
        self._path = np.empty((edges + 1, 2), np.int32)
        self._table = np.zeros((len(FOLDING) + 1, LANES + 1))
        self._owner = np.zeros(len(FOLDING) + LANES, np.int64)

    def arrivals(self, weights: Vector, limits: Limits, ends: Ends, patience: int) -> list[Arrival]:
        """The best way to each end that was reached, cheapest first."""
        if not len(ends.start_edges) or not len(ends.end_edges):
            return []
        costs = np.empty(len(ends.end_edges))
        links = np.empty((len(costs), 2), np.int64)
        with self._lock:
            self._bound_under(weights if self.uses_bounds else 0 * weights)
            self.settled += search(
                self.graph.network, prices_for(weights), limits, ends,
                self._hierarchy, self._bounds, self._labels, patience, costs, links,
            )  # fmt: skip
            reached = sorted(
                (cost, end) for end, cost in enumerate(costs.tolist()) if cost < np.inf
            )
            if not ends.end_is_awaited.any():
                reached = reached[:1]
            return [Arrival(cost, end, *self._way_to(end, ends, links)) for cost, end in reached]

    def _bound_under(self, weights: Vector) -> None:
        worth, bounds = self._hierarchy.lane_worth, self._bounds
        fit_mix(_FOLDED_LANES, worth, FOLDING @ weights, self._table, self._owner, bounds.mix)
        bounds.per_tick[0] = weights[0] * (ROUNDED_DOWN / TICKS_PER_MINUTE)

    def _way_to(self, end: int, ends: Ends, links: Ints) -> tuple[int, Ints, Ints]:
        parent, turn = links[end].tolist()
        edge = int(ends.end_edges[end])
        length, start = trace(self._labels.records, edge, parent, turn, self._path)
        edges, turns = self._path[length - 1 :: -1].T.copy()
        return start, edges, turns

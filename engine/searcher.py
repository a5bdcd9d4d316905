"""Run searches on one map, and hold the memory that they work in."""

import threading
from math import inf
from typing import NamedTuple

import numpy as np

from engine.kernels.layout import LABEL, MOVE, Bounds, Goal, Hierarchy, Labels, Leg, Limits, Starts
from engine.kernels.search import search, trace
from engine.tariffs import NO_MIX, Tariff, Tariffs
from maps.arrays import Ints
from maps.road_map import RoadMap

ENDLESS_PATIENCE = 2**62
_LARGEST_BATCH = 48


class Arrival(NamedTuple):
    """The best way to one end of a leg."""

    cost: float
    start: int  # a position among the starts
    leg: Leg


class Searcher:
    def __init__(self, road_map: RoadMap, hierarchy: Hierarchy) -> None:
        self.graph = graph = road_map.graph
        self.tariffs = Tariffs(hierarchy, road_map.folder)
        self.uses_bounds = True  # without them the search is Dijkstra's; costs are the same
        self.settled = 0  # edges, over all searches
        self._hierarchy = hierarchy
        self._lock = threading.Lock()
        # Most of this is never touched, and so never takes up memory.
        nodes, edges = len(hierarchy.parent), len(graph.network.edge_side)
        self._bounds = Bounds(
            rank_bound=np.empty(nodes, np.float32),
            rank_search=np.zeros(nodes, np.int32),
            search=np.zeros(1, np.int32),
            stack=np.empty(nodes, np.int32),
        )
        self._labels = Labels(
            edge_label=np.zeros(edges, np.int32),
            edge_end=np.zeros(edges, np.int16),
            counter=np.ones(2, np.int64),
            records=np.empty(edges, LABEL),
            heap_keys=np.empty(edges),
            heap_labels=np.empty(edges, np.int32),
            batch=np.empty(_LARGEST_BATCH, np.int32),
            moves=np.empty(len(graph.network.turn_to) + 2 * edges, MOVE),
        )
        turns = np.empty(edges + 1, np.int32)
        self._room = Leg(np.empty_like(turns), turns, np.empty((edges + 1, 2)))

    def arrivals(
        self, tariff: Tariff, limits: Limits, starts: Starts, goal: Goal, patience: int
    ) -> list[Arrival]:
        """The best way to each end that was reached, cheapest first; or if none is awaited, one."""
        if not len(starts.edges) or not len(goal.edges):
            return []
        costs, links = np.empty(len(goal.edges)), np.empty((len(goal.edges), 2), np.int64)
        exact_mix = tariff.exact_mix if patience == ENDLESS_PATIENCE else None
        mix = (exact_mix or tariff.mix) if self.uses_bounds else NO_MIX
        with self._lock:
            settled = search(
                self.graph.network, tariff.prices, limits, starts, goal,
                self._hierarchy, mix, self._bounds, self._labels, patience, costs, links,
            )  # fmt: skip
            self.settled += settled
            tariff.settled += settled
            reached = sorted([(cost, end) for end, cost in enumerate(costs.tolist()) if cost < inf])
            if True not in goal.is_awaited.tolist():
                del reached[1:]
            return [Arrival(cost, *self._way_to(end, starts, goal, links)) for cost, end in reached]

    def _way_to(self, end: int, starts: Starts, goal: Goal, links: Ints) -> tuple[int, Leg]:
        parent, turn = links.item(end, 0), links.item(end, 1)
        first, start = trace(self._labels.records, goal.edges.item(end), parent, turn, self._room)
        leg = Leg._make([array[first:].copy() for array in self._room])
        leg.spans[0, 0], leg.spans[-1, 1] = starts.shares.item(start), goal.shares.item(end)
        return start, leg

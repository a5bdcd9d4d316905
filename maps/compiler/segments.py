"""Cut the ways that cars may use into segments."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from maps.arrays import Bools, Floats, Ints, in_blocks, spread, starts_of
from maps.errors import BadFile
from maps.geometry import distances_m
from maps.manifest import Report
from maps.osm.extract import Extract
from maps.rules.access import Access
from maps.rules.nodes import NodeRule, read_node
from maps.rules.ways import NOT_A_ROAD, Passage, WayRule, judge_way


class Lines(NamedTuple):
    """Some segments, laid end to end."""

    points: Floats
    starts: Ints
    mileage: Floats  # metres up to each point


class Segments:
    """Arrays are by segment, unless named for sides, nodes or points."""

    def __init__(self, extract: Extract, report: Report) -> None:
        self.extract = extract
        self._way_rules, way_rule = _judge_ways(extract, report)
        self._node_rules, self._node_rule = _read_nodes(extract)
        ways = _in_spatial_order(extract, np.flatnonzero(way_rule >= 0))
        way, nodes, is_first, is_last = _unbroken_runs(extract, ways, report)
        if not len(nodes):
            raise BadFile("There are no roads for cars in that map data.")

        splits_road = np.array([rule.splits_road for rule in self._node_rules])[self._node_rule]
        is_cut = is_first | is_last | (np.bincount(nodes) > 1)[nodes] | splits_road[nodes]
        starts, ends = np.flatnonzero(is_cut & ~is_last), np.flatnonzero(is_cut & ~is_first)
        self.way: Ints = way[starts]  # a way's segments are together, and in its order
        self._rule = way_rule[self.way]
        self.point_start = starts_of(ends - starts + 1).astype(np.int32)
        # A node of the extract. Where a way is cut, it ends one segment and starts the next.
        self.point_source: Ints = nodes.repeat(1 + (is_cut & ~is_first & ~is_last))
        self.node_source, self.side_tail = _renumbered(
            np.column_stack([nodes[starts], nodes[ends]]).ravel()
        )
        self.side_head = self.side_tail.reshape(-1, 2)[:, ::-1].ravel()
        self.node_sides = np.argsort(self.side_tail, kind="stable").astype(np.int32)
        self.node_degree = np.bincount(self.side_tail).astype(np.int32)
        self.node_start = starts_of(self.node_degree).astype(np.int32)
        self.node_points = extract.node_points[self.node_source]

        self.metres: Floats = in_blocks(len(self), self._lengths)
        self.side_open: Bools = self.of_side(lambda side: side.access < Access.CLOSED, bool)

    def __len__(self) -> int:
        return len(self.way)

    @cached_property
    def one_way(self) -> Bools:
        return self.side_open[0::2] ^ self.side_open[1::2]

    def lines(self, chosen: Ints) -> Lines:
        first, last = self.point_start[chosen], self.point_start[chosen + 1]
        points, starts = self.points_at(spread(first, last)[1]), starts_of(last - first)
        steps = distances_m(points[:-1], points[1:])
        steps[starts[1:-1] - 1] = 0
        return Lines(points, starts, np.concatenate(([0], np.cumsum(steps))))

    def points_at(self, positions: Ints | slice) -> Floats:
        return self.extract.node_points.take(self.point_source[positions], axis=0)

    def _lengths(self, chosen: Ints) -> Floats:
        _, starts, mileage = self.lines(chosen)
        return np.diff(mileage[starts[1:] - 1], prepend=0)

    def of_way(self, read: Callable[[WayRule], Any], dtype: DTypeLike) -> NDArray[Any]:
        """A value for each segment, from its way's rule."""
        return np.array([read(rule) for rule in self._way_rules], dtype)[self._rule]

    def of_side(self, read: Callable[[Passage], Any], dtype: DTypeLike) -> NDArray[Any]:
        return self.of_way(lambda rule: [read(side) for side in rule.passages], dtype).ravel()

    def of_node(self, read: Callable[[NodeRule], Any], dtype: DTypeLike) -> NDArray[Any]:
        return self._of_source(read, dtype, self.node_source)

    def of_point(self, read: Callable[[NodeRule], Any], dtype: DTypeLike) -> NDArray[Any]:
        return self._of_source(read, dtype, self.point_source)

    def _of_source(
        self, read: Callable[[NodeRule], Any], dtype: DTypeLike, sources: Ints
    ) -> NDArray[Any]:
        return np.array([read(rule) for rule in self._node_rules], dtype)[self._node_rule[sources]]

    def count_at_nodes(self, chosen: Bools) -> Ints:
        """How many ends of the chosen segments each node has."""
        counts = np.bincount(self.side_tail[chosen.repeat(2)], minlength=len(self.node_degree))
        return counts.astype(np.int32)


def _judge_ways(extract: Extract, report: Report) -> tuple[list[WayRule], Ints]:
    """The distinct rules, and each way's among them, or -1."""
    verdicts, which = extract.read_tags(extract.way_tags, judge_way)
    rules: dict[WayRule, int] = {}
    closed: Counter[str] = Counter()
    for found, ways in zip(verdicts, np.bincount(which).tolist(), strict=True):
        if isinstance(found, WayRule):
            rules.setdefault(found, len(rules))
        elif found != NOT_A_ROAD:
            closed[found] += ways
    for reason, ways in closed.most_common():
        report.skip(f"ways: {reason}", ways)
    numbers = [rules[found] if isinstance(found, WayRule) else -1 for found in verdicts]
    return list(rules), np.array(numbers, np.int32)[which]


def _read_nodes(extract: Extract) -> tuple[list[NodeRule], Ints]:
    """The distinct rules, and each node's among them."""
    rules = {NodeRule(): 0}
    on_a_way = np.zeros(len(extract.node_ids), bool)
    on_a_way[extract.way_nodes[extract.way_nodes >= 0]] = True
    tagged = np.flatnonzero(on_a_way & (extract.node_tags > 0))
    numbers, which = extract.read_tags(
        extract.node_tags[tagged], lambda tags: rules.setdefault(read_node(tags), len(rules))
    )
    node_rule = np.zeros(len(extract.node_ids), np.int32)
    node_rule[tagged] = np.array(numbers, np.int32)[which]
    return list(rules), node_rule.astype(np.min_scalar_type(len(rules)))


def _in_spatial_order(extract: Extract, ways: Ints) -> Ints:
    """Along a Z-order curve, so that a search finds neighbouring roads on the same pages."""
    if not len(ways) or not len(extract.node_points):
        return ways
    points = extract.node_points[extract.way_nodes[extract.way_starts[ways]]]
    cells = ((points - points.min(axis=0)) * 1000).astype(np.int64)
    code = np.zeros(len(ways), np.int64)
    for bit in range(20):
        code |= ((cells[:, 0] >> bit & 1) << 2 * bit) | ((cells[:, 1] >> bit & 1) << 2 * bit + 1)
    return ways[np.argsort(code, kind="stable")]


def _unbroken_runs(extract: Extract, ways: Ints, report: Report) -> tuple[Ints, Ints, Bools, Bools]:
    """The ways' nodes end to end: each one's way, and whether it starts or ends a run.

    A run ends with its way, or where the file lacks a node.
    """
    first, last = extract.way_starts[ways], extract.way_starts[ways + 1]
    way = ways.astype(np.int32).repeat(last - first)
    nodes = in_blocks(len(ways), lambda some: extract.way_nodes[spread(first[some], last[some])[1]])
    report.skip("parts of roads: nodes missing from the file", len(np.unique(way[nodes < 0])))
    is_new = np.append(True, (way[:-1] != way[1:]) | (nodes[:-1] != nodes[1:]))[: len(way)]
    way, nodes = way[is_new], nodes[is_new]
    joined = (way[:-1] == way[1:]) & (nodes[:-1] >= 0) & (nodes[1:] >= 0)
    is_first, is_last = np.append(True, ~joined)[: len(way)], np.append(~joined, True)[: len(way)]
    keep = ~(is_first & is_last)
    return way[keep], nodes[keep], is_first[keep], is_last[keep]


def _renumbered(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values in order of first appearance, and each value's position among them."""
    distinct, first, which = np.unique(values, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return distinct[order], np.argsort(order).astype(np.int32)[which]

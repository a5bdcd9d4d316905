"""The one place that decides whether a turn is legal, and what kind it is."""

from typing import NamedTuple

import numpy as np

from maps.arrays import Bools, Ints, blocks, positions_in, spread, starts_of
from maps.compiler.junctions import Junctions
from maps.compiler.restrictions import Sides
from maps.compiler.segments import Segments
from maps.compiler.signage import Signage
from maps.geometry import heading_change
from maps.graph import ENDS_ONLY, RoadClass, Turn
from maps.rules.access import Access
from maps.rules.ways import WayRule

STRAIGHT_BELOW = 45
MERGE_BELOW = 60
DOUBLING_BACK_ABOVE = 135
U_TURN_ABOVE = 160
_DRIVEWAY_RANK = 2 * RoadClass.FERRY


class Turns(NamedTuple):
    """Legal moves between sides, ordered by the side that they leave."""

    start: Ints  # by side
    source: Ints
    target: Ints
    kind: Ints
    angle: Ints
    has_priority: Bools  # stays on the most important road of the junction


def find_turns(
    segments: Segments,
    junctions: Junctions,
    signage: Signage,
    side_access: Ints,
    forbidden: set[Sides],
) -> Turns:
    setting = _Setting(segments, junctions, signage, side_access, forbidden)
    found = [_Moves(setting, sides).turns() for sides in blocks(2 * len(segments))]
    counts, *columns = map(np.concatenate, zip(*found, strict=True))
    return Turns(starts_of(counts).astype(np.int32), *columns)


def _rank(rule: WayRule) -> int:
    """Lower for more important roads."""
    return 2 * rule.road_class + rule.link if rule.makes_junctions else _DRIVEWAY_RANK


class _Setting:
    """What every move is judged by. Arrays are by segment, unless named for sides or nodes."""

    def __init__(
        self,
        segments: Segments,
        junctions: Junctions,
        signage: Signage,
        side_access: Ints,
        forbidden: set[Sides],
    ) -> None:
        self.segments, self.junctions, self.signage = segments, junctions, signage
        self.side_is_private: Bools = side_access == ENDS_ONLY
        pairs = [sides[0] << 32 | sides[1] for sides in forbidden if len(sides) == 2]
        self.banned = np.sort(np.array(pairs, np.int64))
        self.rank = segments.of_way(_rank, np.uint8)
        self.is_link: Bools = segments.of_way(lambda rule: rule.link, bool)
        self.is_ferry: Bools = segments.of_way(lambda it: it.road_class is RoadClass.FERRY, bool)
        self.node_is_mini: Bools = segments.of_node(lambda rule: rule.mini_roundabout, bool)
        self.node_is_blocked: Bools = segments.of_node(lambda it: it.access is Access.CLOSED, bool)
        self.node_signals: Bools = segments.of_node(lambda rule: rule.signal, bool)
        arms_of_rank = np.zeros((len(segments.node_degree), _DRIVEWAY_RANK + 1), np.uint8)
        np.add.at(arms_of_rank, (segments.side_tail, self.rank.repeat(2)), np.uint8(1))
        self.node_arms_up_to_rank = arms_of_rank.cumsum(axis=1, dtype=np.uint8)


class _Moves:
    """Every pair of a side in the block and a side that leaves its end, before any ban."""

    def __init__(self, setting: _Setting, block: Ints) -> None:
        segments, junctions = setting.segments, setting.junctions
        self._setting, self._segments, self._junctions = setting, segments, junctions
        sides = block[segments.side_open[block]]
        head = segments.side_head[sides]
        owner, position = spread(segments.node_start[head], segments.node_start[head + 1])
        target = segments.node_sides[position]
        is_open = segments.side_open[target]
        self.source, self.target = sides[owner[is_open]], target[is_open]
        self._block_size, self._in_block = len(block), self.source - block[0]
        self._node = segments.side_head[self.source]
        self._before, self._after = self.source >> 1, self.target >> 1  # segments
        self._is_back: Bools = self.target == self.source ^ 1
        self._same_road = setting.signage.same_road(self._before, self._after)
        change = heading_change(
            junctions.arriving_heading(self.source), junctions.side_heading[self.target]
        )
        # Rounded towards zero, so that 44.9° is still straight.
        self.angle: Ints = np.where(self._is_back, 180, change).astype(np.int16)
        self._bend = np.abs(self.angle)
        self._rank, self._is_link = setting.rank, setting.is_link
        self._at_mini: Bools = setting.node_is_mini[self._node]
        self.on_main_road = self._outranks_other_arms()

    def turns(self) -> tuple[Ints | Bools, ...]:
        """How many leave each side, and then the other fields of `Turns`."""
        legal = self._legal()
        columns = (self.source, self.target, self._kinds(legal), self.angle, self.on_main_road)
        return self._count_by_side(legal), *(column[legal] for column in columns)

    def _legal(self) -> Bools:
        setting, segments, junctions = self._setting, self._segments, self._junctions
        allowed = positions_in(setting.banned, self.source.astype(np.int64) << 32 | self.target) < 0
        onward = allowed & ~self._is_back & ~setting.node_is_blocked[self._node]

        is_private = setting.side_is_private
        is_dead_end = (
            self._count(onward & (is_private[self.source] | ~is_private[self.target])) == 0
        )
        is_junction = np.where(
            junctions.is_arm[self._before],
            junctions.is_intersection[self._node],
            segments.node_degree[self._node] >= 3,
        )
        has_room = (
            (self._rank[self._before] > 0)
            & ~self._is_link[self._before]
            & ~junctions.node_by_roundabout[self._node]
        )
        may_turn_back = is_dead_end | (is_junction & has_room) | self._at_mini
        legal: Bools = onward | (allowed & self._is_back & may_turn_back)
        return legal

    def _kinds(self, legal: Bools) -> Ints:
        setting, junctions, node = self._setting, self._junctions, self._node
        was_circling = junctions.is_roundabout[self._before]
        is_circling = junctions.is_roundabout[self._after]
        at_roundabout = junctions.node_on_roundabout[node] | self._at_mini
        is_turn = self._is_turn() & ~at_roundabout
        is_u_turn = is_turn & (
            (self._bend > U_TURN_ABOVE) | self._doubles_back_along_a_divided_road()
        )
        keeps_left, keeps_right = self._forks(legal & ~is_turn & ~at_roundabout)
        is_exit = legal & ~is_circling & ~self._is_back & ~setting.side_is_private[self.target]

        kind = np.zeros(len(node), np.uint16)
        for flag, chosen in {
            Turn.LEFT: is_turn & ~is_u_turn & (self.angle < 0),
            Turn.RIGHT: is_turn & ~is_u_turn & (self.angle > 0),
            Turn.U: is_u_turn,
            Turn.INTERSECTION: junctions.is_intersection[node]
            & ~junctions.node_by_roundabout[node]
            & ~junctions.is_inside_junction[self._before]
            & ~self._at_mini,
            Turn.SIGNAL: setting.node_signals[node, self.source & 1],
            Turn.ROUNDABOUT: at_roundabout & ~was_circling,
            Turn.KEEP_LEFT: keeps_left,
            Turn.KEEP_RIGHT: keeps_right,
            Turn.PASSES_EXIT: was_circling & is_circling & (self._count(is_exit) > 0),
        }.items():
            kind[chosen] |= flag.value
        return kind

    def _count_by_side(self, chosen: Bools) -> Ints:
        return np.bincount(self._in_block[chosen], minlength=self._block_size).astype(np.int16)

    def _count(self, chosen: Bools) -> Ints:
        """For each move, how many chosen moves leave the same side."""
        counts: Ints = self._count_by_side(chosen).take(self._in_block)
        return counts

    def _least(self, values: Ints, chosen: Bools) -> Ints:
        """For each move, the least value among the chosen moves that leave the same side."""
        least = np.full(self._block_size, 360, np.int16)
        np.minimum.at(least, self._in_block[chosen], values[chosen])
        by_move: Ints = least.take(self._in_block)
        return by_move

    def _outranks_other_arms(self) -> Bools:
        lesser = np.maximum(self._rank[self._before], self._rank[self._after])
        arms = self._setting.node_arms_up_to_rank[self._node, lesser]
        outranks: Bools = (arms == 2) & ~self._is_back
        return outranks

    def _is_turn(self) -> Bools:
        before, after = self._rank[self._before], self._rank[self._after]
        follows_main_road = self.on_main_road & (
            self._same_road | (before == after) | ~self._junctions.is_intersection[self._node]
        )
        is_choice = (self._bend <= DOUBLING_BACK_ABOVE) & (
            self._junctions.is_arm[self._after] | ~self._junctions.is_arm[self._before]
        )
        is_only_choice = is_choice & (self._count(is_choice) == 1)
        merges = is_only_choice & (self._same_road | (self._bend < MERGE_BELOW))
        is_motorway_ramp = (self._bend <= DOUBLING_BACK_ABOVE) & (
            ((before == 0) & ((after == 0) | self._is_link[self._after]))
            | ((after == 0) & self._is_link[self._before])
        )
        is_ferry = self._setting.is_ferry
        boards_or_lands = is_ferry[self._before] | is_ferry[self._after]
        is_turn: Bools = self._is_back | (
            (self._bend >= STRAIGHT_BELOW)
            & ~(follows_main_road | merges | is_motorway_ramp | boards_or_lands)
        )
        return is_turn

    def _doubles_back_along_a_divided_road(self) -> Bools:
        one_way = self._segments.one_way
        both_one_way: Bools = one_way[self._before] & one_way[self._after]
        return both_one_way & self._same_road & (self._bend > DOUBLING_BACK_ABOVE)

    def _forks(self, goes_on: Bools) -> tuple[Bools, Bools]:
        """The outer branches where several moves go on with no turn, and the way is not plain."""
        from_motorway = self._rank[self._before] == 0
        is_branch = (
            goes_on
            & self._junctions.is_arm[self._after]
            & ((self._bend < MERGE_BELOW) | from_motorway)
        )
        stays_on_road = is_branch & self._same_road & ~self._is_link[self._after]
        is_plain = (self.on_main_road & ~self._is_link[self._before]) | (
            stays_on_road
            & (self._count(stays_on_road) == 1)
            & (self._bend == self._least(self._bend, is_branch))
        )
        needs_telling = is_branch & (self._count(is_branch) >= 2) & ~is_plain
        keeps_left = needs_telling & (self.angle == self._least(self.angle, is_branch))
        keeps_right = needs_telling & (-self.angle == self._least(-self.angle, is_branch))
        return keeps_left & ~keeps_right, keeps_right & ~keeps_left

"""Find where several turns in the data are one thing to a driver."""

from collections.abc import Iterator

import numpy as np

from maps.arrays import Bools, Floats, Ints, spread
from maps.compiler.junctions import ONE_JUNCTION_M, Junctions
from maps.compiler.restrictions import Sides
from maps.compiler.segments import Segments
from maps.compiler.turns import (
    DOUBLING_BACK_ABOVE,
    MERGE_BELOW,
    STRAIGHT_BELOW,
    U_TURN_ABOVE,
    Turns,
)
from maps.geometry import distances_m, heading_change
from maps.graph import RoadClass, Turn

_ONE_SIGNAL_M = 45.0
_MEDIAN_M = 35.0
_JOG_M = 10.0
_SLIP_LINK_M = 200.0
_SLIP_STREET_M = 60.0  # one that is not mapped as a link
_MOST_TURNS = 8


def repeated_signals(segments: Segments, turns: Turns) -> set[Sides]:
    """Sequences whose last turn passes a signal of the junction that their first turn did."""
    has_signal = turns.kind & Turn.SIGNAL > 0
    reach = np.full(len(segments), 2 * _ONE_SIGNAL_M)  # by road, which may turn a corner
    found: set[Sides] = set()
    for walks, _ in _walks(segments, turns, has_signal, reach, goes_on=~has_signal):
        walks = walks[has_signal[walks[:, -1]]]
        signals = segments.node_points[segments.side_head[turns.source[walks[:, [0, -1]]]]]
        apart = distances_m(signals[:, 0], signals[:, 1])
        found.update(_sides_of(turns, walks[apart <= _ONE_SIGNAL_M]))
    return found


def compound_turns(segments: Segments, junctions: Junctions, turns: Turns) -> dict[Sides, int]:
    """Sequences that count as one turn, or none, though their parts would count otherwise."""
    stretch_metres = junctions.stretch_metres[junctions.stretch]
    is_link = segments.of_way(lambda rule: rule.link, bool)
    is_motorway = segments.of_way(lambda rule: rule.road_class is RoadClass.MOTORWAY, bool)
    is_slip = segments.one_way & (stretch_metres <= np.where(is_link, _SLIP_LINK_M, _SLIP_STREET_M))
    reach = np.where(is_slip, np.maximum(stretch_metres + 0.01, _MEDIAN_M), _MEDIAN_M)
    is_plain = turns.kind & (Turn.U | Turn.ROUNDABOUT) == 0
    sets_off = (turns.kind & (Turn.LEFT | Turn.RIGHT | Turn.KEEPING) > 0) & ~is_motorway[
        turns.source // 2
    ]

    found: dict[Sides, int] = {}
    for walks, metres in _walks(segments, turns, sets_off, reach, goes_on=is_plain):
        ends = junctions.is_intersection[segments.side_head[turns.source[walks[:, -1]]]]
        ends &= is_plain[walks[:, -1]]
        walks, metres = walks[ends], metres[ends]
        first, last = walks[:, 0], walks[:, -1]
        entry, middle, exit_ = turns.source[first], turns.target[first] // 2, turns.target[last]
        goes_left = turns.kind[first] & (Turn.LEFT | Turn.KEEP_LEFT) > 0
        that_way = np.where(goes_left, Turn.LEFT, Turn.RIGHT)
        turns_that_way = (turns.kind[walks] & that_way[:, None] > 0).sum(axis=1)
        turns_other_way = (turns.kind[walks] & Turn.TURNING > 0).sum(axis=1) - turns_that_way
        change = heading_change(junctions.arriving_heading(entry), junctions.side_heading[exit_])
        swing = np.where(goes_left, -change, change) % 360
        along_slip = (
            is_slip[middle]
            & (junctions.stretch[turns.source[last] // 2] == junctions.stretch[middle])
            & ~is_motorway[exit_ // 2]
        )
        merges = np.abs(turns.angle[last]) < MERGE_BELOW
        one_sweep = turns_other_way == 0

        crosses_median = (
            one_sweep
            & (segments.one_way[entry // 2] & segments.one_way[exit_ // 2])
            & (np.abs(swing - 180) < 180 - DOUBLING_BACK_ABOVE)
            & ((metres <= _MEDIAN_M) | (along_slip & is_link[middle] & (swing > U_TURN_ABOVE)))
            & ((turns.kind[last] & that_way > 0) | along_slip)
        )
        is_one_turn = (
            one_sweep
            & (swing >= STRAIGHT_BELOW)
            & (swing <= DOUBLING_BACK_ABOVE)
            & (
                ((turns_that_way == 0) & along_slip & merges)
                | (
                    (turns_that_way == 2)
                    & (turns.kind[last] & that_way > 0)
                    & (along_slip | (metres <= ONE_JUNCTION_M))
                )
            )
        )
        is_jog = (
            (metres <= _JOG_M)
            & (turns_that_way == 1)
            & (turns_other_way == 1)
            & (turns.kind[last] & Turn.TURNING > 0)
            & (np.abs(change) < STRAIGHT_BELOW)
        )
        whole = np.select([crosses_median, is_one_turn, is_jog], [Turn.U, that_way, 0], -1)
        chosen = whole >= 0
        found.update(zip(_sides_of(turns, walks[chosen]), whole[chosen].tolist(), strict=True))
    return found


def _walks(
    segments: Segments, turns: Turns, starts: Bools, reach: Floats, goes_on: Bools
) -> Iterator[tuple[Ints, Floats]]:
    """Runs of two turns, then of three, and so on, with the metres from first to last.

    A run is no longer than the `reach` of the segment that it sets off along.
    """
    walks = np.flatnonzero(starts)[:, None]
    metres = np.zeros(len(walks))
    for _ in range(_MOST_TURNS - 1):
        sides = turns.target[walks[:, -1]]
        metres = metres + segments.metres[sides // 2]
        near = np.flatnonzero(metres <= reach[turns.target[walks[:, 0]] // 2])
        owner, following = spread(turns.start[sides[near]], turns.start[sides[near] + 1])
        walks, metres = np.column_stack([walks[near[owner]], following]), metres[near[owner]]
        yield walks, metres
        walks, metres = walks[goes_on[following]], metres[goes_on[following]]


def _sides_of(turns: Turns, walks: Ints) -> Iterator[Sides]:
    return map(tuple, np.column_stack([turns.source[walks[:, 0]], turns.target[walks]]).tolist())

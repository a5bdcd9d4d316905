"""Copy edges so that rules about several sides in a row become rules about single turns.

An edge is a side plus what must be remembered of the way there. Nearly everywhere that is
nothing, and the side's plain edge is its only one.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from maps.arrays import Bools, Ints, in_blocks, spread, starts_of
from maps.compiler.restrictions import Sides
from maps.compiler.turns import Turns
from maps.graph import Turn

type Endings = frozenset[Sides]
_NONE: Endings = frozenset()
# As plain numbers, which are several times quicker than enums.
_BUT_SIGNAL, _BUT_INTERSECTION = ~Turn.SIGNAL, ~Turn.INTERSECTION
_BUT_STEERING, _MID_MANOEUVRE = ~(Turn.TURNING | Turn.KEEPING), Turn.MID_MANOEUVRE.value


class Edges(NamedTuple):
    side: Ints
    turn_start: Ints
    turn_to: Ints
    turn_kind: Ints
    turn_origin: Ints  # the turn between sides that it stands for


# A side; what would complete a forbidden sequence; what would lead to a signal already counted;
# and the rest of a compound turn that was counted on the way in.
type _Edge = tuple[int, Endings, Endings, Sides]
_NO_PAST = (_NONE, _NONE, ())


def copy_edges(
    side_open: Bools,
    turns: Turns,
    forbidden: set[Sides],
    repeated_signals: set[Sides],
    compound: dict[Sides, int],
) -> Edges:
    rules = _Rules(turns, forbidden, repeated_signals, compound)
    # Until the end, a plain edge goes by its side's number, and copies follow the last side.
    copied, sizes, (targets, kinds, origins) = _explore(rules, len(side_open))
    sides = np.append(np.arange(len(side_open), dtype=np.int32), copied)
    # Each edge's turns, as a range among the plain turns and, after those, the new ones.
    first, size = np.append(turns.start[:-1], copied), np.append(np.diff(turns.start), copied)
    explored = np.r_[rules.first_sides, len(side_open) : len(sides)].astype(np.int32)
    first[explored], size[explored] = len(turns.target) + starts_of(sizes)[:-1], sizes

    in_order = np.argsort(sides, kind="stable").astype(np.int32)
    in_order = in_order[side_open[sides[in_order]]]
    renumbered = np.zeros(len(sides), np.int32)
    renumbered[in_order] = np.arange(len(in_order))
    first, size = first[in_order], size[in_order]
    rows = in_blocks(
        len(first), lambda some: spread(first[some], first[some] + size[some])[1].astype(np.int32)
    )
    return Edges(
        side=sides[in_order],
        turn_start=starts_of(size).astype(np.int32),
        turn_to=renumbered[np.append(turns.target, targets)[rows]],
        turn_kind=np.append(turns.kind, kinds.astype(np.uint16))[rows],
        turn_origin=np.append(np.arange(len(turns.target), dtype=np.int32), origins)[rows],
    )


def _explore(rules: _Rules, first_copy: int) -> tuple[Ints, Ints, Ints]:
    """Drive on from the rules' first sides, making copies as they are needed.

    Gives each copy's side, how many turns each first side and each copy has, and those turns'
    targets, kinds and origins.
    """
    waiting: list[_Edge] = [(side, *_NO_PAST) for side in rules.first_sides]
    copies: dict[_Edge, int] = {}
    sizes, rows = array("i"), array("i")
    for edge in waiting:
        moves = list(rules.moves_from(edge))
        sizes.append(len(moves))
        for origin, kind, following in moves:
            if following[1:] == _NO_PAST:
                rows.extend((following[0], kind, origin))
                continue
            if following not in copies:
                copies[following] = first_copy + len(copies)
                waiting.append(following)
            rows.extend((copies[following], kind, origin))
    copied = np.array([side for side, *_ in copies], np.int32)
    return copied, np.array(sizes), np.array(rows).reshape(-1, 3).T


class _Rules:
    def __init__(
        self, turns: Turns, forbidden: set[Sides], signals: set[Sides], compound: dict[Sides, int]
    ) -> None:
        self._start, self._target, self._kind = turns.start.data, turns.target.data, turns.kind.data
        self._compound = compound
        self._forbidden = _by_first_turn({sides for sides in forbidden if len(sides) > 2})
        self._signals = _by_first_turn(signals)
        self._compounds = _by_first_turn(set(compound))
        first_turns = [*self._forbidden, *self._signals, *self._compounds]
        self.first_sides = sorted({side for side, _ in first_turns})

    def moves_from(self, edge: _Edge) -> Iterator[tuple[int, int, _Edge]]:
        """Each turn that is open, its kind, and the edge that it leads to."""
        here, was_forbidden, was_unsignalled, bound_for = edge
        for turn in range(self._start[here], self._start[here + 1]):
            side, kind = self._target[turn], self._kind[turn]
            if (side,) in was_forbidden or (bound_for and bound_for[0] != side):
                continue
            if (side,) in was_unsignalled:
                kind &= _BUT_SIGNAL
            pair = (here, side)
            forbidden = _with(_after(was_forbidden, side), self._forbidden.get(pair, _NONE))
            unsignalled = _with(_after(was_unsignalled, side), self._signals.get(pair, _NONE))
            silent = kind & _BUT_STEERING
            if bound_for:
                kind = silent & _BUT_INTERSECTION | _MID_MANOEUVRE
                yield turn, kind, (side, forbidden, unsignalled, bound_for[1:])
                continue
            # Each compound turn gets a lane of its own, and cannot be driven in parts.
            endings = self._compounds.get(pair, _NONE)
            for ending in sorted(endings):
                whole = self._compound[pair + ending]
                yield turn, silent | whole, (side, forbidden, unsignalled, ending)
            yield turn, kind, (side, _with(forbidden, endings), unsignalled, ())


def _by_first_turn(sequences: set[Sides]) -> dict[Sides, Endings]:
    endings: dict[Sides, Endings] = defaultdict(frozenset)
    for sides in sequences:
        endings[sides[:2]] |= {sides[2:]}
    return endings


def _after(endings: Endings, side: int) -> Endings:
    return endings and frozenset(rest[1:] for rest in endings if rest[0] == side and len(rest) > 1)


def _with(some: Endings, more: Endings) -> Endings:
    """Most are empty, and a new set for each would take much memory."""
    return some | more if some and more else some or more or _NONE

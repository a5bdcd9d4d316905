"""Copy edges so that rules about several sides in a row become rules about single turns.

An edge is a side plus what must be remembered of the way there. Nearly everywhere that is
nothing, and the side's plain edge is its only one.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from maps.arrays import Bools, Ints, starts_of
from maps.compiler.restrictions import Sides
from maps.compiler.turns import Turns
from maps.graph import Turn

Endings: TypeAlias = frozenset[Sides]
_NONE: Endings = frozenset()


class Edges(NamedTuple):
    side: Ints
    turn_start: Ints
    turn_from: Ints
    turn_to: Ints
    turn_kind: Ints
    turn_origin: Ints  # the turn between sides that it stands for


class _Edge(NamedTuple):
    side: int
    forbidden: Endings = _NONE  # what would complete a forbidden sequence
    unsignalled: Endings = _NONE  # what would lead to a signal already counted
    bound_for: Sides = ()  # the rest of a compound turn, counted on the way in


def copy_edges(
    side_open: Bools,
    turns: Turns,
    forbidden: set[Sides],
    repeated_signals: set[Sides],
    compound: dict[Sides, int],
) -> Edges:
    rules = _Rules(turns, forbidden, repeated_signals, compound)
    # Until the end, a plain edge goes by its side's number, and copies follow the last side.
    copies: dict[_Edge, int] = {}
    waiting = [(side, _Edge(side)) for side in rules.first_sides]
    rows = []
    for number, edge in waiting:
        for origin, kind, following in rules.moves_from(edge):
            is_copy = any(following[1:])
            if is_copy and following not in copies:
                copies[following] = len(side_open) + len(copies)
                waiting.append((copies[following], following))
            rows.append((number, copies[following] if is_copy else following.side, kind, origin))

    unchanged = np.flatnonzero(~np.isin(turns.source, rules.first_sides)).astype(np.int32)
    kept = (turns.source[unchanged], turns.target[unchanged], turns.kind[unchanged], unchanged)
    added = np.array(rows, np.int32).reshape(-1, 4).T
    source, target, kinds, origins = map(np.concatenate, zip(kept, added, strict=True))

    sides = np.append(np.arange(len(side_open)), [edge.side for edge in copies]).astype(np.int32)
    in_order = np.argsort(sides, kind="stable")
    in_order = in_order[side_open[sides[in_order]]]
    renumbered = np.zeros(len(sides), np.int32)
    renumbered[in_order] = np.arange(len(in_order))
    order = np.argsort(renumbered[source], kind="stable")
    turn_from = renumbered[source[order]]
    return Edges(
        side=sides[in_order],
        turn_start=starts_of(np.bincount(turn_from, minlength=len(in_order))).astype(np.int32),
        turn_from=turn_from,
        turn_to=renumbered[target[order]],
        turn_kind=kinds[order].astype(np.uint16),
        turn_origin=origins[order],
    )


class _Rules:
    def __init__(
        self, turns: Turns, forbidden: set[Sides], signals: set[Sides], compound: dict[Sides, int]
    ) -> None:
        self._turns = turns
        self._compound = compound
        self._forbidden = _by_first_turn({sides for sides in forbidden if len(sides) > 2})
        self._signals = _by_first_turn(signals)
        self._compounds = _by_first_turn(set(compound))
        first_turns = [*self._forbidden, *self._signals, *self._compounds]
        self.first_sides = sorted({side for side, _ in first_turns})

    def moves_from(self, edge: _Edge) -> Iterator[tuple[int, int, _Edge]]:
        """Each turn that is open, its kind, and the edge that it leads to."""
        turns = self._turns
        for turn in range(turns.start[edge.side], turns.start[edge.side + 1]):
            side, kind = int(turns.target[turn]), int(turns.kind[turn])
            if (side,) in edge.forbidden or edge.bound_for[:1] not in ((), (side,)):
                continue
            if (side,) in edge.unsignalled:
                kind &= ~Turn.SIGNAL
            pair = (edge.side, side)
            forbidden = _after(edge.forbidden, side) | self._forbidden.get(pair, _NONE)
            unsignalled = _after(edge.unsignalled, side) | self._signals.get(pair, _NONE)
            silent = kind & ~(Turn.TURNING | Turn.KEEPING)
            if edge.bound_for:
                kind = silent & ~Turn.INTERSECTION | Turn.MID_MANOEUVRE
                yield turn, kind, _Edge(side, forbidden, unsignalled, edge.bound_for[1:])
                continue
            # Each compound turn gets a lane of its own, and cannot be driven in parts.
            endings = self._compounds.get(pair, _NONE)
            for ending in sorted(endings):
                whole = self._compound[pair + ending]
                yield turn, silent | whole, _Edge(side, forbidden, unsignalled, ending)
            yield turn, kind, _Edge(side, forbidden | endings, unsignalled)


def _by_first_turn(sequences: set[Sides]) -> dict[Sides, Endings]:
    endings: dict[Sides, Endings] = defaultdict(frozenset)
    for sides in sequences:
        endings[sides[:2]] |= {sides[2:]}
    return endings


def _after(endings: Endings, side: int) -> Endings:
    return endings and frozenset(rest[1:] for rest in endings if rest[0] == side and len(rest) > 1)

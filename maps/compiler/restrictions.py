"""Turn restrictions, as the sequences of sides that they forbid."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from maps.compiler.segments import Segments
from maps.manifest import Report
from maps.osm.extract import Member, Relation
from maps.rules.restrictions import restrictions_for_cars

type Sides = tuple[int, ...]


class _Unusable(Exception):
    """Says why a restriction is skipped."""


def forbidden_sequences(segments: Segments, report: Report) -> set[Sides]:
    resolver = _Resolver(segments)
    forbidden: set[Sides] = set()
    for relation in segments.extract.relations:
        if not relation.tags.get("type", "").startswith("restriction"):
            continue
        try:
            forbidden.update(resolver.forbidden_by(relation))
        except _Unusable as reason:
            report.skip(f"turn restrictions: {reason}")
        else:
            report.keep("turn restrictions")
    return forbidden


class _Resolver:
    def __init__(self, segments: Segments) -> None:
        self._segments = segments
        self._by_way = np.argsort(segments.way, kind="stable")
        self._sorted_ways = segments.way[self._by_way]

    def forbidden_by(self, relation: Relation) -> list[Sides]:
        kinds = restrictions_for_cars(relation.tags)
        if not kinds:
            raise _Unusable("not for cars")
        paths = self._paths(relation)
        forbidden: list[Sides] = []
        for kind in kinds:
            meant = _meant_by(kind, paths, self._segments)
            forbidden += meant if kind.startswith("no_") else self._branches_off(meant)
        return forbidden

    def _paths(self, relation: Relation) -> list[Sides]:
        """Each way to drive from a `from` member through the vias onto a `to` member."""
        froms, vias, tos = (
            list(dict.fromkeys(member for member in relation.members if member.role == role))
            for role in ("from", "via", "to")
        )
        if not (froms and vias and tos):
            raise _Unusable("no from, via or to")
        via_ways = [self._sides_of(member) for member in vias if member.kind == "w"]
        arrivals, departures = self._sides_of_any(froms), self._sides_of_any(tos)
        tail, head = self._segments.side_tail, self._segments.side_head
        if not via_ways:
            node = self._position_of(vias[0])
            arrivals = [side for side in arrivals if self._segments.node_source[head[side]] == node]
        paths = [
            (*path, side)
            for arrival in arrivals
            for path in self._through((arrival,), via_ways)
            for side in departures
            if tail[side] == head[path[-1]]
        ]
        if not paths:
            raise _Unusable("members do not touch")
        paths = [path for path in paths if self._segments.side_open[list(path)].all()]
        if not paths:
            raise _Unusable("a one-way already rules it out")
        return paths

    def _through(self, path: Sides, ways: list[range]) -> Iterator[Sides]:
        """Carry the path on along all the ways, in whichever order and direction they join."""
        if not ways:
            yield path
        tail, head = self._segments.side_tail, self._segments.side_head
        for way in ways:
            for sides in (way[0::2], way[::-2]):
                if all(head[a] == tail[b] for a, b in pairwise([path[-1], *sides])):
                    yield from self._through((*path, *sides), [w for w in ways if w is not way])

    def _branches_off(self, paths: list[Sides]) -> Iterator[Sides]:
        segments = self._segments
        allowed = {path[:length] for path in paths for length in range(1, len(path) + 1)}
        for start in allowed - set(paths):
            node = segments.side_head[start[-1]]
            leaving = segments.node_sides[segments.node_start[node] : segments.node_start[node + 1]]
            yield from {(*start, side) for side in leaving.tolist()} - allowed

    def _position_of(self, member: Member) -> int:
        position = self._segments.extract.position_of(member)
        if position < 0:
            raise _Unusable("a member is missing from the file")
        return position

    def _sides_of(self, member: Member) -> range:
        if member.kind != "w":
            raise _Unusable("no from, via or to")
        way = self._sorted_ways.dtype.type(self._position_of(member))
        first, last = (int(self._sorted_ways.searchsorted(way, end)) for end in ("left", "right"))
        if first == last:
            raise _Unusable("a member is closed to cars")
        segment = int(self._by_way[first])
        return range(2 * segment, 2 * (segment + last - first))

    def _sides_of_any(self, members: list[Member]) -> list[int]:
        """One lost `from` of a `no_entry` does not lift the ban from the others."""
        sides: list[int] = []
        for member in members:
            try:
                sides += self._sides_of(member)
            except _Unusable:
                if member is members[-1] and not sides:
                    raise
        return sides


def _meant_by(kind: str, paths: list[Sides], segments: Segments) -> list[Sides]:
    """Where `from` is also `to`, the members cannot tell turning back from driving on."""
    on_one_way = [
        path
        for path in paths
        if len(path) == 2 and segments.way[path[0] // 2] == segments.way[path[1] // 2]
    ]
    turning_back = [path for path in on_one_way if path[0] == path[1] ^ 1]
    if kind.endswith("u_turn"):
        meant = [path for path in paths if path in turning_back or path not in on_one_way]
    else:
        meant = [path for path in paths if path not in turning_back] or paths
    return meant

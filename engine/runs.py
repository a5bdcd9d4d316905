"""A route in the pieces that directions are made from."""

from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.kernels.runs import find_runs
from maps.graph import EdgeKind, RoadClass
from maps.signs import Sign

if TYPE_CHECKING:
    from engine.route import Route


class Run(NamedTuple):
    """Edges in a row with nothing to say between them, and the turn onto the first."""

    first: int  # a position in the route
    turn: int
    angle: int
    sign: Sign
    kind: int
    traits: int
    access: int
    km: float
    minutes: float


_SIGN = Run._fields.index("sign")  # the kind follows it
_CLASS, _TRUNK = EdgeKind.CLASS.value, RoadClass.TRUNK.value


class Runs:
    def __init__(self, route: Route) -> None:
        network, roads, _ = route.road_map.graph
        size = len(route.edges)
        facts, totals = np.empty((7, size), np.int32), np.empty((2, size))
        count = find_runs(
            network, roads.side_sign, roads.segment_traits,
            route.edges, route.turns, route.spans, facts, totals,
        )  # fmt: skip
        self._facts, self._totals = facts[:, :count], totals[:, :count]
        self._signs = route.road_map.signs

    def listed(self) -> list[Run]:
        columns = self._facts.tolist() + self._totals.tolist()
        columns[_SIGN] = map(self._signs.__getitem__, columns[_SIGN])
        return list(map(Run._make, zip(*columns, strict=True)))

    def main_road(self) -> str:
        km_by_name: dict[str, float] = defaultdict(float)
        numbers, kinds = self._facts[_SIGN : _SIGN + 2].tolist()
        for number, kind, km in zip(numbers, kinds, self._totals[0].tolist(), strict=True):
            sign = self._signs[number]
            goes_by_ref = kind & _CLASS <= _TRUNK and not sign.ref.isdigit()  # "1" says little
            km_by_name[(goes_by_ref and sign.ref) or sign.name or sign.ref] += km
        km_by_name[""] = 0
        return max(km_by_name, key=km_by_name.__getitem__).partition(";")[0]

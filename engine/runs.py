"""A route in the pieces that directions are made from."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.kernels.runs import find_runs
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


def runs_of(route: "Route") -> list[Run]:
    network, roads, _ = route.road_map.graph
    facts, totals = np.empty((7, len(route.edges)), np.int32), np.empty((2, len(route.edges)))
    # Plain arrays, since numba is slow to work out the type of a tuple of them.
    count = find_runs(
        network.edge_side, network.edge_km, network.edge_min, network.edge_kind,
        network.edge_access, network.turn_kind, network.turn_min,
        roads.side_sign, roads.segment_traits,
        route.edges, route.turns, route.shares, facts, totals,
    )  # fmt: skip
    columns = facts[:, :count].tolist() + totals[:, :count].tolist()
    columns[3] = map(route.road_map.signs.__getitem__, columns[3])
    return list(map(Run._make, zip(*columns, strict=True)))

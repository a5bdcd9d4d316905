"""Random trips on a map."""

from collections.abc import Iterator

import numpy as np

from maps.errors import NoRoute, OffMap
from maps.geometry import UNITS_PER_DEGREE, wrapped
from maps.graph import Trait
from maps.place import Place
from profiles.advisor import Advisor
from profiles.plan import Request
from profiles.study.drivers import Random
from profiles.whereabouts import span_km

type Ends = tuple[Place, Place]

_PATIENCE = 10_000


def random_trips(
    advisor: Advisor, random: Random, min_km: float = 1.5, max_km: float = 30
) -> Iterator[Ends]:
    """Endless trips that have a route, between junctions that far apart as the crow flies."""
    roads, connected = advisor.road_map.graph.roads, Trait.CAN_LEAVE | Trait.CAN_ARRIVE
    segments = np.flatnonzero(roads.segment_traits & (connected | Trait.NO_STOPPING) == connected)
    failures = 0
    while len(segments) and failures < _PATIENCE:
        points = roads.points[roads.point_start[random.choice(segments, 2)]] / UNITS_PER_DEGREE
        start, end = (Place(f"{y:.6f},{wrapped(x):.6f}", y, wrapped(x)) for x, y in points.tolist())
        failures += 1
        if min_km <= span_km([start, end]) <= max_km:
            try:
                advisor.plan(Request(start, end, routes=1))
            except NoRoute, OffMap:
                continue
            failures = 0
            yield start, end
    raise NoRoute(f"The map {advisor.map_name} has no trips of {min_km:g} to {max_km:g} km.")

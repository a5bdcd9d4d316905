"""Find where on the roads a place lies. The map stays as it is: a snap is a share of a segment."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from maps.arrays import Floats
from maps.errors import OffMap
from maps.geometry import UNITS_PER_DEGREE, great_circle_m
from maps.graph import Trait
from maps.kernels.shapes import find_near
from maps.place import Place
from maps.road_map import RoadMap
from maps.scenery.plane import project

FARTHEST_M = 1000.0
# From a fragment to the network, where the map can show that no water lies between them.
_FARTHEST_OVER_LAND_M = 5000.0
_SECTORS = 24
_WATER_SAMPLE_M = 10.0
_PREFER_A_STREET_M = 100.0
_PREFER_OWN_STREET_M = 150.0
_FIRST_LOOK_M = 30.0
_AT_A_NODE_M = 0.5


class Snap(NamedTuple):
    gap_m: float
    segment: int
    share: float  # of the way along the segment; exactly 0 or 1 at a node
    lon: float
    lat: float


def snap(road_map: RoadMap, place: Place, to_stop: bool = True) -> Snap:
    """Where a car would stop for the place or, if not `to_stop`, simply the nearest road."""
    found = _best(road_map, place, to_stop, _nearest_first(road_map, place, FARTHEST_M))
    if found is None:
        raise _off_map(road_map, place)
    return found


def snap_to_network(road_map: RoadMap, place: Place, needs: int) -> Snap | None:
    """As `snap`, among segments with the traits `needs` and on the same shore."""
    traits = road_map.graph.roads.segment_traits
    reach_m = _FARTHEST_OVER_LAND_M if road_map.scenery.has_water else FARTHEST_M
    near = _nearest_first(road_map, place, reach_m)
    connected = (found for found in near if traits[found.segment] & needs == needs)
    return _best(road_map, place, True, _on_the_same_shore(road_map, place, connected))


def _best(road_map: RoadMap, place: Place, to_stop: bool, near: Iterable[Snap]) -> Snap | None:
    roads = road_map.graph.roads
    nearest = street = None
    for found in near:
        traits = int(roads.segment_traits[found.segment])
        nearest = nearest or found
        detour = found.gap_m - nearest.gap_m
        if detour > _PREFER_OWN_STREET_M:
            break
        if place.street:
            sign = road_map.signs[roads.side_sign[2 * found.segment]]
            if place.street.casefold() in map(str.casefold, sign.names):
                street = found
                break
        if not street and detour <= _PREFER_A_STREET_M:
            street = None if to_stop and traits & Trait.NO_STOPPING else found
            if street and not place.street:
                break
    best = street or nearest
    return best and _onto_node(road_map, best)


def _nearest_first(road_map: RoadMap, place: Place, reach_m: float) -> Iterator[Snap]:
    graph = road_map.graph
    lon, lat = float(road_map.info.bounds.unwrapped(place.lon)), float(place.lat)
    seen = -1.0
    for radius in (_FIRST_LOOK_M, 2 * _PREFER_OWN_STREET_M, FARTHEST_M, reach_m):
        if radius == seen:
            break
        count = 64
        found = np.empty((0, len(Snap._fields)))
        while count > len(found):
            found = np.empty((count, len(Snap._fields)))
            count = find_near(
                graph.grid, graph.roads.points, graph.roads.point_start, lon, lat, radius, found
            )
        for gap, segment, share, at_lon, at_lat in sorted(found[:count].tolist()):
            if gap > seen:
                yield Snap(gap, int(segment), share, at_lon, at_lat)
        seen = radius


def _onto_node(road_map: RoadMap, found: Snap) -> Snap:
    """Rounding in a junction's coordinates must not put a turn at the start of the trip."""
    graph = road_map.graph
    side = 2 * found.segment
    metres = 1000 * float(graph.network.edge_km[graph.roads.side_start[side]])
    end = round(found.share)
    if abs(found.share - end) * metres > _AT_A_NODE_M:
        return found
    point = graph.roads.points[graph.roads.point_start[found.segment + end] - end]
    lon, lat = point.tolist()
    return Snap(found.gap_m, found.segment, end, lon / UNITS_PER_DEGREE, lat / UNITS_PER_DEGREE)


def _on_the_same_shore(road_map: RoadMap, place: Place, near: Iterable[Snap]) -> Iterator[Snap]:
    here = np.array([road_map.info.bounds.unwrapped(place.lon), place.lat])
    lon, lat = here.tolist()
    # Water in one direction lies before all that is farther that way, so an island is told quickly.
    cut_off = set()
    for found in near:
        sector = math.atan2(found.lat - lat, found.lon - lon) // (math.tau / _SECTORS)
        if sector not in cut_off:
            there = np.array([found.lon, found.lat])
            if _crosses_coast(road_map, here, there) or _crosses_water(road_map, here, found):
                cut_off.add(sector)
            else:
                yield found


def _crosses_water(road_map: RoadMap, here: Floats, found: Snap) -> bool:
    """From land to land: either end may itself be on a bridge or a pier."""
    line = np.linspace(here, [found.lon, found.lat], 2 + int(found.gap_m / _WATER_SAMPLE_M))
    xs, ys = project(line).T
    dry = np.flatnonzero(~road_map.scenery.is_wet(xs, ys, dot=1))
    return bool((np.diff(dry) > 1).any())


def _crosses_coast(road_map: RoadMap, here: Floats, there: Floats) -> bool:
    def leaning(start: Floats, end: Floats, point: Floats) -> Floats:
        along, to_point = end - start, point - start
        return np.sign(along[..., 0] * to_point[..., 1] - along[..., 1] * to_point[..., 0])

    starts, ends = road_map.graph.roads.coast.transpose(1, 0, 2)
    parts_the_trip = leaning(starts, ends, here) != leaning(starts, ends, there)
    parts_the_coast = leaning(here, there, starts) != leaning(here, there, ends)
    return bool((parts_the_trip & parts_the_coast).any())


def _off_map(road_map: RoadMap, place: Place) -> OffMap:
    roads = road_map.graph.roads
    # On a large map a sample of the points is close enough, and far quicker.
    points = roads.points[:: 1 + len(roads.points) // 500_000] / UNITS_PER_DEGREE
    metres = float(great_circle_m(points, np.array([place.lon, place.lat])).min())
    return OffMap(
        f"{place.label} is off the map {road_map.info.name!r}: "
        f"the nearest road is {metres / 1000:,.1f} km away.",
        distance_m=metres,
    )

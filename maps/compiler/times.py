"""How long each side and each turn takes. docs/accuracy.md says how the values were fitted."""

import numpy as np

from maps.arrays import Floats, Ints, positions_in
from maps.compiler.copies import Edges
from maps.compiler.junctions import Junctions
from maps.compiler.segments import Segments
from maps.compiler.turns import Turns
from maps.geometry import offsets_m
from maps.graph import U_TURN_SECONDS, RoadClass, Turn

# Intersections per square kilometre at which a road is wholly in town, and wholly in a city.
TOWN_DENSITY = 50
CITY_DENSITY = 200
# The share of the limit that is driven. A city takes part of it, except on a highway.
SHARE_ON_MOTORWAYS = 0.95
SHARE_OF_LIMIT = 0.88
CITY_SLOWDOWN = 0.13

SIGNAL_SECONDS = 10.3
ROUNDABOUT_SECONDS = 4.5
CROSSING_SECONDS = 1.1  # an intersection, unless on its main road
KERB_SIDE_SECONDS = 3.5
ACROSS_SECONDS = 8.2
BOARDING_SECONDS = 600.0


def side_minutes(segments: Segments, junctions: Junctions) -> Floats:
    density = _intersection_density(segments, junctions)
    in_town, in_city = (np.minimum(density / full, 1) for full in (TOWN_DENSITY, CITY_DENSITY))
    country, town = segments.of_way(lambda rule: (rule.country_kmh, rule.town_kmh), np.float32).T
    usual = country + (town - country) * in_town
    mapped = segments.of_side(lambda side: side.limit_kmh or 0, np.float32).reshape(-1, 2).T
    road_class = segments.of_way(lambda rule: rule.road_class, np.uint8)
    share = np.select(
        [road_class == RoadClass.MOTORWAY, road_class == RoadClass.TRUNK],
        [SHARE_ON_MOTORWAYS, SHARE_OF_LIMIT],
        SHARE_OF_LIMIT * (1 - CITY_SLOWDOWN * in_city),
    )
    kmh = np.minimum(
        np.where(mapped > 0, mapped, usual) * share,
        segments.of_way(lambda rule: rule.top_kmh, np.float32),
    )
    minutes = segments.metres / kmh * 0.06

    ferries = np.flatnonzero(road_class == RoadClass.FERRY)
    crossing = segments.of_way(lambda rule: rule.crossing_min or 0, np.float32)[ferries]
    way_metres = np.bincount(segments.way, segments.metres)[segments.way[ferries]]
    pace = np.where(crossing > 0, crossing / np.maximum(way_metres, 1), 0.06 / country[ferries])
    minutes[:, ferries] = segments.metres[ferries] * pace
    side: Floats = (minutes.T + _sign_seconds(segments) / 60).astype(np.float32).ravel()
    return side


def turn_minutes(segments: Segments, turns: Turns, edges: Edges, drives_on_left: bool) -> Floats:
    kind, origin = edges.turn_kind, edges.turn_origin
    seconds = np.zeros(len(kind), np.float32)
    for flag, delay in {
        Turn.LEFT: KERB_SIDE_SECONDS if drives_on_left else ACROSS_SECONDS,
        Turn.RIGHT: ACROSS_SECONDS if drives_on_left else KERB_SIDE_SECONDS,
        Turn.U: U_TURN_SECONDS,
        Turn.SIGNAL: SIGNAL_SECONDS,
        Turn.ROUNDABOUT: ROUNDABOUT_SECONDS,
    }.items():
        seconds[kind & flag.value > 0] += delay
    road_class = segments.of_way(lambda rule: rule.road_class, np.uint8)
    before, after = road_class[turns.source >> 1], road_class[turns.target >> 1]
    gives_way = ~turns.has_priority & (before != RoadClass.MOTORWAY)
    seconds[(kind & Turn.INTERSECTION.value > 0) & gives_way[origin]] += CROSSING_SECONDS
    seconds[((after == RoadClass.FERRY) & (before != RoadClass.FERRY))[origin]] += BOARDING_SECONDS
    barriers = segments.of_node(lambda rule: rule.barrier_seconds, np.float32)
    passes = turns.target != turns.source ^ 1
    seconds += (barriers[segments.side_head[turns.source]] * passes)[origin]
    return seconds / 60


def _sign_seconds(segments: Segments) -> Floats:
    """Waiting at the stop and give-way signs that each side comes to, as [segment, direction]."""
    seconds = segments.of_point(lambda rule: rule.sign_seconds, np.float32)
    seconds[segments.point_start[:-1], 0] = 0
    seconds[segments.point_start[1:] - 1, 1] = 0
    return np.add.reduceat(seconds, segments.point_start[:-1])


def _intersection_density(segments: Segments, junctions: Junctions) -> Floats:
    """How built-up each segment is: the intersections in the square kilometre around it."""

    def cells(points: Floats) -> Ints:
        east, north = offsets_m(segments.node_points[:1], points)
        keys: Ints = (north // 333).astype(np.int64) * 2**20 + (east // 333).astype(np.int64)
        return keys

    keys, counts = np.unique(
        cells(segments.node_points[junctions.is_intersection]), return_counts=True
    )
    middles = segments.points_at(segments.point_start[:-1] + np.diff(segments.point_start) // 2)
    wanted, which = np.unique(cells(middles), return_inverse=True)
    density = np.zeros(len(wanted))
    for row in (-1, 0, 1):
        for column in (-1, 0, 1):
            density += np.append(counts, 0)[positions_in(keys, wanted + row * 2**20 + column)]
    # A long segment has no junctions along it, however many lie near.
    return (density[which] * np.minimum(1, 500 / np.maximum(segments.metres, 1))).astype(np.float32)

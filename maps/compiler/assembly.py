"""Run the compiler's steps, and pack what they find into the graph."""

from typing import NamedTuple

import numpy as np

from maps import signs
from maps.arrays import Bools, Floats, Ints, in_blocks, spread, starts_of
from maps.compiler import ends_only, manoeuvres, times
from maps.compiler.connectivity import Reach
from maps.compiler.copies import Edges, copy_edges
from maps.compiler.junctions import Junctions
from maps.compiler.region import Region, find_region
from maps.compiler.restrictions import forbidden_sequences
from maps.compiler.segments import Segments
from maps.compiler.signage import Signage
from maps.compiler.turns import find_turns
from maps.geometry import UNITS_PER_DEGREE, Bounds
from maps.graph import ENDS_ONLY, EdgeKind, Graph, Network, RoadClass, Roads, Trait, packed_angles
from maps.grid import build_grid
from maps.manifest import Report
from maps.osm.extract import Extract
from maps.progress import Progress
from maps.rules.access import Access


class Compiled(NamedTuple):
    graph: Graph
    region: Region
    bounds: Bounds
    closures: list[tuple[str, ...]]


def compile_graph(
    extract: Extract, driving_side: str | None, report: Report, progress: Progress
) -> Compiled:
    progress("Joining roads", 0.0)
    segments = Segments(extract, report)
    region = find_region(segments, driving_side)
    signage = Signage(segments)
    progress("Finding junctions", 0.2)
    junctions = Junctions(segments)
    report.keep("intersections", int(junctions.is_intersection.sum()))
    # Each step's working arrays are gone before the next starts, which keeps memory low.
    side_minutes = times.side_minutes(segments, junctions)
    access, closures = ends_only.side_access(segments)
    progress("Working out turns", 0.4)
    edges, turn_delay, delay_min = _edges(segments, junctions, signage, access, region, report)
    stretch = junctions.stretch
    del junctions
    progress("Checking what connects", 0.8)
    reach = Reach(edges.turn_start, edges.turn_to)
    access = ends_only.with_pockets(access, edges, reach)
    leads_on, is_reached = reach.to_large_parts(), reach.from_large_parts()
    traits = _traits(segments, edges, leads_on, is_reached)
    del reach

    network = Network(
        edge_side=edges.side,
        edge_head=segments.side_head[edges.side],
        edge_km=(segments.metres / 1000).astype(np.float32)[edges.side // 2],
        edge_min=side_minutes[edges.side],
        edge_kind=_side_kinds(segments)[edges.side],
        edge_access=access[edges.side],
        turn_start=edges.turn_start,
        turn_to=edges.turn_to,
        turn_kind=edges.turn_kind,
        turn_delay=turn_delay,
        delay_min=delay_min,
        segment_zone=ends_only.zones(segments, access),
    )
    del edges, side_minutes
    side_edges = np.bincount(network.edge_side, minlength=2 * len(segments))
    sign_text, sign_start = signs.pack(signage.numbers)
    roads = Roads(
        points=in_blocks(len(segments.point_source), lambda some: _in_units(segments, some)),
        point_start=segments.point_start,
        segment_traits=traits,
        segment_stretch=stretch,
        side_tail=segments.side_tail,
        side_start=starts_of(side_edges).astype(np.int32),
        side_sign=signage.side_sign,
        node_start=segments.node_start,
        node_sides=segments.node_sides,
        edge_traits=leads_on * np.uint8(Trait.CAN_LEAVE) | is_reached * np.uint8(Trait.CAN_ARRIVE),
        sign_text=sign_text,
        sign_start=sign_start,
        coast=_coastline(extract),
    )
    _report_kept(report, segments, network, roads)
    graph = Graph(network, roads, build_grid(roads.points, roads.point_start))
    return Compiled(graph, region, _bounds(segments, roads), closures)


def _edges(
    segments: Segments,
    junctions: Junctions,
    signage: Signage,
    access: Ints,
    region: Region,
    report: Report,
) -> tuple[Edges, Ints, Floats]:
    """The edges, with `turn_delay` and `delay_min`."""
    forbidden = forbidden_sequences(segments, report)
    turns = find_turns(segments, junctions, signage, access, forbidden)
    edges = copy_edges(
        segments.side_open,
        turns,
        forbidden,
        manoeuvres.repeated_signals(segments, turns),
        manoeuvres.compound_turns(segments, junctions, turns),
    )
    edges.turn_kind[:] |= packed_angles(turns.angle)[edges.turn_origin]
    minutes = times.turn_minutes(segments, turns, edges, region.drives_on_left)
    delays = np.unique(minutes)
    assert len(delays) <= 256, "the sums of the delays in times.py no longer fit in a byte"
    numbers = in_blocks(len(minutes), lambda some: delays.searchsorted(minutes[some]).astype("u1"))
    return edges, numbers, delays


def _in_units(segments: Segments, positions: Ints) -> Ints:
    return np.rint(segments.points_at(positions) * UNITS_PER_DEGREE).astype(np.int32)


def _side_kinds(segments: Segments) -> Ints:
    kinds = segments.of_way(
        lambda rule: rule.road_class | rule.unpaved * EdgeKind.UNPAVED, np.uint8
    )
    side_kinds: Ints = segments.of_side(lambda side: side.toll * EdgeKind.TOLL, np.uint8)
    side_kinds |= kinds.repeat(2)
    return side_kinds


def _traits(segments: Segments, edges: Edges, leads_on: Bools, is_reached: Bools) -> Ints:
    traits = segments.of_way(
        lambda rule: (
            rule.link * Trait.LINK
            | rule.roundabout * Trait.ROUNDABOUT
            | rule.no_stopping * Trait.NO_STOPPING
        ),
        np.uint8,
    )
    is_plain = np.diff(edges.side, prepend=-1) > 0
    traits[edges.side[leads_on & is_plain] // 2] |= Trait.CAN_LEAVE.value
    traits[edges.side[is_reached] // 2] |= Trait.CAN_ARRIVE.value
    return traits


def _coastline(extract: Extract) -> Floats:
    is_coast = np.array([b"natural=coastline" in tags for tags in extract.tag_sets])
    ways = np.flatnonzero(is_coast[extract.way_tags])
    _, first = spread(extract.way_starts[ways], extract.way_starts[ways + 1] - 1)
    pieces = extract.way_nodes[np.column_stack([first, first + 1])]
    return np.asarray(extract.node_points[pieces[(pieces >= 0).all(axis=1)]])


def _bounds(segments: Segments, roads: Roads) -> Bounds:
    """Of the roads, since a ferry may sail far off the map."""
    on_land = segments.of_way(lambda rule: rule.road_class is not RoadClass.FERRY, bool)
    counts = (on_land | ~on_land.any()).repeat(np.diff(segments.point_start))
    ends = (end(axis[counts]) for end in (np.min, np.max) for axis in roads.points.T)
    return Bounds(*(int(units) / UNITS_PER_DEGREE for units in ends))


def _report_kept(report: Report, segments: Segments, network: Network, roads: Roads) -> None:
    def km(chosen: Ints) -> int:
        return round(float(segments.metres[np.unique(chosen)].sum()) / 1000)

    connected = Trait.CAN_LEAVE | Trait.CAN_ARRIVE
    report.keep("km of road", round(segments.metres.sum() / 1000))
    report.keep("km for access only", km(network.edge_side[network.edge_access == ENDS_ONLY] // 2))
    report.keep("km cut off from the rest", km(np.flatnonzero(~roads.segment_traits & connected)))
    report.keep(
        "barriers", int(segments.of_node(lambda rule: rule.access > Access.OPEN, bool).sum())
    )
    report.keep("edges", len(network.edge_side))

"""Nodes, ways and multipolygons alike, each as one point with what its tags say."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from maps.arrays import Floats, Ints, positions_in, spread, starts_of
from maps.osm.extract import Extract, Relation
from maps.places.gather.nearby import centres
from maps.places.gather.tags import Described, describe
from maps.places.kinds import Standing


class Shapes(NamedTuple):
    """Some ways, without the nodes that the file lacks and the ways that this leaves empty."""

    ways: Ints
    starts: Ints
    nodes: Ints
    owners: Ints  # for each of `nodes`, a position in `ways`
    ends: Floats  # each way's first and last point
    middles: Floats  # a point on each way


def shapes_of(extract: Extract, ways: Ints) -> Shapes:
    owners, slots = spread(extract.way_starts[ways], extract.way_starts[ways + 1])
    nodes = extract.way_nodes[slots]
    sizes = np.bincount(owners[nodes >= 0], minlength=len(ways))
    nodes, ways, sizes = nodes[nodes >= 0], ways[sizes > 0], sizes[sizes > 0]
    starts = starts_of(sizes)
    first, last = starts[:-1], starts[1:] - 1
    ends = extract.node_points[nodes[np.column_stack([first, last])]]
    halfway = nodes[np.column_stack([(first + last) // 2, (first + last + 1) // 2])]
    owners = np.repeat(np.arange(len(ways), dtype=np.int32), sizes)
    return Shapes(ways, starts, nodes, owners, ends, extract.node_points[halfway].mean(axis=1))


@dataclass(frozen=True)
class Objects:
    """Whatever has a name or an address, other than roads."""

    described: list[Described]
    points: Floats
    ends: Floats  # where a line such as a river starts and ends; for the rest, the point twice


def gather_objects(extract: Extract, by_tag_set: list[Described]) -> Objects:
    streets = dict(_associated_streets(extract))

    def described(kind: str, position: int, about: Described) -> Described:
        if about.address.street or (kind, position) not in streets:
            return about
        return about._replace(address=about.address._replace(street=streets[kind, position]))

    wanted = np.array([_is_wanted(about) for about in by_tag_set])
    nodes = np.flatnonzero(wanted[extract.node_tags])
    found = [
        described("n", node, by_tag_set[tag_set])
        for node, tag_set in zip(nodes.tolist(), extract.node_tags[nodes].tolist(), strict=True)
    ]
    wanted &= [about.road is None for about in by_tag_set]
    shapes = shapes_of(extract, np.flatnonzero(wanted[extract.way_tags]))
    is_line = (shapes.ends[:, 0] != shapes.ends[:, 1]).any(axis=1)
    for way, line in zip(shapes.ways.tolist(), is_line.tolist(), strict=True):
        about = described("w", way, by_tag_set[extract.way_tags[way]])
        is_track_or_stream = line and about.kind in _LINES
        found.append(about._replace(standing=Standing.MINOR) if is_track_or_stream else about)
    way_points = np.where(is_line[:, None], shapes.middles, _centres(extract, shapes))
    points = [extract.node_points[nodes], way_points]
    for relation in extract.relations:
        is_area = relation.tags.get("type") == "multipolygon"
        if is_area and _is_wanted(about := describe(relation.tags)):
            outline = shapes_of(extract, _outer_ways(extract, relation))
            if len(outline.nodes):
                found.append(described("r", relation.id, about))
                points.append(extract.node_points[np.unique(outline.nodes)].mean(0, keepdims=True))
    all_points = np.concatenate(points)
    ends = np.stack([all_points, all_points], axis=1)
    ends[len(nodes) + np.flatnonzero(is_line)] = shapes.ends[is_line]
    return Objects(found, all_points, ends)


_LINES = {
    "river", "stream", "canal", "ditch", "drain", "coastline", "administrative", "ferry",
    "rail", "light_rail", "subway", "tram", "abandoned", "disused",
}  # fmt: skip


def _is_wanted(about: Described) -> bool:
    return bool(about.name or about.house_name or about.address.number or about.address.postcode)


def _centres(extract: Extract, shapes: Shapes) -> Floats:
    """The centre of each closed way, whose last node repeats its first."""
    counted = np.ones(len(shapes.nodes), bool)
    counted[shapes.starts[1:] - 1] = False
    counted[shapes.starts[:-1]] = True
    return centres(extract.node_points[shapes.nodes[counted]], shapes.owners[counted])


def _outer_ways(extract: Extract, relation: Relation) -> Ints:
    ids = [way.id for way in relation.members if way.kind == "w" and way.role != "inner"]
    ways = positions_in(extract.way_ids, np.array(ids, np.int64))
    return ways[ways >= 0]


def _associated_streets(extract: Extract) -> Iterator[tuple[tuple[str, int], str]]:
    """Members of associatedStreet relations (by position; relations by id), with the street."""
    for relation in extract.relations:
        if relation.tags.get("type") != "associatedStreet":
            continue
        members = [(member, extract.position_of(member)) for member in relation.members]
        names = [relation.tags.get("name")] + [
            extract.tags(extract.way_tags[way]).get("name")
            for member, way in members
            if member.kind == "w" and member.role == "street" and way >= 0
        ]
        if name := next(filter(None, names), None):
            for member, position in members:
                yield (member.kind, member.id if member.kind == "r" else position), name

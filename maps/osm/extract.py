"""What Byway keeps of an OpenStreetMap file, as flat arrays."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from maps.arrays import Floats, Ints, positions_in
from maps.osm import opl

type Tags = dict[str, str]


class Member(NamedTuple):
    kind: str  # "n", "w" or "r"
    id: int
    role: str


class Relation(NamedTuple):
    id: int
    tags: Tags
    members: list[Member]


@dataclass(frozen=True)
class Extract:
    """Nodes and ways are sorted by id, and known elsewhere by their position in that order."""

    node_ids: Ints
    node_points: Floats  # [lon, lat]; across 180° longitudes run on past ±180
    node_tags: Ints  # a position in `tag_sets`
    way_ids: Ints
    way_starts: Ints  # way w is way_nodes[way_starts[w]:way_starts[w + 1]]
    way_nodes: Ints  # -1 for a node that the file lacks
    way_tags: Ints  # a position in `tag_sets`
    relations: list[Relation]
    tag_sets: list[bytes]  # each distinct set once, still encoded; the first is empty

    def tags(self, tag_set: int) -> Tags:
        return opl.decode_tags(self.tag_sets[tag_set])

    def read_tags[Reading](
        self, tag_sets: Ints, read: Callable[[Tags], Reading]
    ) -> tuple[list[Reading], Ints]:
        """Apply `read` once per distinct set: the readings, and each object's among them."""
        distinct, which = np.unique(tag_sets, return_inverse=True)
        return [read(self.tags(tag_set)) for tag_set in distinct.tolist()], which

    def tagged_nodes(self) -> Iterator[tuple[int, Tags]]:
        for node in np.flatnonzero(self.node_tags).tolist():
            yield node, self.tags(self.node_tags[node])

    def nodes_of(self, way: int) -> Ints:
        return self.way_nodes[self.way_starts[way] : self.way_starts[way + 1]]

    def position_of(self, member: Member) -> int:
        """The member's position among the nodes or the ways, or -1 if the file lacks it."""
        if member.kind == "r":
            return -1
        ids = self.node_ids if member.kind == "n" else self.way_ids
        return int(positions_in(ids, np.array([member.id]))[0])

"""Which sides serve only to leave or reach a place, always or at times."""

from collections import defaultdict
from itertools import count

import numpy as np

from maps.arrays import Ints, starts_of
from maps.compiler.connectivity import LARGE_PART, Reach, groups_of
from maps.compiler.copies import Edges
from maps.compiler.segments import Segments
from maps.graph import ENDS_ONLY, FIRST_CLOSURE, PUBLIC
from maps.rules.access import Access
from maps.rules.nodes import NodeRule
from maps.rules.ways import Passage


def side_access(segments: Segments) -> tuple[Ints, list[tuple[str, ...]]]:
    """Each side's value for `edge_access`, and the timed closures that those values number."""
    closures: dict[tuple[str, ...], int] = defaultdict(count(FIRST_CLOSURE).__next__)

    def code(rule: Passage | NodeRule) -> int:
        if rule.access is Access.ENDS_ONLY:
            return ENDS_ONLY
        return closures[rule.closures] if rule.closures and rule.access is Access.OPEN else PUBLIC

    access = segments.of_side(code, np.int32)
    # Nobody drives the whole of a segment that ends at a gate but to pass the gate.
    at_nodes = segments.of_node(code, np.int32)
    for gate in (at_nodes[segments.side_tail], at_nodes[segments.side_head]):
        both = (access != PUBLIC) & (gate != PUBLIC) & (access != gate)
        access = np.where(both, ENDS_ONLY, np.maximum(access, gate))
    return access.astype(np.uint16), list(closures)


def with_pockets(access: Ints, edges: Edges, reach: Reach) -> Ints:
    """Make public streets ends only where they lie behind roads that are.

    Routes are the same without this, as a search crosses such roads when it must. But it would
    first try every other road on the map.
    """
    is_public = access[edges.side] != ENDS_ONLY
    onto_public = is_public[edges.turn_to]
    turn_start = starts_of(onto_public)[edges.turn_start].astype(np.int32)
    public = Reach(turn_start, edges.turn_to[onto_public])
    if public.largest < LARGE_PART:
        return access
    is_pocket = np.zeros(len(access), bool)
    is_pocket[edges.side[reach.in_large_part]] = True
    is_pocket[edges.side[public.in_large_part]] = False
    return np.where(is_pocket, ENDS_ONLY, access).astype(access.dtype)


def zones(segments: Segments, access: Ints) -> Ints:
    restricted = ((access != PUBLIC) & segments.side_open).reshape(-1, 2).any(axis=1)
    tails, heads = segments.side_tail[0::2], segments.side_tail[1::2]
    node_zone = groups_of(len(segments.node_degree), tails[restricted], heads[restricted])
    return np.where(restricted, node_zone[tails], -1).astype(np.int32)

"""The road graph, as flat arrays.

- A *segment* is a piece of one way between two nodes of the graph.
- A *side* is a segment driven one way: 2 * segment along the way, 2 * segment + 1 against it.
- An *edge* is a side as the search sees it. A side that cars may drive has one plain edge, and
  copies of it wherever what a car may do next depends on how it came.
- A *turn* is a legal move from one edge to the next, even straight on.

Each feature of a route is a sum over its edges and turns.
"""

from enum import IntEnum
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from maps.arrays import Floats, Ints, load_arrays, save_arrays


class RoadClass(IntEnum):
    MOTORWAY = 0
    TRUNK = 1
    PRIMARY = 2
    SECONDARY = 3
    TERTIARY = 4
    MINOR = 5
    RESIDENTIAL = 6
    SERVICE = 7
    FERRY = 8


class EdgeKind(IntEnum):
    """Bits of `edge_kind`."""

    CLASS = 15
    TOLL = 16
    UNPAVED = 32


class Turn(IntEnum):
    """Bits of `turn_kind`. The first six are what a route counts; the rest guide the driver.

    The six bits above these hold the turn's angle: see `angles_of`.
    """

    LEFT = 1
    RIGHT = 2
    U = 4
    INTERSECTION = 8
    SIGNAL = 16
    ROUNDABOUT = 32
    KEEP_LEFT = 64
    KEEP_RIGHT = 128
    PASSES_EXIT = 256  # of a roundabout
    MID_MANOEUVRE = 512  # the rest of a turn that was counted where it began

    COUNTED = 63
    TURNING = LEFT | RIGHT | U
    KEEPING = KEEP_LEFT | KEEP_RIGHT


class Trait(IntEnum):
    """Bits of `segment_traits` and `edge_traits`."""

    LINK = 1
    ROUNDABOUT = 2
    NO_STOPPING = 4  # a motorway, ramp, tunnel, bridge or ferry
    CAN_LEAVE = 8  # for a large part of the network
    CAN_ARRIVE = 16  # from one


# Values of `edge_access`. Higher ones are timed closures, listed in the manifest in that order.
PUBLIC = 0
ENDS_ONLY = 1
FIRST_CLOSURE = 2

# At a junction, a dead end or a stop.
U_TURN_SECONDS = 25.0


# How an angle is held in `turn_kind`.
ANGLE_SHIFT = 10
ANGLE_STEP = 7.5
STRAIGHT_ON = 24


def packed_angles(degrees: Ints) -> Ints:
    steps = (degrees / np.float32(ANGLE_STEP)).astype(np.int8)
    return (steps + STRAIGHT_ON).astype(np.uint16) << ANGLE_SHIFT


def angles_of(turn_kinds: Ints) -> Floats:
    """Degrees, rounded towards zero to a step. Right is positive, and turning back is 180."""
    return (turn_kinds >> ANGLE_SHIFT) * ANGLE_STEP - STRAIGHT_ON * ANGLE_STEP


class Network(NamedTuple):
    """What a search reads."""

    edge_side: Ints  # ascending, so a side's edges are together, the plain one first
    edge_head: Ints  # the node that it leads to
    edge_km: Floats
    edge_min: Floats
    edge_kind: Ints
    edge_access: Ints
    turn_start: Ints  # edge e has turns turn_start[e]:turn_start[e + 1]
    turn_to: Ints
    turn_kind: Ints
    turn_delay: Ints  # a position in `delay_min`, as turns take only a few different times
    delay_min: Floats
    segment_zone: Ints  # shared by adjoining roads that are, or at times are, ends only; else -1


class Roads(NamedTuple):
    """What snapping and directions read."""

    points: Ints  # [lon, lat] in geometry.UNITS_PER_DEGREE
    point_start: Ints  # segment s is points[point_start[s]:point_start[s + 1]]
    segment_traits: Ints
    segment_stretch: Ints  # shared by the segments from one intersection to the next
    side_tail: Ints  # the node that it leaves
    side_start: Ints  # side s has edges side_start[s]:side_start[s + 1]
    side_sign: Ints
    node_start: Ints  # node_sides[node_start[n]:node_start[n + 1]] leave node n
    node_sides: Ints
    edge_traits: Ints  # CAN_LEAVE and CAN_ARRIVE, which for a segment hold if they do either way
    sign_text: Ints  # see signs.py
    sign_start: Ints
    coast: Floats  # straight pieces of coastline, as [piece, end, lon or lat]


class Grid(NamedTuple):
    """The segments in each small square of the map; see grid.py."""

    cell_key: Ints
    cell_start: Ints
    cell_segments: Ints


class Graph(NamedTuple):
    network: Network
    roads: Roads
    grid: Grid

    def save(self, folder: Path) -> None:
        for part in self:
            save_arrays(folder, part)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(
            load_arrays(folder, Network), load_arrays(folder, Roads), load_arrays(folder, Grid)
        )

    def edges_of(self, side: int) -> range:
        return range(self.roads.side_start.item(side), self.roads.side_start.item(side + 1))

    def sides_leaving(self, node: int) -> list[int]:
        """Whether or not a car may drive them."""
        first, last = self.roads.node_start.item(node), self.roads.node_start.item(node + 1)
        sides: list[int] = self.roads.node_sides[first:last].tolist()
        return sides

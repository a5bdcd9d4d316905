"""The bundles of arrays that kernels share."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from maps.arrays import Bools, Floats, Ints

# An arc is driven up the hierarchy or down it, and is listed at its lower end.
UP, DOWN = 0, 1
TICKS_PER_MINUTE = 256
SCALES = (2 ** (np.arange(256) / 8 - 20)).astype(np.float32)
# Bounds are summed in single precision, and must stay bounds.
ROUNDED_DOWN = 1 - 1e-4

# What precedes an edge of a route where no turn does.
SETS_OFF, TURNS_ROUND = -1, -2


class Prices(NamedTuple):
    """Weights, arranged as a search needs them. With lanes, each has a last axis by lane."""

    per_minute: Floats  # holds one value
    per_km: Floats  # by edge kind
    per_turn: Floats  # by the counted bits of a turn's kind


class Limits(NamedTuple):
    """What one trip may not do."""

    is_ends_only: Bools  # by edge access
    segment_mark: Ints  # 0 for nearly all; empty if for all
    mark_per_km: Floats  # the surcharge for each mark; infinite for a road that is removed
    trespass: float  # the charge for using an ends-only road on the way; infinite if it can be


class Starts(NamedTuple):
    """Where one leg may start: each at a share of the way along an edge."""

    edges: Ints
    shares: Floats
    costs: Floats  # so far
    zone: int


class Goal(NamedTuple):
    """Where one leg may finish: its ends."""

    edges: Ints
    nodes: Ints  # that those edges leave
    shares: Floats
    is_awaited: Bools  # the search goes on until it has the cost to these and any one end
    zone: int


class Leg(NamedTuple):
    edges: Ints
    turns: Ints  # onto each edge; for the first, SETS_OFF or TURNS_ROUND
    spans: Floats  # the shares of each edge that are driven from and to


class Hierarchy(NamedTuple):
    """A contraction hierarchy over nodes, which it knows by rank. Arcs lead to ancestors.

    The arcs of high nodes have a cost in each lane. Those of low nodes are many and short, and
    their time alone bounds them well enough.
    """

    node_rank: Ints
    parent: Ints  # in the elimination tree; -1 at a root
    arc_start: Ints  # by 2 * rank + UP or DOWN
    arc_head: Ints
    low_ticks: Ints  # for the first arcs
    high_steps: Ints  # [arc, lane] for the rest, in units of the arc's scale
    high_scale: Ints  # a position in SCALES
    lane_worth: Floats  # how much each lane counts on this map, which guides the mix


class Mix(NamedTuple):
    """What the hierarchy's arcs cost at least, under one set of weights."""

    lanes: Floats  # how much of each
    per_tick: float
    kept: Floats  # by high arc, its cost once that is worked out and else 0; or empty


class Bounds(NamedTuple):
    """Lower bounds on the cost to the end of one leg, for the nodes asked about so far."""

    rank_bound: Floats
    rank_search: Ints  # the search that the bound is for, so older ones lapse with no sweep
    search: Ints  # holds one value
    stack: Ints


class Stations(NamedTuple):
    """The ends of edges, numbered in the order of their nodes; see hierarchy.py."""

    of_edge: Ints
    node: Ints
    node_start: Ints
    move_start: Ints  # by station: the turns that join it to a later one
    move_tail: Ints
    move_turn: Ints


class Front(NamedTuple):
    """The arcs among the ancestors of what is being contracted. No two of them have one depth."""

    depth: Ints
    costs: Floats  # [depth of the tail, depth of the head, lane]
    has_arc: Bools
    heads: Ints  # [depth of the lower end, UP or DOWN, position]
    counts: Ints


class Arcs(NamedTuple):
    heads: Ints  # the higher end
    costs: Floats  # [arc, lane]


type Records = NDArray[Any]
# A search's record of an edge that it has reached.
LABEL = np.dtype(
    [
        ("cost", np.float64),  # to the far end of the edge
        ("bound", np.float64),  # from there to the end of the leg
        ("edge", np.int32),
        ("parent", np.int32),  # for a start, -1 - its position among the starts
        ("turn", np.int32),
        ("position", np.int32),  # in the heap; -1 outside it
    ],
    align=True,
)
# A way onto an edge, before it is weighed against that edge's label.
MOVE = np.dtype(
    [
        ("before", np.float64),  # the cost as far as `share` of the edge
        ("share", np.float64),
        ("whole", np.float64),  # the edge's own cost
        ("onto", np.int32),
        ("rank", np.int32),  # of the edge's head
        ("parent", np.int32),
        ("turn", np.int32),
    ],
    align=True,
)


class Labels(NamedTuple):
    """A search's working memory."""

    edge_label: Ints  # counts from `counter[0]`, so older entries lapse with no sweep
    edge_end: Ints  # 1 + its position among the ends, else 0
    counter: Ints  # the first label's number, and the next free one's
    records: Records
    heap_keys: Floats
    heap_labels: Ints
    batch: Ints  # the labels being settled
    moves: Records  # out of those

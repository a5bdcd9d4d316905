"""The bundles of arrays that kernels share."""

from typing import NamedTuple

from maps.arrays import Bools, Floats, Ints

# Weight vectors that the hierarchy holds side by side. A constant, so that loops over them
# compile to a few vector instructions.
LANES = 16
# The two halves of an arc.
UP, DOWN = 0, 1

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
    segment_mark: Ints  # 0 for nearly all
    mark_per_km: Floats  # the surcharge for each mark; infinite for a road that is removed
    trespass: float  # the charge for using an ends-only road on the way; infinite if it can be


class Ends(NamedTuple):
    """Where one leg may start and finish: at a share of the way along an edge."""

    start_edges: Ints
    start_shares: Floats
    start_costs: Floats
    start_zone: int
    end_edges: Ints
    end_shares: Floats
    end_is_awaited: Bools  # the search goes on until it has the cost to these and any one end
    end_zone: int


class Hierarchy(NamedTuple):
    """A contraction hierarchy over nodes, which it knows by rank. Arcs lead up in rank."""

    node_rank: Ints
    parent: Ints  # in the elimination tree; every arc leads to an ancestor; -1 at a root
    arc_start: Ints
    arc_head: Ints  # ascending for each node
    arc_costs: Ints  # [UP or DOWN, arc, lane], as 16-bit floats; see bounds.py


class Distances(NamedTuple):
    """Each lane's distance to the end of one leg, for the nodes asked about so far."""

    node_row: Ints  # by rank; counts from `counters[0]`, so older entries lapse with no sweep
    rows: Floats  # [row, lane]
    counters: Ints  # the first row's number, and the next free one's
    stack: Ints


class Labels(NamedTuple):
    """A search's record of the edges that it has reached. Arrays are by label."""

    edge_label: Ints  # by edge; counts from `counter[0]`, so older entries lapse with no sweep
    edge_end: Ints  # by edge: 1 + its position among the ends, else 0
    counter: Ints
    edge: Ints
    cost: Floats  # to the far end of the edge
    bound: Floats  # from there to the end of the leg
    parent: Ints  # for a start, -1 - its position among the starts
    turn: Ints
    heap_position: Ints  # -1 outside the heap
    heap_keys: Floats  # these two by position in the heap
    heap_labels: Ints

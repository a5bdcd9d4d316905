"""Sum a route's edges into runs: edges in a row with nothing to say between them."""

from engine.kernels.layout import TURNS_ROUND
from maps.arrays import Floats, Ints
from maps.graph import ANGLE_SHIFT, ANGLE_STEP, STRAIGHT_ON, U_TURN_SECONDS, Network, Trait, Turn
from maps.jit import kernel

# Degrees by which a road must bend at an intersection for that to be worth a step.
CORNER_FROM = 60
_UNTOLD = Turn.INTERSECTION | Turn.SIGNAL
_TOLD_TRAITS = Trait.LINK | Trait.ROUNDABOUT


@kernel
def find_runs(
    network: Network,
    side_sign: Ints,
    segment_traits: Ints,
    edges: Ints,
    turns: Ints,
    spans: Floats,
    facts: Ints,
    totals: Floats,
) -> int:
    """Fill a column of `facts` and of `totals` for each run. Returns how many there are.

    Facts are the first edge's position, the turn onto it and its angle, and the sign, kind, traits
    and access of the road. Totals are km and minutes.
    """
    run, road = -1, (-1, -1, -1, -1)
    for position in range(len(edges)):
        edge, turn = edges[position], turns[position]
        side, before = network.edge_side[edge], road
        road = (
            side_sign[side] + 0,
            network.edge_kind[edge] + 0,
            segment_traits[side >> 1] & _TOLD_TRAITS,
            network.edge_access[edge] + 0,
        )
        kind, angle, minutes = 0, 0.0, 0.0
        if turn >= 0:
            kind, minutes = (
                network.turn_kind[turn] & (1 << ANGLE_SHIFT) - 1,
                network.delay_min[network.turn_delay[turn]],
            )
            angle = ((network.turn_kind[turn] >> ANGLE_SHIFT) - STRAIGHT_ON) * ANGLE_STEP
        elif turn == TURNS_ROUND:
            kind, minutes = Turn.U.value, U_TURN_SECONDS / 60
        is_corner = kind & Turn.INTERSECTION.value and abs(angle) >= CORNER_FROM
        if turn < 0 or kind & ~_UNTOLD or is_corner or road != before:
            run += 1
            facts[0, run], facts[1, run], facts[2, run] = position, kind, angle
            facts[3, run], facts[4, run], facts[5, run], facts[6, run] = road
            totals[0, run] = totals[1, run] = 0
        share = spans[position, 1] - spans[position, 0]
        totals[0, run] += network.edge_km[edge] * share
        totals[1, run] += network.edge_min[edge] * share + minutes
    return run + 1

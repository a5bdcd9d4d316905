"""What holds for any sensible driver. Learning and tweaks stay within it.

Weights here are in minutes of driving, so time's own weight is 1.
"""

import numpy as np

from engine.features import CLASSES, FASTEST, Feature, Vector, ones_at, vector

# A middling trip through a town and out of it, to say what share of a cost each weight makes.
TYPICAL_TRIP = vector(
    time_min=15, distance_km=10,
    left_turns=3, right_turns=3, u_turns=0.1, intersections=50, signals=6, roundabouts=1.5,
    motorway_km=1.5, trunk_km=1, primary_km=2, secondary_km=2, tertiary_km=1.5,
    minor_km=0.7, residential_km=1.1, service_km=0.2, toll_km=0.5, unpaved_km=0.05,
)  # fmt: skip
MIN_SHARE_OF_TIME_AND_DISTANCE = 0.1
ROUND_A_BLOCK_MIN = 1.2  # about what it takes; engine.loops deals with quicker ones
WORST_KM_MIN = 15  # the most that a kilometre of any road adds, with its toll and surface

CAPS = vector(
    time_min=1, distance_km=10,
    left_turns=5, right_turns=5, u_turns=10, intersections=1, signals=3, roundabouts=4,
    motorway_km=6, trunk_km=6, primary_km=5, secondary_km=5, tertiary_km=5,
    minor_km=8, residential_km=8, service_km=10, toll_km=10, unpaved_km=15, ferry_km=15,
)  # fmt: skip


def turn_across(drives_on_left: bool) -> Feature:
    return Feature.RIGHT_TURNS if drives_on_left else Feature.LEFT_TURNS


def kerb_side_turn(drives_on_left: bool) -> Feature:
    return turn_across(not drives_on_left)


def default_weights(drives_on_left: bool) -> Vector:
    """A driver of whom nothing is known: near the middle of those that the learner imagines."""
    weights = vector(
        time_min=1, distance_km=0.17,
        u_turns=0.9, intersections=0.012, signals=0.1, roundabouts=0.08,
        motorway_km=0.2, trunk_km=0.2, primary_km=0.15, secondary_km=0.15, tertiary_km=0.15,
        minor_km=0.3, residential_km=0.4, service_km=0.6, toll_km=0.3, unpaved_km=1.2, ferry_km=0.7,
    )  # fmt: skip
    weights[turn_across(drives_on_left)] = 0.25
    weights[kerb_side_turn(drives_on_left)] = 0.15
    return weights


def prior_rows(drives_on_left: bool) -> Vector:
    """Rows r such that sensible weights w have r·w >= 0."""
    basics = ones_at(Feature.TIME_MIN, Feature.DISTANCE_KM)
    return np.array(
        [
            TYPICAL_TRIP * (basics - MIN_SHARE_OF_TIME_AND_DISTANCE),
            # So the turn across traffic also costs no more than the other turn plus a U-turn.
            ones_at(Feature.U_TURNS) - ones_at(turn_across(drives_on_left)),
        ]
    )


def detour_rows(drives_on_left: bool) -> Vector:
    """Further rows for learned weights: unlike a tweak, nobody asked for these outright."""
    across, kerb = ones_at(turn_across(drives_on_left)), ones_at(kerb_side_turn(drives_on_left))
    block = ROUND_A_BLOCK_MIN * FASTEST
    surcharges = ones_at(Feature.TOLL_KM, Feature.UNPAVED_KM)
    return np.array(
        [
            # No going round a block, by three turns one way, to dodge one turn the other way.
            3 * kerb + block - across,
            3 * across + block - kerb,
            ones_at(Feature.U_TURNS) + across - kerb,
            *(WORST_KM_MIN * FASTEST - ones_at(road) - surcharges for road in CLASSES),
            WORST_KM_MIN * FASTEST - ones_at(Feature.FERRY_KM, Feature.TOLL_KM),
        ]
    )


def paper_rows(drives_on_left: bool) -> Vector:
    """The two prior constraints of Fiechter and Rogers, which depend on the units."""
    across, kerb = ones_at(turn_across(drives_on_left)), ones_at(kerb_side_turn(drives_on_left))
    basics = ones_at(Feature.TIME_MIN, Feature.DISTANCE_KM)
    return np.array(
        [basics - MIN_SHARE_OF_TIME_AND_DISTANCE, kerb + ones_at(Feature.U_TURNS) - across]
    )

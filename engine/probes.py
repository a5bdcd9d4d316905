"""Weights near a driver's own, whose optima are the candidates for alternative routes.

Each adds one or two tastes, since a search is quickest for weights that are large on few features.
The list was tuned for the regret that it saves simulated drivers, most useful first.
"""

from functools import cache

import numpy as np

from engine.features import CLASSES, FASTEST, HIGHWAY, TURNS, Vector, ones_at, vector
from engine.priors import kerb_side_turn, turn_across

_WORTH_A_SEARCH = 0.05  # the least that a taste must add to route A's cost, as a share of it
_MOST_TASTES = 9


@cache
def tastes(drives_on_left: bool) -> Vector:
    across, kerb = ones_at(turn_across(drives_on_left)), ones_at(kerb_side_turn(drives_on_left))
    return np.array(
        [
            vector(toll_km=4, unpaved_km=8, ferry_km=8),
            vector(distance_km=2.5),
            4 * ones_at(*HIGHWAY),
            vector(signals=1.5),
            4 * ones_at(*CLASSES[5:]),
            0.75 * ones_at(*TURNS) + vector(primary_km=2),
            vector(roundabouts=1, secondary_km=1.5),
            1.4 * ones_at(*CLASSES[2:]) + vector(intersections=0.3),
            # A third as much on the other turn, or three of those round a block would be cheaper.
            2.1 * across + 0.7 * kerb + vector(u_turns=2.1),
            1.5 * kerb + 0.5 * across + vector(u_turns=1.5) + 2 * ones_at(*HIGHWAY),
            vector(roundabouts=2),
            vector(tertiary_km=3),
            vector(signals=0.6),
        ]
    )


def probes(weights: Vector, features: Vector, drives_on_left: bool) -> Vector:
    """For a driver whose own best route has these features; a row each."""
    added = tastes(drives_on_left)
    useful = added[added @ features > _WORTH_A_SEARCH * (weights @ features)]
    return np.vstack([FASTEST, weights + useful[:_MOST_TASTES]])

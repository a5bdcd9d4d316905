"""Weights near a driver's own, whose optima are the candidates for alternative routes.

Each adds one or two tastes, since a search is quickest for weights that are large on few features.
The list was picked greedily for the regret that it saves simulated drivers, most useful first.
"""

from functools import cache

import numpy as np

from engine.features import CLASSES, FASTEST, HIGHWAY, TURNS, Vector, ones_at, vector
from engine.priors import kerb_side_turn, turn_across

_WORTH_A_SEARCH = 0.05  # the least that a taste must add to route A's cost, as a share of it
_MOST_TASTES = 9


@cache
def tastes(drives_on_left: bool) -> Vector:
    highways, small_roads = ones_at(*HIGHWAY), ones_at(*CLASSES[5:])
    lesser_roads = small_roads + vector(tertiary_km=0.8)
    across, kerb = ones_at(turn_across(drives_on_left)), ones_at(kerb_side_turn(drives_on_left))
    return np.array(
        [
            vector(toll_km=4, unpaved_km=10, ferry_km=10),
            0.7 * ones_at(*TURNS) + 1.8 * lesser_roads,
            vector(signals=1.5),
            1.8 * highways + 2 * small_roads,
            vector(distance_km=2.5),
            1.2 * across + 0.4 * kerb + vector(u_turns=1.2),
            2 * highways + vector(primary_km=2, secondary_km=1),
            vector(secondary_km=2.5),
            ones_at(*CLASSES[2:]) + vector(intersections=0.15),
            2 * small_roads + vector(primary_km=1.4),
            vector(roundabouts=2),
            2.5 * lesser_roads,
        ]
    )


def probes(weights: Vector, features: Vector, drives_on_left: bool) -> Vector:
    """For a driver whose own best route has these features; a row each."""
    added = tastes(drives_on_left)
    useful = added[added @ features > _WORTH_A_SEARCH * (weights @ features)]
    return np.vstack([FASTEST, weights + useful[:_MOST_TASTES]])

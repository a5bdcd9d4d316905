"""The weights that the hierarchy is priced for.

They decide only how fast a search is, never what it finds. A zero among a driver's weights rules
out every lane that has that feature, so most lanes have few.
"""

import numpy as np

from engine.features import vector

_SMALL_ROADS = {"minor_km": 2, "residential_km": 2, "service_km": 2}
_MAIN_ROADS = {"primary_km": 2, "secondary_km": 2}

# [feature, lane]. The first is time alone, which also tells what cannot be reached.
LANE_WEIGHTS = np.column_stack(
    [
        vector(time_min=1),
        vector(distance_km=1),
        vector(time_min=1, distance_km=1),
        vector(time_min=1, motorway_km=2, trunk_km=2),
        vector(time_min=1, **_MAIN_ROADS, tertiary_km=2, **_SMALL_ROADS),
        vector(time_min=1, **_SMALL_ROADS),
        vector(time_min=1, tertiary_km=2, **_SMALL_ROADS),
        vector(time_min=1, **_MAIN_ROADS),
        vector(time_min=1, motorway_km=2, trunk_km=2, **_MAIN_ROADS),
        vector(time_min=1, intersections=0.3),
        vector(time_min=1, signals=2),
        vector(time_min=1, roundabouts=3),
        vector(time_min=1, left_turns=2, right_turns=2, u_turns=2),
        vector(time_min=1, toll_km=4),
        vector(time_min=1, motorway_km=2),
        vector(time_min=1, unpaved_km=10, ferry_km=10),
    ]
)

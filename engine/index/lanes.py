"""The weights that the hierarchy is priced for, as fitted by tests/bench/fit_lanes.py.

They decide only how fast a search is, never what it finds. A zero among a driver's weights rules
out every lane that has that feature, so most lanes have few.
"""

from pathlib import Path

import numpy as np

from engine.features import CLASSES, Vector
from engine.priors import TYPICAL_TRIP

_FITTED = np.loadtxt(Path(__file__).with_suffix(".csv"), delimiter=",", skiprows=1).T
# An arc's lanes share one scale, so none may dwarf the others, even where its feature is rare.
_SIZES = np.concatenate([TYPICAL_TRIP[: CLASSES[0]], TYPICAL_TRIP[CLASSES[0] :].clip(4)]) @ _FITTED

# [feature, lane]. The first is time alone.
LANE_WEIGHTS: Vector = _FITTED * (_SIZES[0] / _SIZES)
# The most useful come first. Half of them cost a third more time, and save a third of the index.
LANES_OF_A_LARGE_MAP = 32

"""Chain ways into strokes: the long lines that the eye follows through junctions.

A map that drops or keeps whole strokes has no broken roads.
"""

import numpy as np

from maps.arrays import Ints
from maps.scenery.lines import Lines, Pieces

_MIN_STRAIGHTNESS = 0.3  # the cosine of the sharpest bend within a stroke
_SAME_NAME_BONUS = 1.0
_SAME_RANK_BONUS = 0.5
_MAX_ENDS_AT_A_NODE = 5


def strokes_of(pieces: Pieces, lines: Lines, ranks: Ints, names: Ints) -> Ints:
    """Each piece's stroke, numbered by one of its pieces. Ranks in a stroke step by one at most."""
    # End 2p is the start of piece p, and end 2p + 1 is its finish.
    tips = _tips(lines.starts)
    inward = lines.points[tips + np.tile([1, -1], lines.total)] - lines.points[tips]
    heading = np.arctan2(*inward.T.astype(np.float32))
    nodes = pieces.nodes[_tips(pieces.starts)]
    by_node = np.argsort(nodes, kind="stable")
    nodes = nodes[by_node]

    partner, best = np.full(len(tips), -1), np.full(len(tips), _MIN_STRAIGHTNESS)
    for apart in range(1, _MAX_ENDS_AT_A_NODE):
        meet = np.flatnonzero(nodes[apart:] == nodes[:-apart])
        one, other = by_node[meet], by_node[meet + apart]
        step = np.abs(ranks[one // 2] - ranks[other // 2])
        same_name = (names[one // 2] == names[other // 2]) & (names[one // 2] > 0)
        straightness = -np.cos(heading[one] - heading[other])
        fit = straightness + _SAME_NAME_BONUS * same_name + _SAME_RANK_BONUS * (step == 0)
        fit[(step > 1) | (straightness < -0.5)] = 0
        for end, candidate in ((one, other), (other, one)):
            better = fit > best[end]
            partner[end[better]], best[end[better]] = candidate[better], fit[better]
    return _chains(partner)


def _tips(starts: Ints) -> Ints:
    return np.column_stack([starts[:-1], starts[1:] - 1]).ravel()


def _chains(partner: Ints) -> Ints:
    """Follow ends that chose each other, doubling the stride, to each chain's lowest piece."""
    ends = np.arange(len(partner))
    onward = np.where((partner >= 0) & (partner[partner] == ends), partner ^ 1, ends)
    lowest = np.minimum(ends, onward) // 2
    moving = np.flatnonzero(onward != ends)
    for _ in range(len(ends).bit_length()):
        ahead = onward[moving]
        lowest[moving] = np.minimum(lowest[moving], lowest[ahead])
        onward[moving] = onward[ahead]
        moving = moving[onward[moving] != ahead]
    strokes: Ints = np.minimum(lowest[::2], lowest[1::2])
    return strokes

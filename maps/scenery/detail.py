"""How far out each line and name stays on the map: until more important ones crowd it.

So a lane in empty country is drawn at a scale where a city shows only its main roads.
"""

import numpy as np

from maps.arrays import Floats, Ints
from maps.scenery.lines import Lines
from maps.scenery.store import GRIDS, square_keys

_DOTS = [2.0**power for power in range(1, 2 * len(GRIDS) + 1)]
_NEIGHBOURHOOD_DOTS = 24
_SAMPLE_DOTS = 6  # also the length of the shortest stroke worth drawing
_NAMES_PER_NEIGHBOURHOOD = 3


def line_reaches(
    lines: Lines, strokes: Ints, weights: Floats, max_ink: float
) -> tuple[Floats, Ints]:
    """Each line's reach, and the lines in order of importance.

    A stroke matters by the root of its length times its lines' mean weight. It is drawn while
    those that matter more cover less than `max_ink` of the dots around it.
    """
    travelled = lines.travelled()
    offsets = travelled[lines.starts[:-1]]
    lengths = travelled[lines.starts[1:] - 1] - offsets
    stroke_lengths = np.bincount(strokes, lengths)
    importance = np.bincount(strokes, lengths * weights) / np.sqrt(stroke_lengths + 1)
    shown = order = np.lexsort((strokes, -importance[strokes]))
    xs, ys = np.ascontiguousarray(lines.points.T)

    reaches = np.full(len(stroke_lengths), _DOTS[0])
    for dot in _DOTS:
        spacing = dot * _SAMPLE_DOTS
        shown = shown[(reaches[strokes[shown]] >= dot) & (stroke_lengths[strokes[shown]] > spacing)]
        ends = np.cumsum(lengths[shown])
        if not len(ends):
            break
        along = np.arange(0, ends[-1], spacing)
        slot = ends.searchsorted(along, "right")
        sampled = shown[slot]
        along += (offsets[shown] + lengths[shown] - ends)[slot]
        crowd = _earlier_neighbours(
            np.interp(along, travelled, xs), np.interp(along, travelled, ys), dot
        )
        ink = crowd * _SAMPLE_DOTS / _NEIGHBOURHOOD_DOTS**2
        samples = np.bincount(strokes[sampled])
        seen = np.flatnonzero(samples)
        crowding = np.bincount(strokes[sampled], ink)[seen] / samples[seen] / max_ink
        reaches[seen] = np.minimum(dot / crowding.clip(0.5, 1), stroke_lengths[seen] / _SAMPLE_DOTS)
    return reaches[strokes], order


def point_reaches(points: Floats) -> Floats:
    """The reach of each point, given in order of importance."""
    reaches = np.full(len(points), _DOTS[0])
    shown = np.arange(len(points))
    for dot in _DOTS:
        crowd = _earlier_neighbours(points[shown, 0], points[shown, 1], dot)
        shown = shown[crowd < _NAMES_PER_NEIGHBOURHOOD]
        reaches[shown] = 2 * dot
    return reaches


def _earlier_neighbours(xs: Floats, ys: Floats, dot: float) -> Ints:
    """How many of the points before each lie in its square neighbourhood."""
    side = dot * _NEIGHBOURHOOD_DOTS
    squares = square_keys((xs / side).astype(np.int64), (ys / side).astype(np.int64))
    order = np.argsort(squares, kind="stable")
    position = np.arange(len(order))
    first = np.diff(squares[order], prepend=-1) != 0
    earlier = np.empty_like(order)
    earlier[order] = position - np.maximum.accumulate(position * first)
    return earlier

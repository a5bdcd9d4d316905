"""How far out each line and name stays on the map: until more important ones crowd it.

So a lane in empty country is drawn at a scale where a city shows only its main roads.
"""

import numpy as np

from maps.arrays import Floats, Ints
from maps.scenery.lines import Lines
from maps.scenery.store import GRIDS, square_keys

_DOTS = (*GRIDS[1:], 2 * GRIDS[-1])
_LEAST_REACH = 2.0  # close up, everything shows
_NEIGHBOURHOOD_DOTS = 24
_SAMPLE_DOTS = 6  # also the length of the shortest stroke worth drawing
_NAMES_PER_NEIGHBOURHOOD = 3
# The dot at which a line of weight 1 puts up with half the usual crowding.
_WEARY_DOT = 8192


def line_reaches(
    lines: Lines, strokes: Ints, weights: Floats, inks: Floats, max_ink: float
) -> tuple[Floats, Ints]:
    """Each line's reach, and the lines in order of importance.

    A stroke matters by its lines' mean weight times the root of its length. It is drawn while
    those that matter more cover less than `max_ink` of the dots around it, a limit that tightens
    for light strokes far out. `inks` is the share of each line's dots that count as covered.
    """
    lengths = lines.lengths() + 1e-6
    stroke_lengths = np.bincount(strokes, lengths)
    stroke_weights = np.bincount(strokes, lengths * weights)[strokes] / stroke_lengths[strokes]
    importance = stroke_weights * np.sqrt(stroke_lengths[strokes])
    shown = order = np.lexsort((strokes, -importance))

    while_long_enough = (stroke_lengths / _SAMPLE_DOTS).clip(min=_LEAST_REACH)
    reaches = while_long_enough.clip(max=_DOTS[0])
    for dot in _DOTS:
        shown = shown[reaches[strokes[shown]] >= dot]
        if not len(shown):
            break
        squares, sampled = _samples(lines, shown, dot)
        covered = _sum_of_earlier(squares, inks[sampled]) * _SAMPLE_DOTS / _NEIGHBOURHOOD_DOTS**2
        covered *= (1 + dot / (_WEARY_DOT * stroke_weights[sampled])) / max_ink
        counts = np.bincount(strokes[sampled])
        seen = np.flatnonzero(counts)
        crowding = np.bincount(strokes[sampled], covered)[seen] / counts[seen]
        # Crowding doubles with the dot, so this is where it reaches the limit.
        limit = np.where(crowding > 1, dot * 0.99, dot / crowding.clip(min=0.5))
        reaches[seen] = np.minimum(limit, while_long_enough[seen])
    return reaches[strokes], order


def point_reaches(points: Floats) -> Floats:
    """The reach of each point, given in order of importance."""
    reaches = np.full(len(points), float(_DOTS[0]))
    shown = np.arange(len(points))
    for dot in _DOTS:
        squares = _neighbourhoods(points[shown, 0], points[shown, 1], dot)
        shown = shown[_sum_of_earlier(squares, np.ones(len(shown))) < _NAMES_PER_NEIGHBOURHOOD]
        reaches[shown] = 2 * dot
    return reaches


def _samples(lines: Lines, chosen: Ints, dot: float) -> tuple[Ints, Ints]:
    """The neighbourhood and the line of points spaced evenly along the chosen lines."""
    squares, sampled = [], []
    for numbers, batch in lines.batches(chosen):
        travelled = batch.travelled()
        along = np.arange(0, travelled[-1], dot * _SAMPLE_DOTS)
        xs, ys = (np.interp(along, travelled, axis) for axis in batch.points.T)
        squares.append(_neighbourhoods(xs, ys, dot))
        sampled.append(numbers[travelled[batch.starts[:-1]].searchsorted(along, "right") - 1])
    return np.concatenate(squares), np.concatenate(sampled)


def _neighbourhoods(xs: Floats, ys: Floats, dot: float) -> Ints:
    side = dot * _NEIGHBOURHOOD_DOTS
    return square_keys((xs / side).astype(np.int64), (ys / side).astype(np.int64))


def _sum_of_earlier(groups: Ints, amounts: Floats) -> Floats:
    """For each item, the total amount of those before it in its group."""
    order = np.argsort(groups, kind="stable")
    before = np.cumsum(amounts[order]) - amounts[order]
    first = np.diff(groups[order], prepend=-1) != 0
    earlier = np.empty(len(order))
    earlier[order] = before - np.maximum.accumulate(before * first)
    return earlier

"""A grid over the map that lists the segments near each cell."""

import numpy as np

from maps.arrays import Floats, Ints, in_blocks, spread
from maps.geometry import UNITS_PER_DEGREE
from maps.graph import Grid

CELL_DEGREES = 0.002
# A cell's key is row * ROW_STRIDE + column, so the cells of a row are together.
ROW_STRIDE = 2**20
# Segments are listed by points along them. No part of one is farther than this from such a point.
SLACK_DEGREES = CELL_DEGREES / 4


def cell_keys(points: Floats, cell_degrees: float = CELL_DEGREES) -> Ints:
    cells: Ints = np.floor(points / cell_degrees).astype(np.int64)
    return cells[:, 1] * ROW_STRIDE + cells[:, 0]


def build_grid(points: Ints, point_start: Ints) -> Grid:
    count = len(point_start) - 1
    entries = np.sort(in_blocks(count, lambda block: _entries(points, point_start, block)))
    keys = entries // count
    firsts = np.flatnonzero(np.diff(keys, prepend=keys[0] - 1))
    return Grid(
        cell_key=keys[firsts],
        cell_start=np.append(firsts, len(keys)).astype(np.int32),
        cell_segments=(entries % count).astype(np.int32),
    )


def _entries(all_points: Ints, point_start: Ints, segments: Ints) -> Ints:
    """A number for each cell and segment in it, which sorts by cell."""
    first, last = point_start[segments], point_start[segments + 1]
    points, segment = (
        all_points[first[0] : last[-1]] / UNITS_PER_DEGREE,
        segments.repeat(last - first),
    )
    # Most pieces are short, and their ends are points enough.
    samples = np.maximum(*np.abs(np.diff(points, axis=0)).T) // (2 * SLACK_DEGREES)
    long = np.flatnonzero((samples > 0) & (segment[:-1] == segment[1:]))
    samples = samples[long].astype(np.int64)
    owner, step = spread(np.ones_like(samples), samples + 1)
    piece, share = long[owner], (step / (samples[owner] + 1))[:, None]
    between = points[piece] * (1 - share) + points[piece + 1] * share

    keys = cell_keys(np.concatenate([points, between]))
    entries: Ints = np.sort(keys * (len(point_start) - 1) + np.append(segment, segment[piece]))
    return entries.compress(np.append(True, np.diff(entries) != 0))

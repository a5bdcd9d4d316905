"""A grid over the map that lists the segments near each cell."""

import numpy as np

from maps.arrays import Floats, Ints, spread, starts_of
from maps.graph import Grid

CELL_DEGREES = 0.002
# A cell's key is row * ROW_STRIDE + column, so the cells of a row are together.
ROW_STRIDE = 2**20
# Segments are listed by points along them. No part of one is farther than this from such a point.
SLACK_DEGREES = CELL_DEGREES / 4


def cell_keys(points: Floats, cell_degrees: float = CELL_DEGREES) -> Ints:
    cells: Ints = np.floor(points / cell_degrees).astype(np.int64)
    return cells[:, 1] * ROW_STRIDE + cells[:, 0]


def build_grid(points: Floats, point_start: Ints) -> Grid:
    count = len(point_start) - 1
    segment = np.arange(count, dtype=np.int32).repeat(np.diff(point_start))
    # Most pieces are short, and their ends are points enough.
    samples = np.abs(np.diff(points, axis=0)).max(axis=1) // (2 * SLACK_DEGREES)
    long = np.flatnonzero((samples > 0) & (segment[:-1] == segment[1:]))
    samples = samples[long].astype(np.int64)
    owner, step = spread(np.ones_like(samples), samples + 1)
    piece, share = long[owner], (step / (samples[owner] + 1))[:, None]
    between = points[piece] * (1 - share) + points[piece + 1] * share

    keys = np.concatenate([cell_keys(points), cell_keys(between)])
    segment = np.concatenate([segment, segment[piece]])
    is_new = np.append(True, (np.diff(keys) != 0) | (np.diff(segment) != 0))
    cells, cell = np.unique(keys[is_new], return_inverse=True)
    entries = np.sort(cell * count + segment[is_new])
    entries = entries[np.append(True, np.diff(entries) != 0)]
    return Grid(
        cell_key=cells,
        cell_start=starts_of(np.bincount(entries // count)).astype(np.int32),
        cell_segments=(entries % count).astype(np.int32),
    )

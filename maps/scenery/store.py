"""Compiled scenery, memory-mapped. A query costs what lies in its window, at its scale.

Sizes are in units of the plane. A *dot* is the size of the smallest mark on screen, and a
feature's *reach* is the largest dot at which it is still drawn.

Each level of detail snaps its lines to a grid, and cuts them into *runs*: segments in a row that
all start in one tile of the grid. A point of a run then takes two bytes, and a window is one range
of tiles for each row of them.
"""

from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np

from maps.arrays import Bools, Floats, Ints, load_arrays, spread, starts_of

GRIDS = (1, *(2**power for power in range(2, 15)))
# A level serves dots from this many of its grid squares up; the finest also serves smaller ones.
MIN_GRID_PER_DOT = 2
# In grid squares. A tile, with a step beyond it on either side, spans less than 256.
TILE = 128
MAX_STEP = 63
_X_BITS = 25


class Kind(IntEnum):
    """Stored, so new kinds go at the end."""

    HIGHWAY = 0
    MAIN_ROAD = 1
    THROUGH_ROAD = 2
    STREET = 3
    FERRY = 4
    RIVER = 5
    SHORE = 6
    CITY = 7
    TOWN = 8
    VILLAGE = 9
    DISTRICT = 10
    LAKE = 11


class Name(NamedTuple):
    local: str = ""
    latin: str = ""  # where the map gives one and `local` is in another script
    ref: str = ""


class Arrays(NamedTuple):
    extent: Floats  # corners [[left, top], [right, bottom]] of all roads, then of nearly all
    kinds: Ints  # by feature; within a kind, the more important come first
    reaches: Floats  # by feature
    names: Ints  # by feature: a position in `name_starts`; 0 is no name
    name_starts: Ints
    name_text: Ints  # UTF-8, with tabs between a name's fields
    tile_keys: Ints  # of all levels
    tile_runs: Ints  # where each tile's runs start
    tile_points: Ints  # and its points
    run_features: Ints
    run_sizes: Ints  # in points
    points: Ints  # [x, y], from MAX_STEP before their tile's corner
    water_keys: Ints  # squares where, along a grid row, water begins and ends by turns
    water_levels: Ints


class Segments(NamedTuple):
    """A point, such as a town, is a segment of no length."""

    starts: Floats
    ends: Floats
    features: Ints


def tile_keys(level: int, columns: Ints, rows: Ints) -> Ints:
    return level << 2 * _X_BITS | square_keys(columns, rows)


def square_keys(columns: Ints, rows: Ints) -> Ints:
    return rows << _X_BITS | columns


class Scenery:
    def __init__(self, folder: Path) -> None:
        self._arrays = arrays = load_arrays(folder, Arrays)
        self.extent, self.heart = arrays.extent
        self.kinds, self.reaches, self.names = arrays.kinds, arrays.reaches, arrays.names

    def name(self, number: int) -> Name:
        start, end = self._arrays.name_starts[number : number + 2]
        return Name(*self._arrays.name_text[start:end].tobytes().decode().split("\t"))

    def segments(self, window: Floats, dot: float, reach: float) -> Segments:
        """What lies in and just around [[left, top], [right, bottom]], with at least this reach."""
        arrays, level = self._arrays, _level_for(dot)
        around = _squares(window / GRIDS[level] + [[-MAX_STEP], [MAX_STEP]])
        (left, top), (right, bottom) = around // TILE
        rows = np.arange(top, bottom + 1)
        first = arrays.tile_keys.searchsorted(tile_keys(level, left, rows))
        last = arrays.tile_keys.searchsorted(tile_keys(level, right + 1, rows))
        _, tiles = spread(first, last)
        tile, runs = spread(arrays.tile_runs[tiles], arrays.tile_runs[tiles + 1])
        features, sizes = arrays.run_features[runs], arrays.run_sizes[runs]
        run_starts = starts_of(sizes)
        tile_starts = starts_of(arrays.tile_points[tiles + 1] - arrays.tile_points[tiles])
        shown = np.flatnonzero(self.reaches[features] >= reach)
        starts = run_starts[shown] + (arrays.tile_points[tiles] - tile_starts[:-1])[tile[shown]]
        run, points = spread(starts, starts + sizes[shown] - 1)

        keys, mask = arrays.tile_keys[tiles], (1 << _X_BITS) - 1
        corners = np.column_stack([keys & mask, keys >> _X_BITS & mask]) * TILE + (0.5 - MAX_STEP)
        origins = corners.take(tile[shown][run], axis=0)
        ends = (
            (origins + arrays.points.take(points + end, axis=0)) * GRIDS[level] for end in (0, 1)
        )
        return Segments(next(ends), next(ends), features[shown][run])

    @property
    def has_water(self) -> bool:
        return len(self._arrays.water_keys) > 0

    def water(self, xs: Floats, ys: Floats, dot: float) -> Bools:
        """Whether each point of a lattice is on water, a row for each of `ys`."""
        return self.is_wet(xs, ys[:, None], dot)

    def is_wet(self, xs: Floats, ys: Floats, dot: float) -> Bools:
        level = _level_for(dot)
        first, last = self._arrays.water_levels[level : level + 2]
        points = square_keys(_squares(xs / GRIDS[level]), _squares(ys / GRIDS[level]))
        wet: Bools = self._arrays.water_keys[first:last].searchsorted(points, "right") % 2 == 1
        return wet


def _level_for(dot: float) -> int:
    return sum(grid * MIN_GRID_PER_DOT <= dot for grid in GRIDS[1:])


def _squares(coordinates: Floats) -> Ints:
    return coordinates.clip(0, (1 << _X_BITS) - 1).astype(np.int64)

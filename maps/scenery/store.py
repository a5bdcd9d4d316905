"""Compiled scenery, memory-mapped. A query costs what lies in its window, at its scale.

Sizes are in units of the plane. A *dot* is the size of the smallest mark on screen, and a
feature's *reach* is the largest dot at which it is still drawn.

Each level of detail snaps its segments to a grid, and packs each into one sorted key: its band
of grid rows, its start, and its step. A window is then one range of keys per band.
"""

from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np

from maps.arrays import Bools, Floats, Ints, load_arrays, spread

GRIDS = (1, *(2**power for power in range(2, 15)))
# A level serves dots from this many of its grid squares up; the finest also serves smaller ones.
MIN_GRID_PER_DOT = 2
MAX_STEP = 63
_BAND_ROWS = 64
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
    segment_keys: Ints
    segment_features: Ints
    segment_levels: Ints  # where each level's segments start
    water_keys: Ints  # squares where, along a grid row, water begins and ends by turns
    water_levels: Ints


class Segments(NamedTuple):
    """A point, such as a town, is a segment of no length."""

    starts: Floats
    ends: Floats
    features: Ints


def segment_keys(starts: Ints, steps: Ints) -> Ints:
    band, row = np.divmod(starts[:, 1], _BAND_ROWS)
    steps = steps + MAX_STEP
    return square_keys(starts[:, 0], band) << 20 | row << 14 | steps[:, 0] << 7 | steps[:, 1]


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
        level = _level_for(dot)
        first, last = self._arrays.segment_levels[level : level + 2]
        keys = self._arrays.segment_keys[first:last]
        (left, top), (right, bottom) = _squares(window / GRIDS[level] + [[-MAX_STEP], [MAX_STEP]])
        bands = np.arange(top // _BAND_ROWS, bottom // _BAND_ROWS + 1)
        _, found = spread(
            keys.searchsorted(square_keys(left, bands) << 20),
            keys.searchsorted(square_keys(right, bands) + 1 << 20),
        )
        features = self._arrays.segment_features[first:last][found]
        shown = self.reaches[features] >= reach
        keys = keys[found[shown]]
        band, x = np.divmod(keys >> 20, 1 << _X_BITS)
        starts = np.column_stack([x, band * _BAND_ROWS + (keys >> 14 & 63)]) + 0.5
        steps = np.column_stack([keys >> 7 & 127, keys & 127]) - MAX_STEP
        return Segments(starts * GRIDS[level], (starts + steps) * GRIDS[level], features[shown])

    def water(self, xs: Floats, ys: Floats, dot: float) -> Bools:
        """Whether each point of a lattice is on water, a row for each of `ys`."""
        level = _level_for(dot)
        first, last = self._arrays.water_levels[level : level + 2]
        points = square_keys(_squares(xs / GRIDS[level]), _squares(ys / GRIDS[level])[:, None])
        wet: Bools = self._arrays.water_keys[first:last].searchsorted(points, "right") % 2 == 1
        return wet


def _level_for(dot: float) -> int:
    return sum(grid * MIN_GRID_PER_DOT <= dot for grid in GRIDS[1:])


def _squares(coordinates: Floats) -> Ints:
    return coordinates.clip(0, (1 << _X_BITS) - 1).astype(np.int64)

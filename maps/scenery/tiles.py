"""Cut lines into the runs and tiles that store.py reads."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from maps.arrays import Ints, in_blocks, spread, starts_of
from maps.scenery.features import Layer
from maps.scenery.lines import Lines
from maps.scenery.store import GRIDS, MAX_STEP, MIN_GRID_PER_DOT, TILE, tile_keys

_LONGEST_RUN = 254  # segments


class _Runs(NamedTuple):
    tiles: Ints
    features: Ints
    sizes: Ints
    points: Ints


def tiled(layers: list[Layer]) -> dict[str, NDArray[Any]]:
    """The fields of `Arrays` that hold lines."""
    runs = _Runs(*map(np.concatenate, zip(*_all_runs(layers), strict=True)))
    order = np.argsort(runs.tiles, kind="stable")
    starts, sizes = starts_of(runs.sizes)[order], runs.sizes[order]
    keys, firsts = np.unique(runs.tiles[order], return_index=True)
    tile_runs = np.append(firsts, len(order))

    def points_of(some: Ints) -> Ints:
        return runs.points.take(spread(starts[some], starts[some] + sizes[some])[1], axis=0)

    return {
        "tile_keys": keys,
        "tile_runs": tile_runs.astype(np.int32),
        "tile_points": starts_of(sizes)[tile_runs].astype(np.int32),
        "run_features": runs.features[order],
        "run_sizes": sizes,
        "points": in_blocks(len(order), points_of),
    }


def _all_runs(layers: list[Layer]) -> Iterator[_Runs]:
    first = 0
    for layer in layers:
        features = np.empty(layer.lines.total, np.int32)
        features[layer.order] = first + np.arange(layer.lines.total)
        first += layer.lines.total
        for level, grid in enumerate(GRIDS):
            least_reach = grid * MIN_GRID_PER_DOT if level else 0
            for batch, lines in layer.lines.batches(np.flatnonzero(layer.reaches >= least_reach)):
                starts, ends, owners = _snapped(lines.straightened(grid), grid)
                yield _runs(level, starts, ends, features[batch][owners])


def _snapped(lines: Lines, grid: int) -> tuple[Ints, Ints, Ints]:
    """The ends of the lines' segments, cut short enough to fit, and the line of each."""
    starts, ends, owners = Lines(np.floor(lines.points / grid), lines.starts).segments()
    steps = ends - starts
    longest = np.maximum(np.abs(steps[:, 0]), np.abs(steps[:, 1]))
    counts = np.ceil(longest / (MAX_STEP - 1)).astype(np.int64)
    whole, part = spread(np.zeros_like(counts), counts)
    starts, steps = starts.take(whole, axis=0), steps.take(whole, axis=0) / counts[whole, None]
    alone = np.flatnonzero(np.diff(lines.starts) == 1)
    points = np.floor(lines.points[lines.starts[alone]] / grid)
    cuts = (np.rint(starts + steps * (part[:, None] + end)) for end in (0, 1))
    cut_starts, cut_ends = (np.concatenate([cut, points]).astype(np.int64) for cut in cuts)
    return cut_starts, cut_ends, np.append(owners[whole], alone)


def _runs(level: int, starts: Ints, ends: Ints, features: Ints) -> _Runs:
    """From segments that, for each feature, follow on from one another."""
    tiles = starts // TILE
    keys = tile_keys(level, tiles[:, 0], tiles[:, 1])
    is_first = (np.diff(keys, prepend=-1) != 0) | (np.diff(features, prepend=-1) != 0)
    is_first[::_LONGEST_RUN] = True
    firsts = np.flatnonzero(is_first)
    origins = tiles * TILE - MAX_STEP
    points = np.insert(
        (ends - origins).astype(np.uint8), firsts, (starts - origins)[firsts], axis=0
    )
    sizes = np.diff(firsts, append=len(keys)) + 1
    return _Runs(keys[firsts], features[firsts], sizes.astype(np.uint8), points)

"""Compile an extract's scenery."""

from pathlib import Path

import numpy as np

from maps.arrays import Floats, Ints, save_arrays, spread, starts_of
from maps.osm.extract import Extract
from maps.scenery.features import Layer, Names
from maps.scenery.lines import Lines
from maps.scenery.networks import rivers, roads
from maps.scenery.plane import project
from maps.scenery.store import GRIDS, MAX_STEP, MIN_GRID_PER_DOT, Arrays, segment_keys
from maps.scenery.towns import towns
from maps.scenery.water import Water

# A few long ways and ferries trail far out of most extracts.
_STRAY_SHARE = 0.02
_HEART_MARGIN = 0.1


def build_scenery(extract: Extract, folder: Path) -> None:
    names = Names()
    road_layer = roads(extract, names)
    on_roads = road_layer.lines.points[road_layer.lines.starts[:-1]]
    water = Water(extract, names, on_roads)
    layers = [
        towns(extract, names), water.labels(), road_layer, rivers(extract, names), water.shores()
    ]  # fmt: skip
    levels = [_level(layers, grid) for grid in GRIDS]
    fills = [water.keys(grid) for grid in GRIDS]
    texts = ["\t".join(name).encode() for name in names.numbers]
    arrays = Arrays(
        extent=_extent(road_layer.lines.points),
        kinds=np.concatenate([layer.kinds[layer.order] for layer in layers]).astype(np.uint8),
        reaches=np.concatenate([layer.reaches[layer.order] for layer in layers]).astype(np.float32),
        names=np.concatenate([layer.names[layer.order] for layer in layers]).astype(np.int32),
        name_starts=starts_of(map(len, texts)),
        name_text=np.frombuffer(b"".join(texts), np.uint8),
        segment_keys=np.concatenate([keys for keys, _ in levels]),
        segment_features=np.concatenate([features for _, features in levels]),
        segment_levels=starts_of(len(keys) for keys, _ in levels),
        water_keys=np.concatenate(fills),
        water_levels=starts_of(map(len, fills)),
    )
    save_arrays(folder, arrays)


def _extent(points: Floats) -> Floats:
    if not len(points):
        return project(np.zeros((2, 2, 2)))
    whole = [[axis.min() for axis in points.T], [axis.max() for axis in points.T]]
    sample = points[:: len(points) // 10_000 + 1]
    low, high = np.quantile(sample, [_STRAY_SHARE, 1 - _STRAY_SHARE], axis=0)
    margin = (high - low) * _HEART_MARGIN
    return np.array([whole, np.clip([low - margin, high + margin], whole[0], whole[1])])


def _level(layers: list[Layer], grid: int) -> tuple[Ints, Ints]:
    """The sorted keys of one level's segments, and the feature of each."""
    least_reach = grid * MIN_GRID_PER_DOT if grid > GRIDS[0] else 0
    all_keys, all_features, first = [], [], 0
    for layer in layers:
        features = np.empty(layer.lines.total, np.int32)
        features[layer.order] = first + np.arange(layer.lines.total)
        first += layer.lines.total
        for batch, lines in layer.lines.batches(np.flatnonzero(layer.reaches >= least_reach)):
            keys, owners = _snapped(lines.straightened(grid), grid)
            all_keys.append(keys)
            all_features.append(features[batch][owners])
    keys = np.concatenate(all_keys)
    order = np.argsort(keys)
    return keys[order], np.concatenate(all_features)[order]


def _snapped(lines: Lines, grid: int) -> tuple[Ints, Ints]:
    """The keys of the lines' segments, cut short enough to fit, and the line of each."""
    starts, ends, owners = Lines(np.floor(lines.points / grid), lines.starts).segments()
    steps = ends - starts
    longest = np.maximum(np.abs(steps[:, 0]), np.abs(steps[:, 1]))
    counts = np.ceil(longest / (MAX_STEP - 1)).astype(np.int64)
    whole, part = spread(np.zeros_like(counts), counts)
    starts, steps = starts.take(whole, axis=0), steps.take(whole, axis=0) / counts[whole, None]
    cut_starts = np.rint(starts + steps * part[:, None]).astype(np.int64)
    cut_ends = np.rint(starts + steps * (part[:, None] + 1)).astype(np.int64)
    alone = np.flatnonzero(np.diff(lines.starts) == 1)
    points = (lines.points[lines.starts[alone]] / grid).astype(np.int64)
    keys = [segment_keys(cut_starts, cut_ends - cut_starts), segment_keys(points, 0 * points)]
    return np.concatenate(keys), np.append(owners[whole], alone)

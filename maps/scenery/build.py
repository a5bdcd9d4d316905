"""Compile an extract's scenery."""

from pathlib import Path

import numpy as np

from maps.arrays import Floats, save_arrays, starts_of
from maps.osm.extract import Extract
from maps.scenery.features import Names
from maps.scenery.networks import rivers, roads
from maps.scenery.plane import project
from maps.scenery.store import GRIDS, Arrays
from maps.scenery.tiles import tiled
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
    fills = [water.keys(grid) for grid in GRIDS]
    texts = ["\t".join(name).encode() for name in names.numbers]
    arrays = Arrays(
        extent=_extent(road_layer.lines.points),
        kinds=np.concatenate([layer.kinds[layer.order] for layer in layers]).astype(np.uint8),
        reaches=np.concatenate([layer.reaches[layer.order] for layer in layers]).astype(np.float32),
        names=np.concatenate([layer.names[layer.order] for layer in layers]).astype(np.int32),
        name_starts=starts_of(map(len, texts)),
        name_text=np.frombuffer(b"".join(texts), np.uint8),
        **tiled(layers),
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

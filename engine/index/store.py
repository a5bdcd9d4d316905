"""Keep a map's hierarchy beside it. It holds nothing that cannot be built again."""

import shutil
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from engine.index.lanes import LANE_WEIGHTS
from engine.kernels.layout import Hierarchy
from maps.arrays import load_arrays, save_arrays
from maps.progress import Progress
from maps.road_map import RoadMap
from maps.seal import check_seal, seal

_LAYOUT = 2  # raise it when the arrays change in meaning
_FOLDER = f"index-{_LAYOUT}-{zlib.crc32(LANE_WEIGHTS.tobytes()):08x}"


def hierarchy_of(road_map: RoadMap, progress: Progress) -> Hierarchy:
    folder = road_map.folder / _FOLDER
    with suppress(OSError, ValueError, EOFError):
        check_seal(folder)
        return stored_hierarchy(road_map.folder)

    from engine.index.building import build_hierarchy  # loads scipy, which planning can do without

    hierarchy = build_hierarchy(road_map.graph, progress)
    try:
        _save(hierarchy, folder)
        return stored_hierarchy(road_map.folder)
    except OSError:
        # On a read-only or full disk it stays in memory, typed as if it were mapped.
        for array in hierarchy:
            array.flags.writeable = False
        return hierarchy


def stored_hierarchy(map_folder: Path) -> Hierarchy:
    return load_arrays(map_folder / _FOLDER, Hierarchy)


def _save(hierarchy: Hierarchy, folder: Path) -> None:
    for outdated in folder.parent.glob("index-*"):
        shutil.rmtree(outdated, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        built = Path(scratch) / folder.name
        save_arrays(built, hierarchy)
        seal(built, list(built.iterdir()))
        built.rename(folder)

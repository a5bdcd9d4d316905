"""Getting a map, for the commands and the app alike. It arrives with its index built.

To cancel a job, raise from its `progress`. The old map then stays.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from maps.geometry import Bounds
from maps.manifest import MapInfo
from maps.progress import Progress
from maps.road_map import RoadMap
from tui import config

if TYPE_CHECKING:
    from maps.download.boundary import Town
    from maps.download.catalogue import Region


def import_files(
    paths: Sequence[Path],
    progress: Progress,
    name: str | None = None,
    box: Bounds | None = None,
    driving_side: str | None = None,
) -> MapInfo:
    from maps.importer import import_map

    return _as_default(import_map(paths, name, box, driving_side, progress, prepare=_prepare))


def download(
    wanted: Sequence[Region] | Town,
    progress: Progress,
    name: str | None = None,
    box: Bounds | None = None,
    driving_side: str | None = None,
) -> MapInfo:
    from maps.download.fetching import Order, download_regions, download_town

    order = Order(name, box, driving_side, progress, _prepare)
    if isinstance(wanted, Sequence):
        return _as_default(download_regions(wanted, order))
    return _as_default(download_town(wanted, order))


def update(name: str, progress: Progress) -> MapInfo | None:
    """None if the map is up to date."""
    from maps.download.fetching import update_map

    return update_map(name, progress, _prepare)


def _prepare(road_map: RoadMap, progress: Progress) -> None:
    from engine.router import Router  # loads numba

    Router(road_map, progress)


def _as_default(info: MapInfo) -> MapInfo:
    config.remember(map=info.name)
    return info

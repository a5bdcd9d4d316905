"""Download map data and import it, for a new map or to refresh one."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from maps import library, locations
from maps.builds import sole_writer
from maps.download import overpass, transfer
from maps.download.boundary import Town, find_town
from maps.download.catalogue import Region, catalogue, slug
from maps.errors import BadFile
from maps.geometry import Bounds
from maps.importer import Prepare, check_import, import_map
from maps.manifest import MapInfo, Origin
from maps.osm.limits import check_file_fits
from maps.progress import Progress, part_of, silently
from maps.text import file_size

_DOWNLOADING_SHARE = 0.5


@dataclass(frozen=True)
class Order:
    """How the map is to be made."""

    name: str | None = None
    box: Bounds | None = None
    driving_side: str | None = None
    progress: Progress = silently
    prepare: Prepare | None = None

    def checked(self, default_name: str) -> Order:
        name = default_name if self.name is None else self.name
        check_import(name, self.box)
        return replace(self, name=name)

    def made_from(self, files: Sequence[Path], origin: Origin, begun: float) -> MapInfo:
        progress = part_of(self.progress, begun, 1)
        return import_map(
            files, self.name, self.box, self.driving_side, progress,
            origin=origin, prepare=self.prepare,
        )  # fmt: skip


def joint_name(regions: Sequence[Region]) -> str:
    return "+".join(dict.fromkeys(region.map_name for region in regions))[:60]


def download_regions(regions: Sequence[Region], order: Order) -> MapInfo:
    """One map of them all. What has arrived stays until the map is in place."""
    regions = list(dict.fromkeys(regions))
    order, share = order.checked(joint_name(regions)), _DOWNLOADING_SHARE / len(regions)
    if order.box is None:  # better to hear of it before the download
        check_file_fits(sum(transfer.size_of(region.url) or 0 for region in regions), "pbf")
    files, checksums = [], {}
    with sole_writer(locations.downloads_folder() / "regions", order.progress):
        for done, region in enumerate(regions):
            digest = hashlib.sha256(region.url.encode()).hexdigest()[:16]
            folder = locations.made(locations.downloads_folder() / "regions" / digest)
            files.append(folder / f"{region.map_name}.osm.pbf")
            progress = part_of(order.progress, done * share, (done + 1) * share)
            checksums[region.id] = transfer.fetch(
                region.url, files[-1], _told(progress, region.name)
            )
        info = order.made_from(files, Origin(regions=checksums), _DOWNLOADING_SHARE)
        for file in files:
            shutil.rmtree(file.parent, ignore_errors=True)
    return info


def download_town(town: Town, order: Order) -> MapInfo:
    name = town.label.split(",")[0]
    order, folder = order.checked(slug(name)), locations.downloads_folder() / "town"
    with sole_writer(folder, order.progress):
        try:
            file = locations.made(folder) / f"{slug(name)}.osm"
            overpass.fetch_town(town, file, _told(order.progress, name))
            return order.made_from([file], Origin(town=town.id), _DOWNLOADING_SHARE)
        finally:
            shutil.rmtree(folder, ignore_errors=True)  # Overpass cannot resume


def update_map(
    name: str, progress: Progress = silently, prepare: Prepare | None = None
) -> MapInfo | None:
    """Make a map again as it was made. None if Geofabrik has nothing newer."""
    library.require_imported(name)
    old = library.map_info(name)
    origin = old.origin
    order = Order(name, origin.box, old.chosen_side, progress, prepare).checked(name)
    if origin.town:
        return download_town(find_town(origin.town, by_id=True, progress=progress), order)
    if origin.regions:
        regions = list(map(catalogue().with_id, origin.regions))
        if all(transfer.current_checksum(each.url) == origin.regions[each.id] for each in regions):
            return None
        return download_regions(regions, order)
    files = [Path(file) for file in origin.files]
    if not files or not all(file.exists() for file in files):
        raise BadFile(
            f"{name!r} was imported from {', '.join(origin.files or old.sources)}, which is no "
            "longer there. Import or download a newer map under the same --name."
        )
    return order.made_from(files, origin, 0)


def _told(progress: Progress, name: str) -> transfer.Arrived:
    def arrived(have: int, size: int | None) -> None:
        of_all = f" of {file_size(size)}" if size else ""
        progress(
            f"Downloading {name}: {file_size(have)}{of_all}", min(have / size, 1) if size else 0
        )

    return arrived

"""The maps on this machine: those imported, and the samples that come with Byway."""

import re
import zlib
from pathlib import Path

from maps import locations
from maps.errors import BadRequest, NotFound, StorageError
from maps.manifest import FORMAT, MANIFEST, MapInfo, read_manifest
from maps.progress import Progress, silently
from maps.road_map import RoadMap

DEFAULT_MAP = "neubrandenburg"
SAMPLES = (DEFAULT_MAP, "monaco")

_NAME = re.compile(r"\w(?:[\w .+-]{0,58}[\w+-])?")
_PACKAGE = Path(__file__).parent


def checked_name(name: str) -> str:
    """A map's name is also its folder's."""
    if not _NAME.fullmatch(name):
        raise BadRequest(
            f"{name!r} cannot name a map. Use up to 60 letters, digits, spaces, dots and dashes."
        )
    return name


def map_names() -> list[str]:
    imported = (path.parent.name for path in locations.maps_folder().glob(f"*/{MANIFEST}"))
    return sorted({*imported, *SAMPLES})


def map_info(name: str, progress: Progress = silently) -> MapInfo:
    return read_manifest(_folder_of(name, progress))


def open_map(name: str, progress: Progress = silently) -> RoadMap:
    folder = _folder_of(name, progress)
    if read_manifest(folder).format < FORMAT:
        from maps.importer import rebuild

        rebuild(folder, progress)
    while True:
        info = read_manifest(folder)
        try:
            return RoadMap(folder, info)
        except StorageError:
            # An import may have replaced the map between the manifest and its files.
            if read_manifest(folder).build == info.build:
                raise


def require_imported(name: str) -> None:
    if not _is_imported(name):
        if name in SAMPLES:
            raise BadRequest(f"{name!r} is a sample that comes with Byway, and stays as it is.")
        raise _unknown(name)


def remove_map(name: str, purge: bool = False) -> Path | None:
    """Returns a backup to import, which replaces any earlier one. A purge leaves neither."""
    from maps.builds import uninstall

    backup = _backup_of(name)
    if purge and has_backup(name):
        backup.unlink()
        if not _is_imported(name):
            return None
    require_imported(name)
    return uninstall(locations.maps_folder() / name, None if purge else backup)


def has_backup(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and _backup_of(name).exists()


def _backup_of(name: str) -> Path:
    return locations.backups_folder() / "maps" / f"{name}.osm.pbf"


def _is_imported(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and (locations.maps_folder() / name / MANIFEST).exists()


def _folder_of(name: str, progress: Progress) -> Path:
    if _is_imported(name):
        return locations.maps_folder() / name
    if name not in SAMPLES:
        raise _unknown(name)
    folder = locations.cache_folder() / "samples" / _fingerprint() / name
    if not (folder / MANIFEST).exists():
        from maps.importer import compile_sample

        compile_sample(_PACKAGE / "samples" / f"{name}.osm.pbf", folder, progress)
    return folder


def _fingerprint() -> str:
    """Differs between versions of this package, so each compiles the samples by its own rules."""
    checksum = 0
    for path in sorted(_PACKAGE.rglob("*.py")):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"


def _unknown(name: str) -> NotFound:
    return NotFound(f"There is no map called {name!r}. The maps are: {', '.join(map_names())}.")

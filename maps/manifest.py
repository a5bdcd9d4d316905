"""What is known about a compiled map without opening it."""

import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec

from maps.errors import NotFound, StorageError
from maps.geometry import Bounds

# Raise it when a compiled map's files change in layout or meaning. An older map is then rebuilt
# from the source kept with it, so every release must read the manifests of those before it.
FORMAT = 2
MANIFEST = "manifest.json"
SOURCE = "source.osm.pbf"


@dataclass
class Report:
    """What an import kept, and what it skipped and why."""

    kept: dict[str, int] = field(default_factory=dict)
    skipped: dict[str, int] = field(default_factory=dict)

    def keep(self, what: str, count: int = 1) -> None:
        self.kept[what] = self.kept.get(what, 0) + count

    def skip(self, what_and_why: str, count: int = 1) -> None:
        if count:
            self.skipped[what_and_why] = self.skipped.get(what_and_why, 0) + count


@dataclass(frozen=True)
class Origin:
    """What an update needs to make the map again: files, regions or a town."""

    files: list[str] = field(default_factory=list)  # absolute paths
    regions: dict[str, str] = field(default_factory=dict)  # Geofabrik's id, and the file's MD5
    town: str = ""  # the object that bounds it, such as R1544955
    box: Bounds | None = None


@dataclass(frozen=True)
class MapInfo:
    name: str
    bounds: Bounds
    drives_on_left: bool
    country: str  # ISO 3166-1, or ""
    time_zone: str
    sources: list[str]  # file names
    imported: str  # ISO 8601
    report: Report
    closures: list[tuple[str, ...]]  # the times of each timed closure
    # The folder, beside the manifest, that holds the map's files.
    build: Annotated[str, msgspec.Meta(pattern=r"^[\w-]+$")]
    chosen_side: str | None = None  # the driving side, if the user gave it
    sample: bool = False
    origin: Origin = field(default_factory=Origin)
    warnings: list[str] = field(default_factory=list)  # what its sources cannot hold
    format: int = FORMAT

    def as_json(self) -> str:
        return json.dumps(dataclasses.asdict(self), indent=1)


def read_manifest(folder: Path) -> MapInfo:
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if fields["format"] > FORMAT:
            raise StorageError(
                f"The map {folder.name!r} was made by a newer Byway. Upgrade Byway to use it."
            )
        # The folder names the map, so one that was copied or renamed answers to its new name.
        return msgspec.convert(fields | {"name": folder.name}, MapInfo)
    except FileNotFoundError as error:
        raise NotFound(f"The map {folder.name!r} has been removed.") from error
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(folder, error) from error


def damaged(folder: Path, cause: Exception) -> StorageError:
    if isinstance(cause, PermissionError):
        return StorageError(f"Cannot read the map {folder.name!r} in {folder.parent}: {cause}.")
    return StorageError(
        f"The map {folder.name!r} in {folder.parent} is damaged ({cause}) and has been left as "
        "it is. Remove it with `byway map remove`, then import it again."
    )

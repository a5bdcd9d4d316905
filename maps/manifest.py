"""What is known about a compiled map without opening it."""

import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path

from maps.errors import StorageError
from maps.geometry import Bounds

# Raise it when a compiled map's files change in layout or meaning. An older map is then rebuilt
# from the source kept with it, so `format`, `build`, `name`, `sources`, `imported` and
# `chosen_side` must keep their meaning for good.
FORMAT = 1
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
    build: str  # the folder, beside the manifest, that holds the map's files
    chosen_side: str | None = None  # the driving side, if the user gave it
    sample: bool = False
    format: int = FORMAT

    def as_json(self) -> str:
        return json.dumps(dataclasses.asdict(self), ensure_ascii=False, indent=1)


def read_manifest(folder: Path) -> MapInfo:
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if fields["format"] > FORMAT:
            raise StorageError(
                f"The map {folder.name!r} was made by a newer Byway. Upgrade Byway to use it."
            )
        fields["bounds"] = Bounds(*fields["bounds"])
        fields["report"] = Report(**fields["report"])
        fields["closures"] = [tuple(times) for times in fields["closures"]]
        return MapInfo(**fields)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(folder, error) from error


def damaged(folder: Path, cause: Exception) -> StorageError:
    return StorageError(
        f"The map {folder.name!r} in {folder.parent} is damaged ({cause}). "
        "Remove it and import it again."
    )

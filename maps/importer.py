"""Compile map files into a folder, so that a failure at any point leaves the old map whole.

Each import fills a new build folder. Replacing the manifest, which names that folder, is the
single step that switches over.
"""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from maps import locations
from maps.compiler.assembly import compile_graph
from maps.errors import BadRequest, StorageError
from maps.geometry import Bounds
from maps.library import checked_name
from maps.manifest import FORMAT, MANIFEST, SOURCE, MapInfo, Report, read_manifest
from maps.osm.reader import read_extract
from maps.places.build import build_places
from maps.progress import Progress, part_of, silently
from maps.road_map import GRAPH, PLACES, SCENERY
from maps.scenery.build import build_scenery
from maps.text import printable

_BUILD_PREFIX = "build-"
_SUFFIXES = re.compile(r"(-latest)?(\.(osm|xml|pbf|gz|bz2))*$", re.IGNORECASE)


def import_map(
    paths: Sequence[Path],
    name: str | None = None,
    box: Bounds | None = None,
    driving_side: str | None = None,
    progress: Progress = silently,
) -> MapInfo:
    """Compile one map from the files, replacing any map of that name."""
    if box and not (
        -180 <= box.west <= 180 and -180 <= box.east <= 180 and -90 <= box.south < box.north <= 90
    ):
        raise BadRequest("A box is west,south,east,north in degrees, with south below north.")
    folder = locations.maps_folder() / checked_name(_name_of(paths[0]) if name is None else name)
    with _sole_writer(folder):
        if (folder / MANIFEST).exists():
            read_manifest(folder)  # a damaged or newer map is never overwritten
        return _install(folder, lambda build: _compile(paths, build, box, driving_side, progress))


def compile_sample(source: Path, folder: Path, progress: Progress) -> None:
    with _sole_writer(folder):
        if not (folder / MANIFEST).exists():
            _install(
                folder,
                lambda build: replace(_compile([source], build, None, None, progress), sample=True),
            )


def rebuild(folder: Path, progress: Progress) -> None:
    """Bring a map of an older format up to date, from the source kept with it."""
    with _sole_writer(folder):
        old = read_manifest(folder)

        def compile_again(build: Path) -> MapInfo:
            info = _compile([folder / old.build / SOURCE], build, None, old.chosen_side, progress)
            return replace(info, sources=old.sources, imported=old.imported)

        if old.format < FORMAT:
            _install(folder, compile_again)


def _name_of(path: Path) -> str:
    stem = _SUFFIXES.sub("", path.name, count=1)
    return re.sub(r"[^\w.+-]+", "-", stem)[:60].strip(".+-") or "map"


@contextmanager
def _sole_writer(folder: Path) -> Iterator[None]:
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f".{folder.name}.lock"):
            yield
    except OSError as error:
        reason = error.strerror or error
        raise StorageError(f"Cannot write the map in {folder.parent}: {reason}.") from error


def _install(folder: Path, fill: Callable[[Path], MapInfo]) -> MapInfo:
    folder.mkdir(exist_ok=True)
    build = Path(tempfile.mkdtemp(prefix=_BUILD_PREFIX, dir=folder))
    try:
        info = fill(build)
        (build / MANIFEST).write_text(info.as_json(), "utf-8")
        _flush([*build.rglob("*"), build])
        (build / MANIFEST).replace(folder / MANIFEST)
        _flush([folder])
        return info
    finally:
        _remove_unused_builds(folder)


def _remove_unused_builds(folder: Path) -> None:
    """The replaced map's files, this import's if it failed, and any left by a killed one."""
    in_use = read_manifest(folder).build if (folder / MANIFEST).exists() else None
    for build in folder.glob(f"{_BUILD_PREFIX}*"):
        if build.name != in_use:
            shutil.rmtree(build, ignore_errors=True)
    with suppress(OSError):
        folder.rmdir()  # only if it is empty


def _flush(paths: list[Path]) -> None:
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _compile(
    paths: Sequence[Path],
    build: Path,
    box: Bounds | None,
    driving_side: str | None,
    progress: Progress,
) -> MapInfo:
    report = Report()
    extract = read_extract(paths, build / SOURCE, box, part_of(progress, 0.0, 0.3))
    graph, region, bounds, closures = compile_graph(
        extract, driving_side, report, part_of(progress, 0.3, 0.7)
    )
    graph.save(build / GRAPH)
    del graph
    progress("Indexing places", 0.7)
    report.kept.update(build_places(extract, build / PLACES))
    progress("Drawing the map", 0.85)
    build_scenery(extract, build / SCENERY)
    progress("Saving", 1.0)
    return MapInfo(
        name=build.parent.name,
        bounds=bounds,
        drives_on_left=region.drives_on_left,
        country=region.country,
        time_zone=region.time_zone,
        sources=[printable(path.name) for path in paths],
        imported=datetime.now(UTC).isoformat(timespec="seconds"),
        report=report,
        closures=closures,
        build=build.name,
        chosen_side=driving_side,
    )

"""Compile map files into a map."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from maps import locations
from maps.builds import install, sole_writer
from maps.compiler.assembly import compile_graph
from maps.errors import BadRequest
from maps.geometry import Bounds
from maps.graphml.conversion import WARNING, as_osm_files
from maps.library import checked_name
from maps.manifest import FORMAT, MANIFEST, SOURCE, MapInfo, Origin, Report, read_manifest
from maps.osm.reader import read_extract
from maps.places.build import build_places
from maps.progress import Progress, part_of, silently
from maps.road_map import GRAPH, PLACES, SCENERY, RoadMap
from maps.scenery.build import build_scenery
from maps.seal import seal
from maps.text import printable

# Work on the new map before it takes the old one's place, such as building the engine's index.
type Prepare = Callable[[RoadMap, Progress], object]

_COMPILING_SHARE = 0.7  # of an import that also prepares the map
_SUFFIXES = re.compile(r"(-latest)?(\.(osm|xml|pbf|graphml|gz|bz2))*$", re.IGNORECASE)


def import_map(
    paths: Sequence[Path],
    name: str | None = None,
    box: Bounds | None = None,
    driving_side: str | None = None,
    progress: Progress = silently,
    *,
    origin: Origin | None = None,
    prepare: Prepare | None = None,
) -> MapInfo:
    """Compile one map from the files, replacing any map of that name."""
    name = _name_of(paths[0]) if name is None else name
    origin = origin or Origin(files=[str(path.absolute()) for path in paths])
    folder = locations.maps_folder() / checked_name(name)

    def fill(build: Path) -> MapInfo:
        share = _COMPILING_SHARE if prepare else 1
        info = _compile(paths, build, box, driving_side, part_of(progress, 0, share))
        info = replace(info, origin=replace(origin, box=box))
        if prepare:
            prepare(RoadMap(folder, info), part_of(progress, share, 1))
        return info

    with sole_writer(folder, progress):
        check_import(name, box)
        return install(folder, fill)


def check_import(name: str, box: Bounds | None) -> None:
    """Refuse what can be refused before any work. A damaged or newer map is never overwritten."""
    if box and not (
        -180 <= box.west <= 180 and -180 <= box.east <= 180 and -90 <= box.south < box.north <= 90
    ):
        raise BadRequest("A box is west,south,east,north in degrees, with south below north.")
    folder = locations.maps_folder() / checked_name(name)
    if (folder / MANIFEST).exists() and (info := read_manifest(folder)).format == FORMAT:
        RoadMap(folder, info)


def compile_sample(source: Path, folder: Path, progress: Progress) -> None:
    with sole_writer(folder, progress):
        if not (folder / MANIFEST).exists():
            install(
                folder,
                lambda build: replace(_compile([source], build, None, None, progress), sample=True),
            )


def rebuild(folder: Path, progress: Progress) -> None:
    """Bring a map of an older format up to date, from the source kept with it."""
    with sole_writer(folder, progress):
        old = read_manifest(folder)

        def compile_again(build: Path) -> MapInfo:
            info = _compile([folder / old.build / SOURCE], build, None, old.chosen_side, progress)
            kept = ("sources", "imported", "origin", "warnings")
            return replace(info, **{field: getattr(old, field) for field in kept})

        if old.format < FORMAT:
            install(folder, compile_again)


def _name_of(path: Path) -> str:
    stem = _SUFFIXES.sub("", path.name, count=1)
    return re.sub(r"[^\w.+-]+", "-", stem)[:60].strip(".+-") or "map"


def _compile(
    paths: Sequence[Path],
    build: Path,
    box: Bounds | None,
    driving_side: str | None,
    progress: Progress,
) -> MapInfo:
    report = Report()
    with as_osm_files(paths, build, progress) as osm_files:
        extract = read_extract(osm_files, build / SOURCE, box, part_of(progress, 0.0, 0.3))
    graph, region, bounds, closures = compile_graph(
        extract, driving_side, report, part_of(progress, 0.3, 0.7)
    )
    graph.save(build / GRAPH)
    del graph
    progress("Indexing places", 0.7)
    report.kept.update(build_places(extract, build / PLACES))
    progress("Drawing the map", 0.9)
    build_scenery(extract, build / SCENERY)
    progress("Saving", 1.0)
    seal(build, [file for file in build.rglob("*") if file.is_file() and file.name != SOURCE])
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
        warnings=[] if osm_files == paths else [WARNING],
    )

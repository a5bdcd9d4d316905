"""`byway map`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from maps import library
from maps.credit import ATTRIBUTION
from maps.errors import StorageError
from maps.geometry import Bounds
from maps.manifest import MapInfo
from maps.progress import part_of
from tui import config
from tui.cli.options import shared, yes_option
from tui.cli.output import aligned, confirm, note, progress_bar, report

# How much of an import is done before the engine's index is begun.
_COMPILING_SHARE = 0.7


@click.group("map")
def map() -> None:
    """Import, list and remove maps."""


def _box(_context: click.Context, _option: click.Parameter, text: str | None) -> Bounds | None:
    if text is None:
        return None
    try:
        west, south, east, north = (float(side) for side in text.split(","))
    except ValueError:
        raise click.BadParameter("give four numbers, such as 13.2,53.5,13.3,53.6.") from None
    return Bounds(west, south, east, north)


@map.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option("--name", metavar="NAME", help="What to call the map.  [default: after the file]")
@click.option("--bbox", metavar="W,S,E,N", callback=_box, help="Keep only what is in this box.")
@click.option(
    "--driving-side",
    type=click.Choice(["left", "right"], case_sensitive=False),
    help="The side that traffic keeps to.  [default: the country's]",
)
def import_(
    files: tuple[Path, ...], name: str | None, bbox: Bounds | None, driving_side: str | None
) -> None:
    """Compile one map from OpenStreetMap files, and make it the default.

    Reads PBF and XML (plain, .gz or .bz2), such as the regions at download.geofabrik.de.
    A map of the same name is replaced once the new one is complete.
    """
    from engine.router import Router
    from maps.importer import import_map

    with progress_bar(logged=True) as progress:
        compiling = part_of(progress, 0, _COMPILING_SHARE)
        info = import_map(
            list(files), shared().map if name is None else name, bbox, driving_side, compiling
        )
        config.remember(map=info.name)
        Router(library.open_map(info.name), part_of(progress, _COMPILING_SHARE, 1))
    report(_document(info), [f"Imported {info.name}. It is now the default map.", *_lines(info)])


@map.command("list")
def list_() -> None:
    """List the maps. The default has a star."""
    maps, default = [], config.default_map()
    with progress_bar() as progress:
        for name in library.map_names():
            try:
                maps.append(library.map_info(name, progress))
            except StorageError as error:
                note(error.message)
    rows = [
        ("*" if info.name == default else "", info.name, info.country, _origin(info))
        for info in maps
    ]
    report({"maps": [_document(info) for info in maps], "default": default}, aligned(rows))


@map.command("info")
@click.argument("name", required=False)
def info_(name: str | None) -> None:
    """Describe a map, with what its import kept and skipped."""
    with progress_bar() as progress:
        info = library.map_info(shared().map_name if name is None else name, progress)
    report(_document(info), [info.name, *_lines(info)])


@map.command()
@click.argument("name")
@yes_option
def remove(name: str, yes: bool) -> None:
    """Delete an imported map. Profiles and the files that it came from stay."""
    if name not in library.map_names():
        library.map_info(name)  # raises, naming the maps that there are
    confirm(f"Remove the map {name}?", yes)
    library.remove_map(name)
    lines = [f"Removed {name}."]
    if config.settings().get("map") == name:
        config.remember(map=None)
        lines.append(f"The default map is now {config.default_map()}.")
    report({"removed": name, "default": config.default_map()}, lines)


def _driving_side(info: MapInfo) -> str:
    return "left" if info.drives_on_left else "right"


def _origin(info: MapInfo) -> str:
    return "built-in sample" if info.sample else f"imported {info.imported[:10]}"


def _document(info: MapInfo) -> dict[str, Any]:
    return {
        "name": info.name,
        "default": info.name == config.default_map(),
        "sample": info.sample,
        "bbox": list(info.bounds),
        "country": info.country,
        "driving_side": _driving_side(info),
        "time_zone": info.time_zone,
        "sources": info.sources,
        "imported": info.imported,
        "kept": info.report.kept,
        "skipped": info.report.skipped,
        "attribution": ATTRIBUTION,
    }


def _lines(info: MapInfo) -> list[str]:
    facts = [
        ("Source", f"{', '.join(info.sources)} ({_origin(info)})"),
        ("Area", f"{','.join(f'{side:.4f}' for side in info.bounds)} (W,S,E,N)"),
        ("Country", f"{info.country or 'unknown'}; traffic keeps {_driving_side(info)}"),
        ("Time zone", info.time_zone),
        ("Map data", ATTRIBUTION),
    ]
    return [
        *aligned(("", *fact) for fact in facts),
        *_counts("Kept", info.report.kept),
        *_counts("Skipped", info.report.skipped),
    ]


def _counts(title: str, counts: Mapping[str, int]) -> list[str]:
    rows = [("", f"{count:,}", what) for what, count in counts.items() if count]
    return ["", title, *aligned(rows, right=[1])] if rows else []

"""`byway map import`, `download` and `update`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from maps import library
from maps.errors import Ambiguous
from maps.geometry import Bounds
from maps.manifest import MapInfo
from maps.text import file_size
from tui import map_jobs
from tui.cli.map_description import map_document, map_lines
from tui.cli.options import FILE, map_argument, shared, yes_option
from tui.cli.output import aligned, can_ask, choose, confirm, note, progress_bar, report

if TYPE_CHECKING:
    from maps.download.boundary import Town
    from maps.download.catalogue import Catalogue, Region

# More than this takes a long time and gigabytes of memory to import.
_ASK_ABOVE_BYTES = 500_000_000
_MAX_REGIONS = 50


def _box(_context: click.Context, _option: click.Parameter, text: str | None) -> Bounds | None:
    if text is None:
        return None
    try:
        west, south, east, north = (float(side) for side in text.split(","))
    except ValueError:
        raise click.BadParameter("give four numbers, such as 13.2,53.5,13.3,53.6.") from None
    return Bounds(west, south, east, north)


def _making_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        click.option(
            "--driving-side",
            type=click.Choice(["left", "right"], case_sensitive=False),
            help="The side that traffic keeps to.  [default: the country's]",
        ),
        click.option("--bbox", metavar="W,S,E,N", callback=_box, help="Keep only this box."),
        click.option("--name", metavar="NAME", help="What to call the map."),
    ):
        command = option(command)
    return command


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=FILE)
@_making_options
def import_(
    files: tuple[Path, ...], name: str | None, bbox: Bounds | None, driving_side: str | None
) -> None:
    """Compile one map from files, and make it the default.

    Reads OpenStreetMap PBF and XML, and osmnx's GraphML (plain, .gz or .bz2).
    A map of the same name is replaced once the new one is complete.
    """
    with progress_bar(logged=True) as progress:
        info = map_jobs.import_files(files, progress, _named(name), bbox, driving_side)
    _report(info, f"Imported {info.name}. It is now the default map.")


@click.command()
@click.argument("words", metavar="REGION...", nargs=-1)
@click.option("--place", metavar="TOWN", help="Get just this town. Needs the `place` extra.")
@click.option("--list", "only_list", is_flag=True, help="List the regions in REGION, or like it.")
@_making_options
@yes_option
def download(
    words: tuple[str, ...],
    place: str | None,
    only_list: bool,
    name: str | None,
    bbox: Bounds | None,
    driving_side: str | None,
    yes: bool,
) -> None:
    """Download a country or a state from Geofabrik, and make it the default map.

    Several regions become one map, so that a trip can cross the border.
    A download that broke off resumes where it was.
    """
    if place is not None and (words or only_list):
        raise click.UsageError("--place goes alone, with the town's name in quotes.")
    if only_list:
        return _list_regions(" ".join(words))
    if place is None and not 0 < len(words) <= _MAX_REGIONS:
        raise click.UsageError(
            f"Name 1 to {_MAX_REGIONS} regions, as in `byway map download Malta`; see --list."
        )
    wanted = _regions(words, yes) if place is None else _town(place)
    with progress_bar(logged=True) as progress:
        info = map_jobs.download(wanted, progress, _named(name), bbox, driving_side)
    return _report(info, f"Downloaded {info.name}. It is now the default map.")


@click.command()
@map_argument
def update(name: str | None) -> None:
    """Get a map again from where it came. Profiles, saved places and avoids carry over."""
    name = shared().map_name if name is None else name
    with progress_bar(logged=True) as progress:
        info = map_jobs.update(name, progress)
    if info:
        _report(info, f"Updated {name}.", updated=True)
    else:
        document = map_document(library.map_info(name)) | {"updated": False}
        report(document, [f"{name} is up to date."])


def _named(name: str | None) -> str | None:
    return shared().map if name is None else name


def _regions(words: Sequence[str], yes: bool) -> list[Region]:
    from maps.download.catalogue import catalogue
    from maps.download.transfer import size_of

    index, total = catalogue(), 0
    regions = list(dict.fromkeys(_region(index, text) for text in index.names_in(words)))
    for region in regions:
        size = size_of(region.url)
        note(f"{region.label}: {file_size(size) if size else 'size unknown'}")
        total += size or 0
    if total > _ASK_ABOVE_BYTES:
        note("That is a large map to import. `byway map download --list REGION` shows its parts.")
        confirm(f"Download {file_size(total)}?", yes or not can_ask())
    return regions


def _region(index: Catalogue, text: str) -> Region:
    try:
        return index.resolve(text)
    except Ambiguous as doubt:
        if shared().json or not can_ask():
            raise
        candidates: list[Region] = doubt.details["candidates"]
        return candidates[choose(doubt.message, [region.label for region in candidates])]


def _town(text: str) -> Town:
    from maps.download.boundary import find_town

    with progress_bar() as progress:
        town = find_town(text, progress=progress)
    note(f"{town.label}: {town.km2:,.0f} km²")
    return town


def _list_regions(text: str) -> None:
    from maps.download.catalogue import catalogue

    index = catalogue()
    regions = index.search(text) or [index.resolve(text)]
    if text:
        regions[1:1] = [each for each in index.within(regions[0].id) if each not in regions]
    documents = [{"label": region.label, "id": region.id} for region in regions]
    report({"regions": documents}, aligned((region.label, region.id) for region in regions))


def _report(info: MapInfo, done: str, **more: bool) -> None:
    report(map_document(info) | more, [done, *map_lines(info)])
    note(*(f"Warning: {warning}" for warning in info.warnings))

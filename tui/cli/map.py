"""`byway map`."""

import shlex
from pathlib import Path

import click

from maps import library
from maps.errors import NotFound, StorageError
from tui import config
from tui.cli import map_getting
from tui.cli.map_description import map_document, map_lines, provenance
from tui.cli.options import FILE, complete_map, map_argument, shared, yes_option
from tui.cli.output import aligned, confirm, confirm_replacing, note, progress_bar, report


@click.group("map", commands=[map_getting.download, map_getting.import_, map_getting.update])
def map() -> None:
    """Download, import, update, export and remove maps."""


@map.command("list")
def list_() -> None:
    """List the maps. The default has a star."""
    maps, default = [], config.default_map()
    with progress_bar() as progress:
        for name in library.map_names():
            try:
                maps.append(library.map_info(name, progress))
            except (StorageError, NotFound) as error:
                note(error.message)
    rows = [
        ("*" if info.name == default else "", info.name, info.country, provenance(info))
        for info in maps
    ]
    report({"maps": [map_document(info) for info in maps], "default": default}, aligned(rows))


@map.command("info")
@map_argument
def info_(name: str | None) -> None:
    """Describe a map, with what its import kept and skipped."""
    with progress_bar() as progress:
        info = library.open_map(shared().map_name if name is None else name, progress).info
    report(map_document(info), [info.name, *map_lines(info), *info.warnings])


@map.command()
@click.argument("file", type=FILE)
@yes_option
def export(file: Path, yes: bool) -> None:
    """Write a map's roads to FILE as GraphML, for osmnx and networkx."""
    from maps.graphml.export import export_graphml

    name, path = shared().map_name, click.format_filename(file)
    confirm_replacing(file, yes)
    with progress_bar() as progress:
        nodes, edges = export_graphml(library.open_map(name, progress), file, progress)
    report(
        {"map": name, "file": path, "nodes": nodes, "edges": edges},
        [f"Exported {name} to {path}: {nodes:,} nodes, {edges:,} edges, no turn restrictions."],
    )


@map.command()
@click.argument("name", shell_complete=complete_map)
@click.option("--purge", is_flag=True, help="Keep no backup, and delete any earlier one.")
@yes_option
def remove(name: str, purge: bool, yes: bool) -> None:
    """Delete a map, and keep its map data as a backup. Profiles stay."""
    if not (purge and library.has_backup(name)):
        library.require_imported(name)
    confirm(f"Remove the map {name}{', with no backup' * purge}?", yes)
    backup = library.remove_map(name, purge)
    path, lines = backup and click.format_filename(backup), [f"Removed {name}."]
    if config.settings().get("map") == name:
        config.remember(map=None)
        lines.append(f"The default map is now {config.default_map()}.")
    if path:
        lines.append(f"To go back: {shlex.join(['byway', 'map', 'import', path, '--name', name])}")
    report({"removed": name, "default": config.default_map(), "backup": path}, lines)

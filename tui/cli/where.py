"""`byway where`."""

import click

from maps import locations
from tui.cli.output import aligned, report


@click.command()
def where() -> None:
    """Show where maps, profiles and settings are kept.

    Set BYWAY_HOME to keep them elsewhere. The cache stays put, and is safe to delete.
    """
    paths = {
        "home": locations.home(),
        "maps": locations.maps_folder(),
        "profiles": locations.profiles_file(),
        "backups": locations.backups_folder(),
        "downloads": locations.downloads_folder(),
        "config": locations.config_file(),
        "cache": locations.cache_folder(),
    }
    texts = {name: click.format_filename(path) for name, path in paths.items()}
    report(texts, aligned(texts.items()))

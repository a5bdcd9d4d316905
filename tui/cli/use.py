"""`byway use`."""

import click

from maps.library import map_info
from profiles.names import checked_name
from tui import config
from tui.cli.options import shared
from tui.cli.output import aligned, report


@click.command()
def use() -> None:
    """Show the default map and driver, or set them with --map and --driver."""
    chosen = shared()
    if chosen.context is not None:
        raise click.UsageError("A context has no default: the time of departure picks it.")
    changes = {}
    if chosen.map is not None:
        changes["map"] = map_info(chosen.map).name
    if chosen.driver is not None:
        changes["driver"] = checked_name(chosen.driver, "driver")
    if changes:
        config.remember(**changes)
    defaults = {"map": config.default_map(), "driver": config.default_driver()}
    report(defaults, aligned(defaults.items()))

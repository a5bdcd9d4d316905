"""The options that every command takes, before or after its name, and shared value types."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click

from maps.errors import BywayError
from tui import config

# Checks nothing, since a reader explains a bad file better. It makes a shell complete file names.
FILE = click.Path(readable=False, path_type=Path)


@dataclass
class Shared:
    """The shared options as typed: None where one was left out."""

    map: str | None = None
    driver: str | None = None
    context: str | None = None
    json: bool = False

    @property
    def map_name(self) -> str:
        return config.default_map() if self.map is None else self.map

    @property
    def driver_name(self) -> str:
        return config.default_driver() if self.driver is None else self.driver


def shared() -> Shared:
    """The shared options of the command now running."""
    return click.get_current_context().find_root().ensure_object(Shared)


def _keep(_context: click.Context, option: click.Parameter, value: object) -> None:
    if value is not None and value is not False:
        setattr(shared(), str(option.name), value)


def complete_map(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from maps.library import map_names

    return [name for name in map_names() if name.startswith(typed)]


def complete_driver(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from profiles.driver import driver_names

    with suppress(BywayError):
        return [name for name in driver_names() if name.startswith(typed)]
    return []


def _option(
    flag: str,
    description: str,
    complete: Callable[..., list[str]] | None = None,
    *,
    is_flag: bool = False,
) -> click.Option:
    return click.Option(
        [flag],
        help=description,
        is_flag=is_flag,
        metavar=None if is_flag else "NAME",
        expose_value=False,
        callback=_keep,
        shell_complete=complete,
    )


_SHARED = (
    _option("--map", "The map to use instead of the default.", complete_map),
    _option("--driver", "The driver to use instead of the default.", complete_driver),
    _option("--context", "A kind of trip with tastes of its own, such as commute."),
    _option("--json", "Print one JSON document.", is_flag=True),
)


def with_shared_options(command: click.Command) -> click.Command:
    """Give the command, and every command below it, the shared options."""
    command.params.extend([option for option in _SHARED if option not in command.params])
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            with_shared_options(subcommand)
    return command


depart_option = click.option(
    "--depart",
    metavar="TIME",
    help="When you leave, by the map's clock: 2027-01-04T08:00, 8:00 or 'sat 10:00'.",
)
map_argument = click.argument("name", required=False, shell_complete=complete_map)
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")

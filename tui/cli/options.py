"""The options that every command takes, before or after its name, and shared value types."""

from dataclasses import dataclass

import click

from tui import config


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


def _option(flag: str, description: str, *, is_flag: bool = False) -> click.Option:
    return click.Option(
        [flag],
        help=description,
        is_flag=is_flag,
        metavar=None if is_flag else "NAME",
        expose_value=False,
        callback=_keep,
    )


_SHARED = (
    _option("--map", "The map to use instead of the default."),
    _option("--driver", "The driver to use instead of the default."),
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
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")

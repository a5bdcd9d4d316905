"""Whom a `byway profile` command is about."""

import click

from maps.errors import BadRequest
from profiles.advisor import Advisor
from profiles.driver import Driver
from tui.cli.advice import chosen_advisor
from tui.cli.options import shared
from tui.cli.output import progress_bar

driver_argument = click.argument("name", metavar="[DRIVER]", required=False)


def the_driver(name: str | None = None) -> Driver:
    """For a command that needs no map."""
    _take_driver(name)
    return Driver(shared().driver_name)


def the_advisor(name: str | None = None) -> Advisor:
    """For a command that needs the map: its places, its clock or its side of the road."""
    _take_driver(name)
    with progress_bar() as progress:
        advisor = chosen_advisor(progress)
        advisor.occasion()
    return advisor


def refuse_context(reason: str) -> None:
    """Rather than do more than the user meant."""
    if shared().context is not None:
        raise BadRequest(f"{reason}, so --context does not apply.")


def _take_driver(name: str | None) -> None:
    chosen = shared()
    if name is not None:
        if chosen.driver not in (None, name):
            raise BadRequest(f"Two drivers are named: {name!r} and {chosen.driver!r}.")
        chosen.driver = name

"""What `byway` does when no command follows: open the app on this terminal."""

import os
import sys
from collections.abc import Sequence

import click

from tui.cli.options import shared
from tui.cli.output import note

_NO_TERMINAL = (
    "The app needs a terminal that can draw a screen. "
    "In a script or a pipe, use `byway route FROM TO`; `byway --help` lists the rest."
)


def open_app(
    *,
    ascii_only: bool,
    start: str | None = None,
    end: str | None = None,
    vias: Sequence[str] = (),
    depart: str | None = None,
    mouse: bool = True,
    survey: bool = False,
) -> None:
    if not (os.isatty(0) and os.isatty(2)) or os.environ.get("TERM") in ("dumb", "unknown"):
        note(_NO_TERMINAL)
        raise click.exceptions.Exit(2)
    from tui.app.launch import new_app, run_on_terminal
    from tui.app.memory import last_used

    chosen = shared()
    in_use = last_used(chosen.map, chosen.driver, chosen.context)
    app = new_app(in_use, start, end, vias, depart, ascii_only, survey)
    status = run_on_terminal(app, mouse)
    # A search or a compilation cannot be stopped, and Python would wait for it.
    sys.stdout.flush()
    os._exit(status)

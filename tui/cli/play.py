"""`byway play`: drive the app from a script."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

import click

from maps import locations
from maps.errors import BadFile
from tui.cli.options import depart_option, shared
from tui.cli.output import note, print_json, say

_SCRATCH_DRIVER = "default"


@click.command("play")
@click.argument("script", type=click.File(encoding="utf-8-sig"))
@click.option("--size", default="80x24", show_default=True, metavar="COLSxROWS", help="The screen.")
@click.option("--from", "start", metavar="PLACE", help="Open the app with this start.")
@click.option("--to", "end", metavar="PLACE", help="Open the app with this destination.")
@click.option("--via", "vias", metavar="PLACE", multiple=True, help="A stop on the way.")
@depart_option
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with plain ASCII characters.")
def play(
    script: TextIO,
    size: str,
    start: str | None,
    end: str | None,
    vias: tuple[str, ...],
    depart: str | None,
    ascii_only: bool,
) -> None:
    """Drive the app from SCRIPT (- is stdin), on a scratch driver unless --driver names one.

    \b
    One command a line; # starts a comment:
      type TEXT        type it
      press KEY...     such as enter, tab, down, esc, t or ctrl+n; each waits for its search
      rush KEY...      all at once, as if typed ahead
      resize 120x40    change the size of the screen
      wait [SECONDS]   let time pass
      expect TEXT      exit 1 with the line and the screen, unless the screen shows this
      absent TEXT      the same, if it does
      match REGEX      like expect
      print            write the screen to stdout
      save FILE        as text, or as a picture if FILE ends in .svg
    """
    import asyncio

    from tui.app.launch import new_app
    from tui.app.memory import InUse
    from tui.play.player import Player, ScriptFailed
    from tui.play.script import LONGEST_SCRIPT, read_script, screen_size

    try:
        commands, columns_rows = read_script(script.read(LONGEST_SCRIPT + 1)), screen_size(size)
    except UnicodeError:
        raise BadFile(f"{script.name} is not UTF-8 text. Save it as UTF-8.") from None
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--size") from None
    chosen = shared()
    in_use = InUse(chosen.map_name, chosen.driver or _SCRATCH_DRIVER, chosen.context)
    screens: list[list[str]] = []
    with _scratch_home(keep_profiles=chosen.driver is not None):
        app = new_app(in_use, start, end, vias, depart, ascii_only)
        try:
            asyncio.run(Player(app, screens.append).play(commands, columns_rows))
        except ScriptFailed as failure:
            if not chosen.json:
                note(*failure.details["screen"])
            raise
        finally:
            if not chosen.json:
                say(*(line for screen in screens for line in screen))
    if chosen.json:
        print_json({"screens": screens})


@contextmanager
def _scratch_home(keep_profiles: bool) -> Iterator[None]:
    """The user's maps, and their drivers if asked, in a home where nothing else lasts."""
    from profiles.driver import Driver
    from profiles.erasure import rankings_folder

    real = [locations.maps_folder()]
    if keep_profiles:
        real.append(rankings_folder(Driver(_SCRATCH_DRIVER)).parent)
    for folder in real:
        with suppress(OSError):  # in a read-only home, a script can still plan
            locations.made(folder)
    if keep_profiles:
        real.append(locations.profiles_file())
    before = os.environ.get("BYWAY_HOME", "")
    with TemporaryDirectory(prefix="byway-play-") as scratch:
        for path in real:
            (Path(scratch) / path.name).symlink_to(path)
        os.environ["BYWAY_HOME"] = scratch
        try:
            yield
        finally:
            os.environ["BYWAY_HOME"] = before

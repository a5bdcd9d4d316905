"""Making the app, running it on a terminal, and ending it when that goes away."""

import asyncio
import codecs
import os
import signal
import sys
import threading
from collections.abc import Sequence
from datetime import datetime
from functools import partial

from maps.library import map_info, map_names
from profiles.plan import Request
from tui import config
from tui.app.app import BywayApp
from tui.app.draft import Draft
from tui.app.memory import InUse
from tui.wording.times import parse_departure

_GRACE_S = 3.0  # to store what is in hand and restore the terminal, which may be gone
_SWITCH_INTERVAL_S = 0.001  # so that keys are answered while kernels compile


def new_app(
    in_use: InUse,
    start: str | None,
    end: str | None,
    vias: Sequence[str],
    depart: str | None,
    ascii_only: bool | None,
    survey: bool = False,
) -> BywayApp:
    """Wrong usage is refused here, before there is a screen."""
    if in_use.map not in map_names():
        map_info(in_use.map)  # to raise its error; on a sample, it could take a while
    places = [place.strip() for place in (start or "", *vias, end or "")]
    Request(places[0], places[-1], [(via, True) for via in vias])
    if depart:
        parse_departure(depart, datetime.now())
    draft = Draft.through(*places, depart=depart or "")
    return BywayApp(in_use, draft, ascii_only=ascii_only or config.prefers_ascii(), survey=survey)


def run_on_terminal(app: BywayApp, mouse: bool) -> int:
    for name in ("COLUMNS", "LINES"):  # they would override the real size, even after a resize
        os.environ.pop(name, None)
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    asyncio.run(_run(app, mouse))
    if app.crash:
        raise app.crash
    return app.return_code or 0


async def _run(app: BywayApp, mouse: bool) -> None:
    def hang_up(status: int) -> None:
        threading.Timer(_GRACE_S, os._exit, [status]).start()
        app.call_later(app.end, status)

    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # Textual would end at the first key from a terminal that does not send UTF-8.
        decoder = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        linux_driver.getincrementaldecoder = lambda _: decoder  # type: ignore[attr-defined]
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, hang_up, 128 + number)
    await app.run_async(mouse=mouse)

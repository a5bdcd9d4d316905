"""Saving the highlighted route to a file, or sending it to the terminal's clipboard."""

import socket
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from maps.files import replacing
from tui.app.dialogs.picker import Option, Picker
from tui.app.dialogs.question import Question
from tui.app.dialogs.sheet import Sheet
from tui.exports.files import FORMATS, export

if TYPE_CHECKING:
    from tui.app.app import BywayApp


def export_menu(app: BywayApp) -> Picker:
    options = [
        Option(file_format.name, partial(_ask_where, app, kind), file_format.purpose)
        for kind, file_format in FORMATS.items()
    ]
    options.append(Option("Clipboard", partial(_to_clipboard, app), "directions, also over SSH"))
    return Picker(f"Export route {app.journey.route.id}", options)


def _content(app: BywayApp, kind: str) -> bytes:
    journey = app.journey
    assert journey.plan
    return export(kind, journey.plan.itinerary, [journey.route], journey.guide.units)


def _ask_where(app: BywayApp, kind: str) -> object:
    name, suffix, _ = FORMATS[kind]
    about = f"The file is written on {socket.gethostname()}, in {Path.cwd()}."
    suggested = f"route-{app.journey.route.id}{suffix}"
    save = partial(_save, app, _content(app, kind))
    return app.push_screen(Question(f"Save as {name}", about, save, suggested))


def _save(app: BywayApp, content: bytes, name: str) -> object:
    path = Path(name).expanduser().absolute()

    def write() -> None:
        with replacing(path) as file:
            file.write(content)
        app.say(f"Saved {path}")

    if not path.exists():
        write()
        return None
    options = [
        Option("No, keep it", partial(app.say, "Nothing was saved."), key="n"),
        Option("Yes, overwrite it", write, key="y"),
    ]
    return app.push_screen(Picker("Overwrite?", options, about=f"{path} exists already."))


def _to_clipboard(app: BywayApp) -> object:
    """No terminal says whether it took the text, so it is shown as well."""
    text = _content(app, "text").decode()
    app.copy_to_clipboard(text)
    return app.push_screen(Sheet("Sent to the terminal's clipboard", text.splitlines()))

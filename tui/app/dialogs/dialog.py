"""What all dialogs share: a titled box, and Esc to close it."""

from textual import getters
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from tui.app import keys
from tui.app.jobs import Deed, carry_out
from tui.app.layer import Layer
from tui.app.shell import Shell
from tui.app.widgets.footer import Footer


class Dialog(Layer, inherit_bindings=False):
    BINDINGS = keys.DIALOG

    app = getters.app(Shell)

    def __init__(self, title: str, *parts: Widget) -> None:
        super().__init__()
        self._box = Vertical(*parts, classes="box")
        self._title = title

    def compose(self) -> ComposeResult:
        self._box.border_title = Content(self.app.shown(self._title))
        yield self._box
        yield Footer()

    def action_close(self) -> None:
        self.app.pop_screen()

    async def close_and(self, deed: Deed) -> None:
        """The deed is done before the next key is read, and may open another dialog."""
        self.action_close()
        await carry_out(deed)

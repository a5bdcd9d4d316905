"""What the screens share: a header, a line of news and the footer."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.widget import Widget

from tui.app.journey import Journey
from tui.app.layer import Layer
from tui.app.widgets.footer import Footer
from tui.app.widgets.header import Header
from tui.app.widgets.panel import QUIET, WARNING
from tui.app.widgets.paragraph import Paragraph

if TYPE_CHECKING:
    from tui.app.app import BywayApp

WIDE = 120  # columns, from which a list has room beside the main thing


class Page(Layer, inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, byway: BywayApp, *parts: Widget) -> None:
        super().__init__()
        self.byway = byway
        self._parts = parts
        self._header, self._status = Header(byway.journey), Paragraph()
        self._status.add_class("status")

    @property
    def journey(self) -> Journey:
        return self.byway.journey

    def compose(self) -> ComposeResult:
        yield self._header
        yield from self._parts
        yield self._status
        yield Footer()

    def update(self) -> None:
        """Show the journey as it now is."""
        self._header.journey = self.journey
        self._header.refresh()
        if self.byway.message:
            self._status.show(self.byway.message, WARNING if self.byway.is_error else "")
        else:
            self._status.show(self.remark(), QUIET)
        self.refresh_bindings()

    def remark(self) -> str:
        """For the line of news, while there is none."""
        return ""

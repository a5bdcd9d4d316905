"""One line to type in."""

from collections.abc import Callable

from rich.text import Text
from textual import getters
from textual.strip import Strip
from textual.widgets import Input

from tui.app.shell import Shell
from tui.app.widgets.panel import QUIET, fitted

_LONGEST = 4000  # above any limit on what is typed, so that the limit's own message is seen


class Field(Input, inherit_css=False):
    """Textual's editing, drawn so that ASCII mode and a terminal without colour both work."""

    app = getters.app(Shell)

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        self.on_edit: Callable[[], None] = lambda: None
        super().__init__(
            value, placeholder, select_on_focus=False, validate_on=(), max_length=_LONGEST
        )
        self.cursor_blink = False

    def show(self, text: str) -> None:
        """Set the text, which does not count as an edit."""
        if text != self.value:
            on_edit, self.on_edit = self.on_edit, lambda: None
            self.value, self.on_edit = text, on_edit
            self.cursor_position = len(text)

    def watch_value(self) -> None:
        self.on_edit()

    def enter(self, *, select: bool = True) -> None:
        """Take the focus now, ready for the next key to replace the text or to add to it."""
        self.screen.set_focus(self)
        self.cursor_position = len(self.value)
        if select:
            self.select_all()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leaves the screen the keys that do not edit, and Ctrl+E while there is no text."""
        if action == "end":
            return bool(self.value)
        return not action.startswith(("submit", "copy", "cut", "scroll", "page"))

    def render_line(self, y: int) -> Strip:
        width, shown = self.size.width, self.app.shown
        line = Text(shown(self.value or self.placeholder), "" if self.value else QUIET)
        if self.screen.focused is not self:
            return Strip(fitted(line, width).render(self.app.console))
        anchor, cursor = (len(shown(self.value[:index])) for index in self.selection)
        line = Text.assemble(line, " " * width, style="underline")
        line.stylize("reverse", min(anchor, cursor), max(anchor, cursor))
        line.stylize("reverse not dim", cursor, cursor + 1)
        hidden = max(line[: cursor + 1].cell_len - width, 0)
        return Strip(line.render(self.app.console)).crop(hidden, hidden + width)

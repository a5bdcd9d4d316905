"""The base of the app's widgets: some lines of text that are never read as markup."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Self

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.text import Span, Text
from textual import getters
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from tui.app.shell import Shell

QUIET, STRONG, ACCENT, GOOD, WARNING = "dim", "bold", "bold cyan", "green", "bold yellow"


class Panel(Widget):
    app = getters.app(Shell)
    _strips: tuple[Size, list[Strip]] | None = None

    def lines(self, width: int) -> Iterable[Text]:
        raise NotImplementedError

    @property
    def in_focus(self) -> bool:
        """Unlike `has_focus`, true from the moment that the focus is set."""
        return self.screen.focused is self

    def text(self, *parts: str | tuple[str, str | Style]) -> Text:
        """A line from words, or pairs of words and their style."""
        line = Text(no_wrap=True, end="")
        for part in parts:
            words, style = (part, "") if isinstance(part, str) else part
            line.append(self.app.shown(words), style)
        return line

    def wrapped(self, text: Text, width: int) -> list[Text]:
        lines = list(text.wrap(self.app.console, max(width, 2), no_wrap=False))
        for line in lines:
            line.rstrip()
        return lines

    def strips(self, size: Size) -> list[Strip]:
        console, width = self.app.console, size.width
        return [
            _strip(console, line.plain, line.style, tuple(line.spans), width)
            for line in self.lines(width)
        ]

    def refresh(self, *regions: Any, **how: bool) -> Self:
        self._strips = None
        return super().refresh(*regions, **how)

    def render_line(self, y: int) -> Strip:
        size = self.size
        if self._strips is None or self._strips[0] != size:
            self._strips = size, self.strips(size)
        strips = self._strips[1]
        return strips[y] if y < len(strips) else Strip.blank(size.width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(self.lines(width)))


@lru_cache(maxsize=512)
def _strip(
    console: Console, words: str, style: str | Style, spans: tuple[Span, ...], width: int
) -> Strip:
    """Most lines are the same from one frame to the next."""
    return Strip(fitted(Text(words, style, spans=list(spans)), width).render(console))


def fitted(text: Text, width: int) -> Text:
    """Exactly this many cells wide."""
    if width < 1:
        return Text()
    line = Text.assemble(text, end="")
    line.truncate(width, overflow="ellipsis", pad=True)
    return line


def spread(left: Text, right: Text, width: int) -> Text:
    """One part at each end of a line. The left gives way."""
    return fitted(left, width - right.cell_len) + right


def padded(words: str, width: int) -> str:
    """The words, set to the right of a column."""
    return " " * (width - cell_len(words)) + words

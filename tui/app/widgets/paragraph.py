"""Words that wrap."""

from collections.abc import Iterable

from rich.text import Text

from tui.app.widgets.panel import Panel


class Paragraph(Panel):
    def __init__(self, words: str = "", style: str = "") -> None:
        super().__init__()
        self._words, self._style = words, style

    def show(self, words: str, style: str = "") -> None:
        if (words, style) != (self._words, self._style):
            self._words, self._style = words, style
            width, height = self.size
            self.refresh(layout=not width or len(list(self.lines(width))) != height)

    def lines(self, width: int) -> Iterable[Text]:
        return self.wrapped(self.text((self._words, self._style)), width)

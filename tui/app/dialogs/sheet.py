"""Something to read, which scrolls."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from tui.app import keys
from tui.app.dialogs.dialog import Dialog
from tui.app.widgets.panel import ACCENT, STRONG, fitted
from tui.app.widgets.rows import Rows

# A line is a heading, or a short term and what it means.
Lines = Sequence[str | tuple[str, str]]


class Scroll(Rows):
    """The cursor is not drawn: it is the first line in sight."""

    POINTER = "  "
    ROWS_AROUND = 3
    is_lit = False

    def __init__(self, content: Lines) -> None:
        super().__init__()
        self._content = content

    @property
    def count(self) -> int:
        return len(self.rows(self.size.width - self.MARGIN)) - self.size.height + 1

    def go_to(self, row: int) -> None:
        self.first_line = row
        super().go_to(row)

    def rows(self, width: int) -> list[list[Text]]:
        terms = [cell_len(line[0]) for line in self._content if not isinstance(line, str)]
        indent = max(terms, default=0) + 2
        lines: list[Text] = []
        for line in self._content:
            if isinstance(line, str):
                lines += self.wrapped(self.text((line, STRONG)), width)
                continue
            term = self.text((line[0], ACCENT))
            for y, part in enumerate(self.wrapped(self.text(line[1]), width - indent)):
                lines.append(fitted(Text() if y else term, indent) + part)
        return [[line] for line in lines]


class Sheet(Dialog):
    BINDINGS = keys.SHEET

    def __init__(self, title: str, content: Lines) -> None:
        self._page = Scroll(content)
        super().__init__(title, self._page)

    def action_move(self, rows: int) -> None:
        self._page.action_move(rows)

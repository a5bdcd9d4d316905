"""A list with a cursor, which scrolls to keep the cursor in sight."""

from collections.abc import Iterable

from rich.text import Text
from textual import events
from textual.geometry import Size

from tui.app.widgets.panel import ACCENT, QUIET, Panel, fitted


class Rows(Panel):
    MARGIN = 3  # for the cursor and the scroll bar
    ROWS_AROUND = 8  # what a list as tall as it likes leaves of the screen
    POINTER = "▸ "

    cursor = 0
    first_line = 0
    is_lit = True  # for a list that is steered without having the focus
    _row_at: tuple[int | None, ...] = ()

    def heading(self, width: int) -> list[Text]:
        """Lines that stay at the top."""
        return []

    def rows(self, width: int) -> list[list[Text]]:
        """The lines of each row."""
        raise NotImplementedError

    @property
    def count(self) -> int:
        raise NotImplementedError

    @property
    def lit(self) -> bool:
        """Whether the arrow keys now move this cursor."""
        return self.in_focus if self.can_focus else self.is_lit

    def go_to(self, row: int) -> None:
        self.cursor = row
        self.refresh()

    def action_move(self, rows: int) -> None:
        if self.count > 0:
            self.go_to(min(max(self.cursor + rows, 0), self.count - 1))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        width -= self.MARGIN
        needed = len(self.heading(width)) + sum(map(len, self.rows(width)))
        return min(needed, viewport.height - self.ROWS_AROUND)

    def lines(self, width: int) -> Iterable[Text]:
        width -= self.MARGIN
        heading = self.heading(width)
        body = [(row, line) for row, lines in enumerate(self.rows(width)) for line in lines]
        room = max(self.size.height - len(heading), 1)
        at_cursor = [y for y, (row, _) in enumerate(body) if row == self.cursor] or [0]
        first = min(max(self.first_line, at_cursor[-1] - room + 1), at_cursor[0])
        first = self.first_line = max(min(first, len(body) - room), 0)
        in_sight = body[first : first + room]
        self._row_at = (*(None for _ in heading), *(row for row, _ in in_sight))

        yield from (Text("  ") + line for line in heading)
        for y, (row, line) in enumerate(in_sight):
            line = fitted(line, width)
            pointed = row == self.cursor and first + y == at_cursor[0]
            if row == self.cursor and self.lit:
                line.stylize("bold not dim")
            pointer = Text(self.POINTER if pointed else "  ", ACCENT if self.lit else QUIET)
            yield Text.assemble(pointer, line, _scroll_bar(y, first, room, len(body)))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and offset.y < len(self._row_at) and (row := self._row_at[offset.y]) is not None:
            self.go_to(row)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)


def _scroll_bar(y: int, first: int, room: int, total: int) -> Text:
    if total <= room or room < 2:
        return Text(" ")
    length = max(room * room // total, 1)
    start = round(first / (total - room) * (room - length))
    return Text("█" if start <= y < start + length else "│", QUIET)

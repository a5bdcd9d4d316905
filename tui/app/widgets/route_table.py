"""The routes side by side."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from tui.app import keys
from tui.app.journey import Journey, Stage
from tui.app.widgets.panel import GOOD, QUIET, padded
from tui.app.widgets.rows import Rows
from tui.exports.listing import Listed
from tui.picture.look import Look
from tui.picture.shortening import shortened
from tui.wording.directions import summary
from tui.wording.table import BEST_MARK, Cell, Comparison, compare
from tui.wording.why import VIA

_ROOMY = 100  # columns, from which the table's own can stand further apart
_REASON_WIDTH = 24


class RouteTable(Rows, can_focus=True):
    BINDINGS = keys.ROUTES

    _journey: Journey | None = None
    _table: Comparison | None = None

    def show(self, journey: Journey, look: Look) -> None:
        self._journey, self._look = journey, look
        self.cursor = journey.highlighted
        self._table = None
        if journey.routes and journey.stage is not Stage.PLANNING:
            table = compare([each.route.features for each in journey.routes], journey.guide.units)
            self._table = narrowed(table, self.app.size.width - self.MARGIN)
        self.refresh()

    def go_to(self, row: int) -> None:
        if self._journey:
            self._journey.highlight(row)

    def action_move(self, rows: int) -> None:
        if self._journey:
            self._journey.move(rows)

    def heading(self, width: int) -> list[Text]:
        if not self._journey or not self._table:
            return [Text()]
        headers = [Cell(column.header, False) for column in self._table.columns]
        line = self._line(self.text(" " * self._id_width), headers, "Why", width)
        line.stylize(QUIET)
        return [line]

    def rows(self, width: int) -> list[list[Text]]:
        if not self._journey:
            return []
        if not self._table:  # route A alone, with nothing to compare it to yet
            units = self._journey.guide.units
            return [
                [
                    self._letter(first)
                    + self.text(f" {summary(first.route.features, units)}; {first.why}")
                ]
                for first in self._journey.routes
            ]
        chosen = "✓ selected: " if self._journey.stage is Stage.CHOSEN else ""
        return [
            [self._line(self._letter(route), cells, chosen + route.why, width)]
            for route, cells in zip(self._journey.routes, self._table.rows, strict=True)
        ]

    def _letter(self, route: Listed) -> Text:
        style = self._look.route_style(route.id) + Style(bold=True)
        return self.text((route.id.ljust(self._id_width), style))

    @property
    def _id_width(self) -> int:
        return len(self._journey.routes[-1].id) if self._journey else 1

    def _line(self, letter: Text, cells: Sequence[Cell], why: str, width: int) -> Text:
        assert self._table
        gap = " " * (2 if width >= _ROOMY else 1)
        line = letter
        for cell, column_width in zip(cells, _widths(self._table), strict=True):
            figure = padded(cell.text, column_width)
            line += self.text(gap, (figure + BEST_MARK, GOOD) if cell.best else f"{figure} ")
        line += self.text(gap)
        room = width - line.cell_len
        *longer, shortest = map(self.text, _shorter_and_shorter(why))
        return line + next((words for words in longer if words.cell_len <= room), shortest)


def _widths(table: Comparison) -> list[int]:
    return [
        max(len(column.header), *(len(row[number].text) for row in table.rows))
        for number, column in enumerate(table.columns)
    ]


def figures_width(table: Comparison) -> int:
    return sum(width + len(f" {BEST_MARK}") for width in _widths(table))


def narrowed(table: Comparison, width: int) -> Comparison:
    """Where the reasons would be crowded out, only the first length keeps its unit."""
    if figures_width(table) + _REASON_WIDTH <= width:
        return table
    after = [column.header for column in table.columns].index("Dist") + 1
    rows = [
        [*row[:after], *(cell._replace(text=cell.text.partition(" ")[0]) for cell in row[after:])]
        for row in table.rows
    ]
    return table._replace(rows=rows)


def _shorter_and_shorter(why: str) -> list[str]:
    """So that the main road is in sight on a narrow screen too."""
    reason, via, road = why.partition(VIA)
    bare, road = reason.removesuffix(" than A"), shortened(road)
    return [why, reason + via + road, bare + via + road, bare + (via and ", ") + road]

"""A curve of routes, with one feature across and another upwards."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from tui.app.widgets.panel import ACCENT, QUIET, STRONG, Panel, padded, spread

_Cell = tuple[int, int]


class Dot(NamedTuple):
    values: tuple[float, float]
    figures: tuple[str, str]  # the values as they are written
    name: str  # as on the map


class Plot(Panel):
    names = ("", "")
    dots: Sequence[Dot] = ()
    cursor = 0

    def lines(self, width: int) -> Iterable[Text]:
        if not self.dots:
            return
        gutter = max(cell_len(dot.figures[1]) for dot in self.dots) + 1
        columns, rows = width - gutter - 2, self.size.height - 4
        if min(columns, rows) < 2:
            return
        cells = self._cells(columns, rows)
        marks = self._marks(cells)
        figure_at = {row: dot.figures[1] for (_, row), dot in zip(cells, self.dots, strict=True)}
        here = cells[self.cursor][1]
        figure_at[here] = self.dots[self.cursor].figures[1]

        yield self.text((self.names[1], STRONG))
        for row in range(rows):
            figure = padded(figure_at.get(row, ""), gutter - 1)
            yield self.text(
                (figure, ACCENT if row == here else QUIET),
                (" ┤" if row in figure_at else " │", QUIET),
                *(marks.get((column, row), " ") for column in range(columns)),
            )
        yield self.text((f"{' ' * gutter}└{'─' * columns}", QUIET))
        low, high = (end(self.dots, key=lambda dot: dot.values[0]) for end in (min, max))
        right = self.text((high.figures[0] if high is not low else "", QUIET))
        yield spread(self.text(" " * (gutter + 1), (low.figures[0], QUIET)), right, width - 1)
        yield spread(Text(), self.text((self.names[0], STRONG)), width - 1)

    def _cells(self, columns: int, rows: int) -> list[_Cell]:
        values = np.array([dot.values for dot in self.dots])
        shares = (values - values.min(axis=0)) / np.maximum(np.ptp(values, axis=0), 1e-12)
        return [(round(x * (columns - 1)), round((1 - y) * (rows - 1))) for x, y in shares.tolist()]

    def _marks(self, cells: list[_Cell]) -> dict[_Cell, tuple[str, str]]:
        marks = {}
        for start, end in pairwise(cells):
            steps = int(np.abs(np.subtract(end, start)).max()) + 1
            for column, row in np.linspace(start, end, steps).round().astype(int).tolist():
                marks[column, row] = ("." if self.app.ascii_only else "·", QUIET)
        for cell, dot in zip(cells, self.dots, strict=True):
            marks[cell] = (dot.name if len(dot.name) == 1 else "●", STRONG)
        name = self.dots[self.cursor].name
        marks[cells[self.cursor]] = (name if len(name) == 1 else "◆", f"reverse {ACCENT}")
        return marks

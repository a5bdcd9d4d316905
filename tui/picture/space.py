"""The cells that text may still take, so that nothing collides."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from maps.arrays import Bools, Floats, Ints

_COST_PER_CELL_HIDDEN = 0.08


class Label(NamedTuple):
    column: int
    row: int
    text: str


class Space:
    def __init__(self, width: int, height: int) -> None:
        self.taken = np.zeros((height, width), bool)
        self.drawn_on = self.taken.copy()  # free, but better not hidden

    def claim(
        self,
        text: str,
        columns: Ints,
        rows: Ints,
        scores: Floats,
        row_costs: Sequence[float] = (0,),
    ) -> Label | None:
        """Put the text at the best of these starts that is free, and keep a margin round it.

        `row_costs` is what the score loses in the start's own row, one row off, and so on.
        """
        height, width = self.taken.shape
        length = cell_len(text)
        shifts = np.arange(1 - len(row_costs), len(row_costs))[:, None]
        columns, rows = np.tile(columns, len(shifts)), (rows + shifts).ravel()
        scores = (scores - np.array(row_costs)[np.abs(shifts)]).ravel()
        on_screen = (rows >= 0) & (rows < height) & (columns >= 0) & (columns + length <= width)
        free = np.flatnonzero(on_screen)
        free = free[count_along(self.taken, columns[free], rows[free], length) == 0]
        if not len(free):
            return None
        hidden = count_along(self.drawn_on, columns[free], rows[free], length)
        best = free[(scores[free] - _COST_PER_CELL_HIDDEN * hidden).argmax()]
        label = Label(int(columns[best]), int(rows[best]), text)
        self.reserve(label)
        return label

    def reserve(self, label: Label, across: int = 1, down: int = 0) -> None:
        column, row, text = label
        rows = slice(max(row - down, 0), row + down + 1)
        self.taken[rows, max(column - across, 0) : column + cell_len(text) + across] = True


def count_along(cells: Bools, columns: Ints, rows: Ints, length: int) -> Ints:
    """How many cells are set in the stretch of a row that begins at each column."""
    height, width = cells.shape
    before = np.zeros((height, width + 1), np.int32)
    np.cumsum(cells, axis=1, out=before[:, 1:])
    counts: Ints = before[rows, np.minimum(columns + length, width)] - before[rows, columns]
    return counts


def off_centre(columns: Ints, rows: Ints) -> Floats:
    """A small cost that grows with each cell's distance from the middle of them all."""
    distances: Floats = np.hypot(columns - columns.mean(), 2 * (rows - rows.mean())) / 100
    return distances

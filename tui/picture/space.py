"""The cells that text may still take, so that nothing collides."""

from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from maps.arrays import Bools, Floats, Ints


class Label(NamedTuple):
    column: int
    row: int
    text: str


class Space:
    def __init__(self, taken: Bools) -> None:
        self.taken = taken.copy()

    def claim(self, text: str, columns: Ints, rows: Ints, scores: Floats) -> Label | None:
        """Put the text at the best of these starts that is free, and keep a margin round it."""
        height, width = self.taken.shape
        length = cell_len(text)
        on_screen = (rows >= 0) & (rows < height) & (columns >= 0) & (columns + length <= width)
        columns, rows, scores = columns[on_screen], rows[on_screen], scores[on_screen]
        free = np.flatnonzero(count_along(self.taken, columns, rows, length) == 0)
        if not len(free):
            return None
        best = free[scores[free].argmax()]
        label = Label(int(columns[best]), int(rows[best]), text)
        self.reserve(label)
        return label

    def reserve(self, label: Label, across: int = 1, down: int = 0) -> None:
        column, row, text = label
        rows = slice(max(row - down, 0), max(row + down + 1, 0))
        self.taken[rows, max(column - across, 0) : max(column + cell_len(text) + across, 0)] = True


def count_along(cells: Bools, columns: Ints, rows: Ints, length: int) -> Ints:
    """How many cells are set in the stretch of a row that begins at each column."""
    height, width = cells.shape
    before = np.zeros((height, width + 1), np.int32)
    np.cumsum(cells, axis=1, out=before[:, 1:])
    counts: Ints = before[rows, np.minimum(columns + length, width)] - before[rows, columns]
    return counts

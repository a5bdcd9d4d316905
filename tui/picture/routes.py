"""Routes on screen: their lines, and where each one's letter goes."""

from collections.abc import Mapping, Sequence

import numpy as np
from rich.style import Style

from maps.arrays import Bools, Floats
from maps.scenery.lines import Lines
from tui.picture import glyphs, raster
from tui.picture.canvas import Canvas
from tui.picture.look import Look
from tui.picture.space import Label, Space, count_along
from tui.picture.view import CELL, View

_FAR_ENOUGH_ROWS = 4
_BOLD = Style(bold=True)
_BADGE = Style(bold=True, reverse=True)


class Trace:
    """Lines as the dots and cells that they cover in one view."""

    def __init__(self, lines: Sequence[Floats], view: View, look: Look) -> None:
        packed = Lines.of([line for line in lines if len(line)])
        starts, ends, _ = Lines(view.dots_of(packed.points), packed.starts).segments()
        self.dots = _drawn(starts, ends, view.size)
        self.thin = raster.patterns(self.dots)
        if look.ascii_only:
            self.cells = _drawn(starts / CELL, ends / CELL, (view.width, view.height))
        else:
            self.cells = self.thin > 0
        heavy = self.dots.copy()
        heavy[1:] |= self.dots[:-1]
        heavy[:, 1:] |= heavy[:, :-1].copy()
        self.heavy = raster.patterns(heavy)


def _drawn(starts: Floats, ends: Floats, size: tuple[int, int]) -> Bools:
    x, y, _ = raster.trace(starts, ends, size)
    return raster.thinned(raster.bitmap(x, y, size))


def paint_routes(
    canvas: Canvas, traces: Mapping[str, Trace], highlighted: str | None, look: Look
) -> None:
    """Earlier routes lie on later ones, and the highlighted route is heavier and on top."""
    for letter, trace in reversed(list(traces.items())):
        cells = letter[-1].lower() if look.ascii_only else glyphs.BRAILLE[trace.thin]
        canvas.paint(trace.cells, cells, look.route_style(letter))
    if highlighted in traces:
        trace, style = traces[highlighted], look.route_style(highlighted) + _BOLD
        if look.ascii_only:
            canvas.paint(trace.cells, "#", style)
        else:
            canvas.paint(trace.heavy > 0, glyphs.BRAILLE[trace.heavy], style)


def place_letters(traces: Mapping[str, Trace], space: Space) -> dict[str, Label]:
    """Put each letter on its route where that is farthest from the others."""
    cell_use = sum(trace.cells.astype(int) for trace in traces.values())
    dot_use = sum(trace.dots.astype(np.int16) for trace in traces.values())
    letters = {}
    for letter, trace in traces.items():
        rows, columns = np.nonzero(trace.cells)
        if not len(rows):
            continue
        others = near = cell_use > trace.cells.astype(int)
        own_dots = np.bitwise_count(raster.patterns(trace.dots & (dot_use == 1)))
        scores = np.minimum(own_dots[rows, columns], 2) - cell_use[rows, columns] / 4
        for _ in range(_FAR_ENOUGH_ROWS):
            scores += ~near[rows, columns]
            near = raster.grown(near, 2, 1)
        scores -= np.hypot(columns - columns.mean(), 2 * (rows - rows.mean())) / 1000
        text = f" {letter} "
        starts = (columns - 1).clip(0, max(others.shape[1] - len(text), 0))
        scores -= count_along(others, starts, rows, len(text)) / 4
        # A short or crowded route takes its letter in the row above or below.
        label = space.claim(
            text,
            np.tile(starts, 5),
            np.concatenate([rows + shift for shift in (0, -1, 1, -2, 2)]),
            np.concatenate([scores - cost for cost in (0, 2.5, 2.5, 20, 20)]),
        )
        if label:
            letters[letter] = label
    return letters


def write_letters(
    canvas: Canvas, letters: Mapping[str, Label], highlighted: str | None, look: Look
) -> None:
    for letter, (column, row, text) in letters.items():
        style = look.route_style(letter) + _BADGE
        if letter == highlighted:
            text = f"[{letter}]"
        elif not look.colours:
            text, style = f"({letter})", _BOLD
        canvas.write(column, row, text, style)

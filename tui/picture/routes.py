"""Routes on screen: their lines, and where each one's letter goes."""

from collections.abc import Mapping, Sequence

import numpy as np
from rich.style import Style

from maps.arrays import Bools, Floats, Ints
from maps.scenery.lines import Lines
from tui.picture import glyphs, raster
from tui.picture.canvas import Canvas
from tui.picture.look import Look
from tui.picture.space import Label, Space, count_along, off_centre
from tui.picture.view import CELL, View

_FAR_ENOUGH_ROWS = 4
_ROOM_FOR_A_BADGE = 2
_BOLD = Style(bold=True)
_BADGE = Style(bold=True, reverse=True)


class Trace:
    """Lines as the dots and cells that they cover in one view."""

    def __init__(self, lines: Sequence[Floats], view: View, look: Look) -> None:
        packed = Lines.of([line for line in lines if len(line)])
        starts, ends, _ = Lines(view.dots_of(packed.points), packed.starts).segments()
        # Far out, most of a route's points share a dot with the one before.
        moves = np.flatnonzero((np.floor(starts) != np.floor(ends)).any(axis=1))
        kept = np.append(moves, np.arange(len(starts))[:1])
        starts, ends = starts[kept], ends[kept]
        self.dots = _drawn(starts, ends, view.size)
        if look.ascii_only:
            self.cells = _drawn(starts / CELL, ends / CELL, (view.width, view.height))
        else:
            # Block characters are half as fine down the screen as Braille.
            halves = _drawn(starts / (1, 2), ends / (1, 2), (view.width * 2, view.height * 2))
            self.solid = raster.patterns(raster.joined(halves).repeat(2, axis=0))
            self.cells = (self.solid | raster.patterns(raster.doubled(self.dots))) > 0


def _drawn(starts: Floats, ends: Floats, size: tuple[int, int]) -> Bools:
    x, y, _ = raster.trace(starts, ends, size)
    return raster.thinned(raster.bitmap(x, y, size))


def paint_others(
    canvas: Canvas, traces: Mapping[str, Trace], highlighted: str | None, look: Look
) -> None:
    """Each route where it parts from the highlighted one, earlier routes on top."""
    covered = raster.grown(traces[highlighted].dots, 1, 1) if highlighted else np.False_
    # A cell keeps every route's dots, or one would stop short of the one that it joins.
    drawn: Ints = np.zeros(1, np.uint8)
    for letter, trace in reversed(list(traces.items())):
        if look.ascii_only:
            canvas.paint(trace.cells, letter[-1].lower(), look.route_style(letter))
        else:
            dots = raster.patterns(raster.doubled(trace.dots & ~covered))
            drawn = drawn | dots
            canvas.paint(dots > 0, glyphs.BRAILLE[drawn], look.route_style(letter))


def paint_highlighted(canvas: Canvas, trace: Trace, letter: str, look: Look) -> None:
    if look.ascii_only:
        canvas.paint(trace.cells, "#", look.route_style(letter) + _BOLD)
    else:
        canvas.paint(trace.solid > 0, glyphs.BLOCKS[trace.solid], look.route_style(letter))


def place_letters(traces: Mapping[str, Trace], space: Space) -> dict[str, Label]:
    """Put each letter on its route where that is farthest from the others."""
    cell_use = np.sum([trace.cells for trace in traces.values()], axis=0)
    dot_use = np.sum([trace.dots for trace in traces.values()], axis=0, dtype=np.uint8)
    earlier = np.zeros_like(space.taken)
    letters = {}
    for letter, trace in traces.items():
        rows, columns = np.nonzero(trace.cells & (raster.patterns(trace.dots) > 0))
        if not len(rows):
            continue
        others = cell_use > trace.cells
        # Failing a stretch of its own, a route is named where its colour is on top.
        room = (_clearance(others) + _clearance(earlier) / 2)[rows, columns]
        earlier |= trace.cells
        # Where routes run close together, a wide badge would hide how they part.
        text = f" {letter} " if room.max() >= _ROOM_FOR_A_BADGE else letter
        starts = (columns - len(text) // 2).clip(0, max(others.shape[1] - len(text), 0))
        own_dots = trace.dots & ~raster.grown(dot_use > trace.dots, 1, 1)
        scores = room + (raster.patterns(own_dots) > 0)[rows, columns] - off_centre(columns, rows)
        scores -= count_along(others, starts, rows, len(text)) / 4
        # Only a very short route takes its letter in a row above or below.
        if label := space.claim(text, starts, rows, scores, row_costs=(0, 10, 20)):
            letters[letter] = label
    return letters


def _clearance(cells: Bools) -> Ints:
    """How many rows, or pairs of columns, from the nearest of these cells, up to a limit."""
    clearance = np.zeros(cells.shape, int)
    for _ in range(_FAR_ENOUGH_ROWS):
        clearance += ~cells
        cells = raster.grown(cells, 2, 1)
    return clearance


def write_letters(
    canvas: Canvas, letters: Mapping[str, Label], highlighted: str | None, look: Look
) -> None:
    for letter, (column, row, text) in letters.items():
        if text != letter and (letter == highlighted or not look.colours):
            text = f"[{letter}]" if letter == highlighted else f"({letter})"
        canvas.write(column, row, text, look.route_style(letter) + _BADGE)

"""The ends and vias of a trip, the current junction and the crosshair.

None is a capital letter, since those name routes.
"""

import numpy as np

from tui.picture.canvas import Canvas
from tui.picture.look import Ink, Look
from tui.picture.overlay import Overlay
from tui.picture.space import Label, Space
from tui.picture.view import View


def place_stops(overlay: Overlay, view: View, look: Look) -> list[tuple[Label, str]]:
    """The mark of each stop on screen, with the word that goes beside it."""
    stops = [(via, str(number), f"via {number}") for number, via in enumerate(overlay.vias, 1)]
    for point, mark, word in (
        (overlay.end, look.either("★", "$"), "End"),
        (overlay.start, look.either("●", "@"), "Start"),
    ):
        if point:
            stops.append((point, mark, word))
    marks = [(Label(*view.cell_of(*point), mark), word) for point, mark, word in stops]
    return [
        (mark, word)
        for mark, word in reversed(marks)
        if 0 <= mark.column < view.width and 0 <= mark.row < view.height
    ]


def place_word(word: str, mark: Label, space: Space) -> Label | None:
    """As near the mark as there is room, and on its row if possible."""
    shifts = np.arange(-len(word) - 3, len(mark.text) + 4)
    gaps = np.maximum(shifts - len(mark.text), -shifts - len(word)).clip(min=0)
    rows = np.full_like(shifts, mark.row)
    return space.claim(word, mark.column + shifts, rows, -np.abs(gaps - 1.0), row_costs=(0, 1.5, 6))


def write_pointers(canvas: Canvas, overlay: Overlay, view: View, look: Look) -> None:
    if overlay.junction:
        column, row = view.cell_of(*overlay.junction)
        canvas.write(column - 1, row, look.either("▸◆◂", ">*<"), look.style(Ink.POINTER))
    if overlay.crosshair:
        column, row = overlay.crosshair
        for side in (-1, 1):
            canvas.write(column, row + side, look.either("│", "|"), look.style(Ink.MARK))
        canvas.write(column - 2, row, look.either("─", "-") * 5, look.style(Ink.MARK))
        canvas.write(column, row, "+", look.style(Ink.POINTER))

"""A grid of styled cells."""

import numpy as np
from rich.cells import split_graphemes
from rich.segment import Segment
from rich.style import Style

from maps.arrays import Bools
from tui.picture.glyphs import Glyphs

_ANY_STYLE = -1
_BYTES_PER_RUN = 14  # the escape that sets a palette colour


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        # A wide character's second cell is empty.
        self._glyphs: Glyphs = np.full((height, width), " ", object)
        self._inks = np.full((height, width), _ANY_STYLE)
        self._styles: dict[Style, int] = {}

    def copy(self) -> Canvas:
        twin = Canvas(0, 0)
        twin._glyphs, twin._inks = self._glyphs.copy(), self._inks.copy()
        twin._styles = self._styles.copy()
        return twin

    def paint(self, where: Bools, glyphs: Glyphs | str, style: Style) -> None:
        """Set narrow glyphs, one or a whole grid of them. Paint before writing any text."""
        self._glyphs[where] = glyphs if isinstance(glyphs, str) else glyphs[where]
        self._inks[where] = self._ink(style)

    def write(self, column: int, row: int, text: str, style: Style) -> None:
        """Write what fits on screen, and blank any wide character that is half covered."""
        if not 0 <= row < len(self._glyphs):
            return
        glyphs, ink = self._glyphs[row], self._ink(style)
        for start, end, width in split_graphemes(text)[0]:
            after = column + width
            if 0 <= column < after <= len(glyphs):
                if not glyphs[column]:
                    glyphs[column - 1] = " "
                if after < len(glyphs) and not glyphs[after]:
                    glyphs[after] = " "
                glyphs[column:after] = [text[start:end], *[""] * (width - 1)]
                self._inks[row, column:after] = ink
            column = after

    def bytes_to_send(self) -> int:
        inks = self._inks[self._inks != _ANY_STYLE]
        runs = int(np.count_nonzero(np.diff(inks))) + len(self._inks)
        return len("".join(self._glyphs.ravel().tolist()).encode()) + _BYTES_PER_RUN * runs

    def rows(self) -> list[list[Segment]]:
        """Runs of one style. Blanks join the run before them, unless that would show."""
        styles = [*self._styles, Style.null()]
        shows_on_blanks = [bool(style.reverse) for style in styles]
        rows = []
        for glyphs, inks in zip(self._glyphs.tolist(), self._inks, strict=True):
            changes = [0, *(np.flatnonzero(inks[1:] != inks[:-1]) + 1).tolist()]
            runs: list[tuple[int, int]] = []  # first column and ink
            for column, ink in zip(changes, inks[changes].tolist(), strict=True):
                if not runs:
                    runs.append((column, ink))
                elif runs[-1][1] == _ANY_STYLE and not shows_on_blanks[ink]:
                    runs[-1] = (runs[-1][0], ink)
                elif ink != runs[-1][1] and (ink != _ANY_STYLE or shows_on_blanks[runs[-1][1]]):
                    runs.append((column, ink))
            ends = [*(column for column, _ in runs[1:]), len(glyphs)]
            rows.append(
                [
                    Segment("".join(glyphs[start:end]), styles[ink])
                    for (start, ink), end in zip(runs, ends, strict=True)
                ]
            )
        return rows

    def _ink(self, style: Style) -> int:
        return self._styles.setdefault(style, len(self._styles))

"""A screen as a picture.

Dots, blocks and frames are drawn as shapes: few fonts have them all at one width, and the map
would come apart.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from xml.sax.saxutils import escape

import numpy as np
from rich.cells import cell_len
from rich.color import blend_rgb
from rich.segment import Segment
from rich.style import Style
from rich.terminal_theme import TerminalTheme

from tui.picture.glyphs import QUARTERS
from tui.picture.raster import DOT_BITS

_WIDE, _TALL, _BASELINE, _MARGIN = 8, 16, 12, 10
_FONT = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="13.3"'
_PALETTE = [
    (40, 44, 52), (240, 100, 100), (130, 200, 110), (230, 195, 100),
    (90, 150, 240), (205, 120, 220), (85, 195, 205), (215, 218, 224),
]  # fmt: skip
_THEME = TerminalTheme((20, 22, 27), (215, 218, 224), _PALETTE)
_DIMMED = 0.4
# The arms of each piece of frame, from the middle of its cell.
_ARMS = {"h-4": "─┐┘┤╮╯", "h4": "─┌└├╭╰", "v-8": "│└┘├┤╰╯", "v8": "│┌┐├┤╭╮"}
_SHAPES = f"\u2801-\u28ff{QUARTERS.strip()}{''.join(_ARMS.values())}"
_PIECES = re.compile(f"(?P<shape>[{_SHAPES}])|[^ {_SHAPES}]+(?: [^ {_SHAPES}]+)*")


def screen_svg(rows: Sequence[Sequence[Segment]], columns: int) -> str:
    drawing = _Drawing()
    for y, row in enumerate(rows):
        column = 0
        for text, style, _ in Segment.simplify(row):
            drawing.add(text, style or Style.null(), column * _WIDE, y * _TALL)
            column += cell_len(text)
    width, height = columns * _WIDE + 2 * _MARGIN, len(rows) * _TALL + 2 * _MARGIN
    size = f'width="{width}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">\n'
        f'<rect {size} rx="6" fill="{_THEME.background_color.hex}"/>\n'
        f'<g transform="translate({_MARGIN} {_MARGIN})" {_FONT}>\n{drawing}\n</g>\n</svg>\n'
    )


class _Drawing:
    def __init__(self) -> None:
        self._paths: defaultdict[str, list[str]] = defaultdict(list)  # by their attributes
        self._behind: list[str] = []
        self._texts: list[str] = []

    def __str__(self) -> str:
        paths = (f'<path {pen} d="{"".join(moves)}"/>' for pen, moves in self._paths.items())
        return "\n".join([*self._behind, *paths, *self._texts])

    def add(self, text: str, style: Style, left: int, top: int) -> None:
        ink, paper = _colours(style)
        width = cell_len(text) * _WIDE
        if paper != _THEME.background_color.hex:
            self._behind.append(f'<path fill="{paper}" d="M{left} {top}h{width}v16h-{width}z"/>')
        if style.underline:
            self._paths[f'stroke="{ink}"'].append(f"M{left} {top + _TALL - 1}h{width}")
        for piece in _PIECES.finditer(text):
            x = left + cell_len(text[: piece.start()]) * _WIDE
            if piece["shape"]:
                self._shape(piece[0], ink, x, top)
            else:
                weight = ' font-weight="bold"' if style.bold else ""
                self._texts.append(
                    f'<text x="{x}" y="{top + _BASELINE}" textLength="{cell_len(piece[0]) * _WIDE}"'
                    f' fill="{ink}"{weight}>{escape(piece[0])}</text>'
                )

    def _shape(self, glyph: str, ink: str, x: int, y: int) -> None:
        if glyph in QUARTERS:
            self._paths[f'fill="{ink}"'] += (
                f"M{x + quarter % 2 * 4} {y + quarter // 2 * 8}h4v8h-4z"
                for quarter in range(4)
                if QUARTERS.index(glyph) >> quarter & 1
            )
        elif arms := [arm for arm, glyphs in _ARMS.items() if glyph in glyphs]:
            self._paths[f'stroke="{ink}"'] += (f"M{x + 4} {y + 8}{arm}" for arm in arms)
        else:
            self._paths[f'stroke="{ink}" stroke-width="2.7" stroke-linecap="round"'] += (
                f"M{x + 2 + across * 4} {y + 2 + down * 4}h0"
                for down, across in np.argwhere(DOT_BITS & (ord(glyph) & 0xFF)).tolist()
            )


def _colours(style: Style) -> tuple[str, str]:
    """Of the text, and of what is behind it."""
    ink = style.color.get_truecolor(_THEME) if style.color else _THEME.foreground_color
    paper = style.bgcolor.get_truecolor(_THEME, False) if style.bgcolor else _THEME.background_color
    if style.dim:
        ink = blend_rgb(ink, paper, _DIMMED)
    return (paper.hex, ink.hex) if style.reverse else (ink.hex, paper.hex)

"""The character for each pattern of dots: tables of 256, indexed by `raster.patterns`."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tui.picture.raster import DOT_BITS

Glyphs: TypeAlias = NDArray[np.object_]
_Dots: TypeAlias = list[tuple[int, int]]  # (down, across), from the top


def _table(glyph: Callable[[_Dots], str]) -> Glyphs:
    bits = list(np.ndenumerate(DOT_BITS.astype(int)))
    shapes = ([(at[0], at[1]) for at, bit in bits if pattern & bit] for pattern in range(256))
    return np.array([glyph(dots) if len(dots) > 1 else " " for dots in shapes], object)


def _stroke(dots: _Dots) -> str:
    (top, top_side), (bottom, bottom_side) = dots[0], dots[-1]
    if bottom - top < 2:
        return "'---._"[top + bottom - 1] if bottom else "'"
    if len(dots) > 5:
        return "+"
    return "|\\/"[bottom_side - top_side]


def _speck(dots: _Dots) -> str:
    return ":" if dots[-1][0] - dots[0][0] > 1 else "."


BRAILLE: Glyphs = np.array([" ", *(chr(0x2800 + pattern) for pattern in range(1, 256))], object)
STROKES = _table(_stroke)
SPECKS = _table(_speck)

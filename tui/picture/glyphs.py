"""The character for each pattern of dots: tables of 256, indexed by `raster.patterns`."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tui.picture.raster import DOT_BITS

type Glyphs = NDArray[np.object_]
type _Dots = list[tuple[int, int]]  # (down, across), from the top

QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # a bit for each quarter of a cell, in reading order


def _table(glyph: Callable[[_Dots], str]) -> Glyphs:
    bits = list(np.ndenumerate(DOT_BITS.astype(int)))
    shapes = ([(at[0], at[1]) for at, bit in bits if pattern & bit] for pattern in range(256))
    return np.array([glyph(dots) if dots else " " for dots in shapes], object)


def _braille(dots: _Dots) -> str:
    return chr(0x2800 + sum(int(DOT_BITS[dot]) for dot in dots))


def _stroke(dots: _Dots) -> str:
    (top, top_side), (bottom, bottom_side) = dots[0], dots[-1]
    if len(dots) == 1:
        return " "
    if bottom - top < 2:
        return "''---._"[top + bottom]
    if len(dots) > 5:
        return "|"
    return "|\\/"[bottom_side - top_side]


def _block(dots: _Dots) -> str:
    quarters = {1 << (down // 2 * 2 + across) for down, across in dots}
    return QUARTERS[sum(quarters)]


def _speck(dots: _Dots) -> str:
    top, bottom = dots[0][0], dots[-1][0]
    return ":" if bottom - top > 1 else "'" if bottom < 1 else "."


BRAILLE = _table(_braille)
FAINT_BRAILLE = _table(lambda dots: _braille(dots[::2]))
WAVES = _table(lambda dots: "~" if len(dots) > 1 else " ")
BLOCKS = _table(_block)
STROKES = _table(_stroke)
SPECKS = _table(_speck)

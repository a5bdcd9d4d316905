"""Lines to dots, and dots to the bit patterns of cells. Bitmaps are indexed [y, x]."""

import numpy as np

from maps.arrays import Bools, Floats, Ints, spread

# The bit of each dot in a Braille character.
DOT_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]], np.uint8)


def trace(starts: Floats, ends: Floats, size: tuple[int, int]) -> tuple[Ints, Ints, Ints]:
    """The x, y and segment of each dot on the segments, within a bitmap of this size."""
    starts, steps = np.floor(starts), np.floor(ends) - np.floor(starts)
    counts = np.maximum(np.abs(steps[:, 0]), np.abs(steps[:, 1]))
    steps /= counts.clip(min=1)[:, None]
    # Only the steps that can be on screen are taken, however long the segment.
    first, last = np.zeros_like(counts), counts
    for start, step, limit in zip(starts.T, steps.T, size, strict=True):
        pace = np.where(step == 0, 1e-9, step)
        near, far = (-1 - start) / pace, (limit - start) / pace
        first = np.maximum(first, np.minimum(near, far))
        last = np.minimum(last, np.maximum(near, far))
    seen = np.flatnonzero(first <= last)
    which, taken = spread(first[seen].astype(np.int64), last[seen].astype(np.int64) + 1)
    segments = seen[which]
    x, y = (
        np.floor(start[segments] + step[segments] * taken + 0.5).astype(np.int64)
        for start, step in zip(starts.T, steps.T, strict=True)
    )
    inside = (x >= 0) & (x < size[0]) & (y >= 0) & (y < size[1])
    return x[inside], y[inside], segments[inside]


def bitmap(x: Ints, y: Ints, size: tuple[int, int]) -> Bools:
    dots = np.zeros(size[::-1], bool)
    dots[y, x] = True
    return dots


def thinned(dots: Bools) -> Bools:
    """Without the corners of staircases, which make a slanting line look twice as heavy."""
    framed = np.zeros((dots.shape[0] + 2, dots.shape[1] + 2), bool)
    inner = framed[1:-1, 1:-1]
    inner[:] = dots
    above, below = framed[:-2], framed[2:]
    left, middle, right = slice(None, -2), slice(1, -1), slice(2, None)
    for toward, away in ((right, left), (left, right)):
        corner = below[:, middle] & framed[1:-1, toward]
        inner &= ~corner | above[:, middle] | framed[1:-1, away] | above[:, away]
    return inner


def joined(dots: Bools) -> Bools:
    """With a corner added wherever two dots touch only diagonally."""
    upper, lower = dots[:-1], dots[1:]
    whole = dots.copy()
    whole[:-1, 1:] |= upper[:, :-1] & lower[:, 1:] & ~lower[:, :-1]
    whole[:-1, :-1] |= upper[:, 1:] & lower[:, :-1] & ~lower[:, 1:]
    return whole


def doubled(dots: Bools) -> Bools:
    """Two dots thick."""
    tall = dots.copy()
    tall[1:] |= dots[:-1]
    thick = tall.copy()
    thick[:, 1:] |= tall[:, :-1]
    return thick


def grown(dots: Bools, across: int, down: int) -> Bools:
    wide = dots.copy()
    for shift in range(1, across + 1):
        wide[:, shift:] |= dots[:, :-shift]
        wide[:, :-shift] |= dots[:, shift:]
    tall = wide.copy()
    for shift in range(1, down + 1):
        tall[shift:] |= wide[:-shift]
        tall[:-shift] |= wide[shift:]
    return tall


def patterns(dots: Bools) -> Ints:
    """Each cell's dots as the eight bits of a Braille character."""
    bits = np.zeros((dots.shape[0] // 4, dots.shape[1] // 2), np.uint8)
    for (down, across), bit in np.ndenumerate(DOT_BITS):
        bits |= dots[down::4, across::2] * bit
    return bits

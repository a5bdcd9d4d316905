"""What a cell of the picture stands for."""

from collections.abc import Iterable

import numpy as np

from maps.arrays import Floats
from maps.geometry import wrapped
from tui.picture.overlay import Point
from tui.picture.view import CELL, View

_OFF_THE_ENDS = 0.05  # of a segment, since a point at a junction could mean any of its roads


def meant(point: Point, routes: Iterable[Floats], view: View) -> Point:
    """A cell can hold several roads. Where it shows one of these routes, that is the one meant."""
    for line in routes:
        dots = view.dots_of(line) - view.dots_of(np.array(point))
        starts, steps = dots[:-1], np.diff(dots, axis=0)
        shares = -(starts * steps).sum(axis=1) / (steps**2).sum(axis=1).clip(min=1e-12)
        shares = shares.clip(_OFF_THE_ENDS, 1 - _OFF_THE_ENDS)
        gaps = np.abs((starts + shares[:, None] * steps) / CELL).max(axis=1)
        if len(gaps) and gaps[at := gaps.argmin()] <= 0.5:
            lon, lat = (line[at] + shares[at] * (line[at + 1] - line[at])).tolist()
            return wrapped(lon), lat
    return point

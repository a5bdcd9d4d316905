"""Fill outlines row by row, into the sorted keys at which water begins and ends."""

from typing import NamedTuple

import numpy as np

from maps.arrays import Ints, spread
from maps.scenery.lines import Lines
from maps.scenery.store import square_keys


class Crossings(NamedTuple):
    """Where outlines cross the middles of grid rows, and how each changes the winding number."""

    keys: Ints  # sorted
    changes: Ints

    @staticmethod
    def of(outlines: Lines, grid: int) -> Crossings:
        """Clockwise loops count one, and anticlockwise loops minus one."""
        starts, ends, _ = Lines(outlines.points / grid, outlines.starts).segments()
        first, last = (np.ceil(tips[:, 1] - 0.5).astype(np.int64) for tips in (starts, ends))
        edge, rows = spread(np.minimum(first, last), np.maximum(first, last))
        (x, y), (across, down) = starts[edge].T, (ends - starts)[edge].T
        columns = np.rint(x + (rows + 0.5 - y) * across / down).astype(np.int64)
        return _sorted(square_keys(columns, rows), np.where(down < 0, 1, -1))

    def winding_at(self, keys: Ints) -> Ints:
        return np.append(0, np.cumsum(self.changes))[self.keys.searchsorted(keys, "right")]

    def plus(self, other: Crossings, times: int = 1) -> Crossings:
        return _sorted(
            np.append(self.keys, other.keys), np.append(self.changes, times * other.changes)
        )

    def inside(self) -> Crossings:
        """The borders of the area with a positive winding number."""
        last_at_key = np.diff(self.keys, append=-1) != 0
        changes = np.diff((np.cumsum(self.changes)[last_at_key] > 0).astype(np.int8), prepend=0)
        return Crossings(self.keys[last_at_key][changes != 0], changes[changes != 0])


def _sorted(keys: Ints, changes: Ints) -> Crossings:
    order = np.argsort(keys, kind="stable")
    return Crossings(keys[order], changes[order])

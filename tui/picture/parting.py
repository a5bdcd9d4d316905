"""Where two routes differ."""

import numpy as np

from maps.arrays import Floats


def parting(one: Floats, other: Floats) -> Floats:
    """The points of each line that are off the other, and those where they part and meet."""
    found = []
    for line, rest in ((one, other), (other, one)):
        apart = ~np.isin(line @ (1, 1j), rest @ (1, 1j))
        found.append(line[np.convolve(apart, (1, 1, 1))[1:-1] > 0])
    return np.concatenate(found)

"""What can be reached from where."""

import numpy as np
from scipy.sparse import csgraph, csr_array

from maps.arrays import Bools, Ints

# Edges in a strongly connected part that is a network of its own, not a fragment.
LARGE_PART = 1000


def groups_of(size: int, first: Ints, second: Ints) -> Ints:
    """A number for each of `size` things, the same for things that these pairs join."""
    pairs = csr_array((np.ones(len(first)), (first, second)), shape=(size, size))
    return csgraph.connected_components(pairs, directed=False)[1]


def _matrix(starts: Ints, heads: Ints) -> csr_array[np.float64]:
    """The searches never read the weights, so one value stands for all of them.

    No row may list a head twice, or scipy's search for strong components never ends.
    """
    size = len(starts) - 1
    return csr_array((np.broadcast_to(1.0, len(heads)), heads, starts), shape=(size, size))


class Reach:
    """The strongly connected parts of the graph of edges and turns, so bans on turns count."""

    def __init__(self, turn_start: Ints, turn_to: Ints) -> None:
        self._turns = _matrix(turn_start, turn_to)
        self._part = csgraph.connected_components(self._turns, connection="strong")[1]
        sizes = np.bincount(self._part)
        self.largest = int(sizes.max())
        # A small map's largest part is its network.
        self.in_large_part: Bools = (sizes >= min(LARGE_PART, max(self.largest, 2)))[self._part]

    def from_large_parts(self) -> Bools:
        return self._spread(self._turns)

    def to_large_parts(self) -> Bools:
        turns = self._turns
        flags = np.ones(len(turns.indices), bool)
        backward = csr_array((flags, turns.indices, turns.indptr), shape=turns.shape).tocsc()
        return self._spread(_matrix(backward.indptr, backward.indices))

    def _spread(self, turns: csr_array[np.float64]) -> Bools:
        reached = np.zeros(len(self._part), bool)
        while (waiting := self.in_large_part & ~reached).any():
            root = int(waiting.argmax())
            reached[csgraph.breadth_first_order(turns, root, return_predecessors=False)] = True
        return reached

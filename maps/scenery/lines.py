"""Many polylines on the plane, packed into two arrays."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from maps.arrays import Floats, Ints, spread, starts_of
from maps.osm.extract import Extract
from maps.scenery.plane import project

_BATCH_POINTS = 100_000
_SLIGHT_BEND = 0.4
_STRAIGHTENINGS = 3


class Lines(NamedTuple):
    points: Floats
    starts: Ints  # line i is points[starts[i]:starts[i + 1]], which is never empty

    @staticmethod
    def of(lines: Sequence[Floats]) -> Lines:
        return Lines(np.concatenate([np.empty((0, 2)), *lines]), starts_of(map(len, lines)))

    @property
    def total(self) -> int:
        return len(self.starts) - 1

    def each(self) -> list[Floats]:
        return np.split(self.points, self.starts[1:])[:-1]

    def take(self, chosen: Ints) -> Lines:
        starts, ends = self.starts[chosen], self.starts[chosen + 1]
        return Lines(self.points.take(spread(starts, ends)[1], axis=0), starts_of(ends - starts))

    def batches(self, chosen: Ints) -> Iterator[tuple[Ints, Lines]]:
        """The chosen lines and their numbers, few enough at a time to keep memory small."""
        for batch in _in_batches(chosen, self.starts):
            yield batch, self.take(batch)

    def owners(self) -> Ints:
        """Each point's line."""
        return np.repeat(np.arange(self.total), np.diff(self.starts))

    def segments(self) -> tuple[Floats, Floats, Ints]:
        """Each segment's two ends, and its line."""
        owners = self.owners()
        first = np.flatnonzero(owners[1:] == owners[:-1])
        return self.points.take(first, axis=0), self.points.take(first + 1, axis=0), owners[first]

    def travelled(self) -> Floats:
        """The length up to each point, with the lines laid end to end."""
        steps = np.zeros(len(self.points))
        steps[1:] = np.hypot(np.diff(self.points[:, 0]), np.diff(self.points[:, 1]))
        steps[self.starts[:-1]] = 0
        return np.cumsum(steps, out=steps)

    def lengths(self) -> Floats:
        return np.concatenate(
            [
                np.diff(batch.travelled()[batch.starts[1:] - 1], prepend=0)
                for _, batch in self.batches(np.arange(self.total))
            ]
        )

    def straightened(self, grid: int) -> Lines:
        """Without most of the points whose bends are too slight to show on this grid."""
        lines = self
        for _ in range(_STRAIGHTENINGS):
            lines = lines._without_alternate_points(grid * _SLIGHT_BEND)
        return lines

    def _without_alternate_points(self, tolerance: float) -> Lines:
        x, y = self.points.T
        before, here, after = slice(0, -2, 2), slice(1, -1, 2), slice(2, None, 2)
        x_in, y_in = x[here] - x[before], y[here] - y[before]
        x_out, y_out = x[after] - x[here], y[after] - y[here]
        span = np.hypot(x_in + x_out, y_in + y_out)
        kept = np.ones(len(x), bool)
        kept[here] = np.abs(x_in * y_out - y_in * x_out) > tolerance * span
        kept[here] |= x_in * x_out + y_in * y_out < 0
        kept[self.starts[:-1]] = kept[self.starts[1:] - 1] = True
        return Lines(self.points.compress(kept, axis=0), starts_of(kept)[self.starts])


class Pieces(NamedTuple):
    """The parts of ways that a file holds: a clipped way can fall into several, or none."""

    nodes: Ints
    starts: Ints
    ways: Ints  # each piece's position among the ways asked for

    @staticmethod
    def of(extract: Extract, ways: Ints) -> Pieces:
        owners, slots = spread(extract.way_starts[ways], extract.way_starts[ways + 1])
        nodes = extract.way_nodes[slots]
        joined = (nodes[:-1] >= 0) & (nodes[1:] >= 0) & (owners[:-1] == owners[1:])
        to_next, to_previous = np.append(joined, False), np.append(False, joined)
        kept = np.flatnonzero(to_next | to_previous)
        first = np.flatnonzero(~to_previous[kept])
        return Pieces(nodes[kept], np.append(first, len(kept)), owners[kept[first]])

    def lines(self, extract: Extract) -> Lines:
        """On the plane, without the points that are too slight a bend to show at any zoom."""
        points, sizes = [], []
        for batch in _in_batches(np.arange(len(self.ways)), self.starts):
            starts = self.starts[np.append(batch, batch[-1:] + 1)] if len(batch) else self.starts
            nodes = self.nodes[starts[0] : starts[-1]]
            lines = Lines(project(extract.node_points.take(nodes, axis=0)), starts - starts[0])
            lines = lines.straightened(grid=1)
            points.append(lines.points)
            sizes.append(np.diff(lines.starts))
        return Lines(np.concatenate(points), starts_of(np.concatenate(sizes)))


def _in_batches(chosen: Ints, starts: Ints) -> list[Ints]:
    sizes = np.cumsum(starts[chosen + 1] - starts[chosen])
    return np.split(chosen, np.flatnonzero(np.diff(sizes // _BATCH_POINTS)) + 1)

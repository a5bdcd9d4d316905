"""Which points lie near which, among those of the same group."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from maps.arrays import Floats, Ints
from maps.geometry import METRES_PER_DEGREE

_GROUP_SPACING_M = 1e8
# Large odd numbers, which mix a cell's four coordinates into one.
_MIXERS = np.array([1, 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x14057B7EF767814F])


def numbered(values: Iterable[Hashable]) -> Ints:
    """A group number for each value, the same for equal values."""
    numbers: dict[Hashable, int] = {}
    return np.fromiter((numbers.setdefault(value, len(numbers)) for value in values), np.int64)


def _in_space(points: Floats, groups: Ints | int) -> Floats:
    """Metres in three dimensions, and a fourth that keeps the groups far apart."""
    lon, lat = np.radians(points.reshape(-1, 2)).T
    globe = np.array([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
    spacing = np.broadcast_to(groups * _GROUP_SPACING_M, len(lon))
    return np.column_stack([*globe * np.degrees(METRES_PER_DEGREE), spacing])


def _tree(space: Floats) -> KDTree[None, None]:
    return KDTree(space, balanced_tree=False, compact_nodes=False)


def nearest(
    targets: Floats,
    points: Floats,
    within_m: float,
    groups: tuple[Ints | int, Ints | int] = (0, 0),
    rank: int = 1,
) -> tuple[Ints, Floats]:
    """Each point's nearest (or `rank`th nearest) target, or -1, and the metres to it."""
    tree = _tree(_in_space(targets, groups[0]))
    metres, found = tree.query(_in_space(points, groups[1]), [rank], distance_upper_bound=within_m)
    return np.where(np.isfinite(metres), found, -1)[:, 0], np.asarray(metres)[:, 0]


def close_pairs(points: Floats, groups: Ints, gap_m: float) -> Ints:
    """Enough pairs to chain together the points of a group that are within about `gap_m`."""
    space = _in_space(points, groups)
    # One point stands for all in its cell, or a dense group would have too many pairs.
    cells = (space // (gap_m / 3)).astype(np.int64) @ _MIXERS
    _, leaders, cell = np.unique(cells, return_index=True, return_inverse=True)
    between_cells = leaders[_tree(space[leaders]).query_pairs(gap_m, output_type="ndarray")]
    return np.concatenate([np.column_stack([np.arange(len(cell)), leaders[cell]]), between_cells])


def chained(count: int, pairs: Sequence[Ints]) -> Ints:
    """A cluster number for each of `count` things, shared by those that the pairs connect."""
    first, second = np.concatenate(pairs).T
    links = coo_array((np.ones(len(first), bool), (first, second)), shape=(count, count))
    return connected_components(links, directed=False)[1]


def clusters(points: Floats, groups: Ints, gap_m: float) -> Ints:
    return chained(len(points), [close_pairs(points, groups, gap_m)])


def best_of_each(groups: Ints, *costs: Ints | Floats) -> Ints:
    """For each group in order, its member with the least costs; the first cost counts most."""
    order = np.lexsort((*reversed(costs), groups))
    return order[np.unique(groups[order], return_index=True)[1]]


def centres(points: Floats, groups: Ints) -> Floats:
    """The mean point of each group, for groups numbered from 0."""
    sums = np.column_stack([np.bincount(groups, axis) for axis in points.T])
    means: Floats = sums / np.bincount(groups).clip(min=1)[:, None]
    return means

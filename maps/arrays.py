"""Flat arrays: their types, their files, and lists of lists packed into two of them."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

type Ints = NDArray[np.integer[Any]]
type Floats = NDArray[np.floating[Any]]
type Bools = NDArray[np.bool_]


# Small enough that a block's working arrays stay in the processor's cache.
_BLOCK = 1 << 15


def save_arrays(folder: Path, bundle: NamedTuple) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in bundle._asdict().items():
        np.save(folder / f"{name}.npy", np.ascontiguousarray(array), allow_pickle=False)


def load_arrays[Bundle: NamedTuple](folder: Path, kind: type[Bundle]) -> Bundle:
    """Map each field of `kind` from its file, read-only."""
    # Plain views, since numpy's memmap subclass makes every slice slower.
    return kind._make(
        np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in kind._fields
    )


def starts_of(counts: Iterable[int] | Ints) -> Ints:
    """Where each list starts, and where the last one ends, when they are laid end to end."""
    sizes = counts if isinstance(counts, np.ndarray) else np.fromiter(counts, np.int64)
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))


def spread(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every index in the ranges `starts[i]:ends[i]`, as (its range's i, the index)."""
    counts = ends - starts
    owner = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    return owner, np.arange(len(owner)) + (starts - starts_of(counts)[:-1])[owner]


def blocks(count: int) -> list[Ints]:
    """The numbers below `count`, a block at a time, for work that would fill memory at once."""
    return np.split(np.arange(count, dtype=np.int32), range(_BLOCK, count, _BLOCK))


def in_blocks(count: int, work: Callable[[Ints], NDArray[Any]]) -> NDArray[Any]:
    return np.concatenate([work(block) for block in blocks(count)])


def positions_in(sorted_values: Ints, wanted: Ints) -> Ints:
    """The position of each wanted value, or -1 where it is absent."""
    if not len(sorted_values):
        return np.full(len(wanted), -1)
    found = np.searchsorted(sorted_values, wanted).clip(max=len(sorted_values) - 1)
    return np.where(sorted_values[found] == wanted, found, -1)

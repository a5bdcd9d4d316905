"""A four-way heap of labels. Its size is the caller's to keep."""

from engine.kernels.layout import Labels
from maps.jit import inner

_WAYS = 4


@inner
def lift(labels: Labels, position: int, label: int, key: float) -> None:
    """Place a label whose key has fallen, starting from its position or a new last one."""
    while position > 0:
        above = (position - 1) >> 2
        if labels.heap_keys[above] <= key:
            break
        _put(labels, position, labels.heap_labels[above], labels.heap_keys[above])
        position = above
    _put(labels, position, label, key)


@inner
def take_first(labels: Labels, size: int) -> int:
    """`size` is what the heap holds afterwards."""
    first, label, key = labels.heap_labels[0], labels.heap_labels[size], labels.heap_keys[size]
    position = 0
    while position * _WAYS + 1 < size:
        eldest = position * _WAYS + 1
        child, least = eldest, labels.heap_keys[eldest]
        for sibling in range(eldest + 1, min(eldest + _WAYS, size)):
            if labels.heap_keys[sibling] < least:
                child, least = sibling, labels.heap_keys[sibling]
        if key <= least:
            break
        _put(labels, position, labels.heap_labels[child], least)
        position = child
    _put(labels, position, label, key)
    labels.records[first]["position"] = -1
    return int(first)


@inner
def rekey(labels: Labels, size: int, haste: float) -> None:
    for position in range(size):
        number = labels.heap_labels[position]
        label = labels.records[number]
        lift(labels, position, number, label["cost"] + haste * label["bound"])


@inner
def _put(labels: Labels, position: int, label: int, key: float) -> None:
    labels.heap_keys[position] = key
    labels.heap_labels[position] = label
    labels.records[label]["position"] = position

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
def drop_first(labels: Labels, size: int) -> None:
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
    labels.heap_position[first] = -1


@inner
def _put(labels: Labels, position: int, label: int, key: float) -> None:
    labels.heap_keys[position] = key
    labels.heap_labels[position] = label
    labels.heap_position[label] = position

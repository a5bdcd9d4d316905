"""Refuse, early, a file that would fill this machine's memory or unpack without end."""

import os
import resource
from contextlib import suppress
from functools import cache
from pathlib import Path

from maps.errors import BadFile
from maps.text import file_size

# Real files unpack to at most some 20 times their size.
MOST_EXPANSION = 100
_ALWAYS_UNPACKED_BYTES = 100_000_000

# These are the least that imports have needed, so that nothing that fits is refused.
_MEMORY_PER_FILE_BYTE = {"pbf": 5, "osm.bz2": 3, "osm.gz": 2, "osm": 0.2}
_MEMORY_PER_WAY_NODE = 110
_MEMORY_PER_TAG_SET = 1200
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def check_expansion(path: Path, packed: int, unpacked: int, always_allowed: int = 0) -> None:
    if unpacked > max(MOST_EXPANSION * packed, always_allowed or _ALWAYS_UNPACKED_BYTES):
        raise BadFile(
            f"{path.name} unpacks to more than {MOST_EXPANSION} times its size, "
            "which no real map does."
        )


def check_file_fits(size: int, form: str) -> None:
    _check(size * _MEMORY_PER_FILE_BYTE[form])


def check_contents_fit(way_nodes: int, tag_sets: int) -> None:
    """For what has been kept so far."""
    _check(way_nodes * _MEMORY_PER_WAY_NODE + tag_sets * _MEMORY_PER_TAG_SET)


def _check(needed: float) -> None:
    if needed > memory_bytes():
        raise BadFile(
            f"That map needs more memory to import than this machine's "
            f"{file_size(memory_bytes())}. Cut it down with `--bbox west,south,east,north`, "
            "or choose a smaller region."
        )


@cache
def memory_bytes() -> int:
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    limits += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    with suppress(OSError, ValueError):  # no container, or its limit is "max"
        limits.append(int(_CONTAINER_LIMIT.read_bytes()))
    return min(limit for limit in limits if limit > 0)

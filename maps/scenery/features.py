"""Things to draw, as they are gathered from an extract."""

import re
from collections import defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np

from maps.arrays import Floats, Ints
from maps.osm.extract import Extract, Tags
from maps.scenery.lines import Lines
from maps.scenery.store import Name

_LATIN_KEYS = ("name:en", "int_name", "name:latin")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u2c00-\U0003ffff]")


class Layer(NamedTuple):
    """Features, each a line or a single point."""

    lines: Lines
    kinds: Ints
    reaches: Floats
    names: Ints
    order: Ints  # from the most important


class Names:
    """Numbers each distinct name. No name is 0."""

    def __init__(self) -> None:
        self.numbers: dict[Name, int] = defaultdict(count(1).__next__, {Name(): 0})

    def of(self, tags: Tags) -> int:
        local = tags.get("name", "")
        latin = next((tags[key] for key in _LATIN_KEYS if key in tags), "")
        ref = tags.get("ref", "").partition(";")[0] if "highway" in tags else ""
        if not local:
            return self.numbers[Name(latin, "", ref)]
        return self.numbers[Name(local, latin if _OTHER_SCRIPT.search(local) else "", ref)]


def tagged(extract: Extract, tag_sets: Ints, pattern: bytes) -> Ints:
    """The objects with an encoded tag that starts like `pattern`; far quicker than decoding."""
    search = re.compile(rb"[T,](?:%b)" % pattern).search
    used = np.flatnonzero(np.bincount(tag_sets))
    matches = np.zeros(len(extract.tag_sets), bool)
    matches[used] = [bool(search(extract.tag_sets[tag_set])) for tag_set in used.tolist()]
    return np.flatnonzero(matches[tag_sets])

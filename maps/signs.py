"""What the signs along each side say, packed as one run of UTF-8."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from maps.arrays import Ints, starts_of
from maps.graph import Roads
from maps.osm.extract import Tags
from maps.places.words import words_of
from maps.rules.values import listed

# A control character, so never part of a map's text. It stands before and after every field.
_SEPARATOR = "\x1f"


class Sign(NamedTuple):
    name: str = ""
    ref: str = ""
    toward: str = ""
    toward_ref: str = ""
    exit_number: str = ""

    @property
    def names(self) -> set[str]:
        """All that the road may be called."""
        return {self.name, self.ref, *listed(self.name), *listed(self.ref)} - {""}


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """The same for a name however its accents, capitals and hyphens were mapped."""
    return "".join(words_of(name))


def read_sign(tags: Tags, direction: str) -> Sign:
    def directed(key: str) -> str:
        # With no direction, a destination is that of the way's own.
        return tags.get(f"{key}:{direction}") or tags.get(key, "") * (direction == "forward")

    return Sign(
        name=tags.get("name", ""),
        ref=tags.get("ref", ""),
        toward=directed("destination") or directed("destination:street"),
        toward_ref=directed("destination:ref"),
        exit_number=tags.get("junction:ref", ""),
    )


def pack(signs: Iterable[Sign]) -> tuple[Ints, Ints]:
    """`sign_text` and `sign_start`."""
    records = [_SEPARATOR.join(["", *sign, ""]).encode() for sign in signs]
    return np.frombuffer(b"".join(records), np.uint8), starts_of(map(len, records))


class Signs(dict[int, Sign]):
    """Signs by number, each unpacked when it is first asked for."""

    def __init__(self, roads: Roads) -> None:
        self._text = roads.sign_text.data
        self._start = roads.sign_start

    def __missing__(self, number: int) -> Sign:
        record = self._text[self._start[number] + 1 : self._start[number + 1] - 1]
        sign = self[number] = Sign(*str(record, "utf-8").split(_SEPARATOR))
        return sign

    def naming(self, name: str) -> list[int]:
        """The numbers of the signs of roads with this name or number."""
        offsets = [match.start() for match in re.finditer(re.escape(name.encode()), self._text)]
        numbers = np.unique(np.searchsorted(self._start, offsets, "right") - 1).tolist()
        return [number for number in numbers if name in self[number].names]

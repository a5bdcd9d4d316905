"""OPL, libosmium's one-line-per-object text.

Dumping a file as OPL and splitting the text is several times faster than visiting each object
from Python. Without metadata the lines are `n1 Tk=v x1.5 y2.5`, `w1 Tk=v Nn1,n2` and
`r1 Tk=v Mw1@role`, and no field holds a space.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from maps.arrays import Bools, Floats, Ints
from maps.text import printable

_CHUNK_BYTES = 1 << 20
_ESCAPE = re.compile("%([0-9a-f]+)%")


def text_of(path: Path, kind: bytes) -> Iterator[tuple[bytes, float]]:
    """Batches of the lines that start with `kind`, each with the share of the file read."""
    size = path.stat().st_size
    with path.open("rb") as file:
        while text := file.read(_CHUNK_BYTES) + file.readline():
            if wanted := text.startswith(kind) + text.count(b"\n" + kind):
                if wanted < text.count(b"\n"):
                    text = b"".join(line for line in text.splitlines(True) if line[:1] == kind)
                yield text, file.tell() / size


class NodeLines:
    """Most of a file is nodes, and most have no tags, so they are read with no object for each."""

    def __init__(self, text: bytes) -> None:
        self._text, self._bytes = text, np.frombuffer(text, np.uint8)
        ends = np.flatnonzero(self._bytes == ord("\n"))
        self._sizes = np.diff(ends, prepend=-1)
        first, second, third = np.flatnonzero(self._bytes == ord(" ")).reshape(-1, 3).T
        self._tag_starts, self._tag_ends = first + 1, second
        self.has_tags: Bools = second - first > len(" T")
        self.has_point: Bools = ends - third > len(" y")
        self.ids, _ = self._digits(ends - self._sizes + 2, first)
        lon, lat = self._digits(second + 2, third), self._digits(third + 2, ends)
        self.points: Floats = np.column_stack(
            [whole / 10.0**places for whole, places in (lon, lat)]
        )

    def tags(self, chosen: Bools) -> list[bytes]:
        spans = zip(self._tag_starts[chosen].tolist(), self._tag_ends[chosen].tolist(), strict=True)
        return [self._text[start:end] for start, end in spans]

    def text(self, chosen: Bools) -> bytes:
        return self._text if chosen.all() else self._bytes[chosen.repeat(self._sizes)].tobytes()

    def _digits(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """The number in each span without its decimal point, and how many digits follow that."""
        whole, point = np.zeros(len(starts), np.int64), ends - 1
        for offset in range((ends - starts).max(initial=0)):
            at = np.minimum(starts + offset, ends)
            digit = self._bytes.take(at) - np.uint8(ord("0"))
            whole = np.where(digit < 10, whole * 10 + digit, whole)
            np.copyto(point, at, where=digit == (ord(".") - ord("0")) % 256)
        return np.where(self._bytes[starts] == ord("-"), -whole, whole), ends - 1 - point


def columns(lines: list[bytes], count: int) -> list[list[bytes]]:
    fields = b" ".join(lines).split()
    return [fields[column::count] for column in range(count)]


def numbers(fields: list[bytes]) -> Ints:
    """All the ids in fields such as `w12` or `Nn1,n2`."""
    text = b" ".join(fields).replace(b",", b" ").translate(None, b"Nnw").strip()
    return np.fromstring(text, np.int64, sep=" ") if text else np.empty(0, np.int64)


def decode(text: str) -> str:
    if "%" not in text:
        return text
    return printable(_ESCAPE.sub(lambda match: chr(int(match[1], 16)), text.replace("%20%", " ")))


def decode_tags(field: bytes) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in field[1:].decode().split(",") if pair)
    return {decode(key): decode(value).strip() for key, _, value in pairs}

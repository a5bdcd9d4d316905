"""OPL, libosmium's one-line-per-object text.

Dumping a file as OPL and splitting the text is several times faster than visiting each object
from Python. Without metadata the lines are `n1 Tk=v x1.5 y2.5`, `w1 Tk=v Nn1,n2` and
`r1 Tk=v Mw1@role`, and no field holds a space.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from maps.text import printable

_CHUNK_BYTES = 1 << 20
_ESCAPE = re.compile("%([0-9a-f]+)%")


def lines_of(path: Path, kind: bytes) -> Iterator[tuple[list[bytes], float]]:
    """Batches of the lines that start with `kind`, each with the share of the file read."""
    size = path.stat().st_size
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES) + file.readline():
            if chunk.startswith(kind) or b"\n" + kind in chunk:
                lines = [line for line in chunk.split(b"\n") if line[:1] == kind]
                yield lines, file.tell() / size


def columns(lines: list[bytes], count: int) -> list[list[bytes]]:
    fields = b" ".join(lines).split()
    return [fields[column::count] for column in range(count)]


def numbers(fields: list[bytes], dtype: type[np.number[Any]]) -> NDArray[Any]:
    """All the numbers in fields such as `n12`, `x1.5` or `Nn1,n2`."""
    text = b" ".join(fields).replace(b",", b" ").translate(None, b"Nnwxy").strip()
    return np.fromstring(text, dtype, sep=" ") if text else np.empty(0, dtype)


def decode(text: str) -> str:
    if "%" not in text:
        return text
    return printable(_ESCAPE.sub(lambda match: chr(int(match[1], 16)), text.replace("%20%", " ")))


def decode_tags(field: bytes) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in field[1:].decode().split(",") if pair)
    return {decode(key): decode(value).strip() for key, _, value in pairs}

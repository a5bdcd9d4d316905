"""Read a file that may be compressed, and may be far larger than it looks."""

import bz2
import gzip
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

from maps.errors import BadFile
from maps.text import file_size

# Real map data unpacks to some 10 to 30 times its size.
MAX_GROWTH = 100
_ALWAYS_ALLOWED_BYTES = 5_000_000


def unpacked_chunks(path: Path, chunk_bytes: int, most_bytes: int) -> Iterator[bytes]:
    """Plain, gzip or bzip2. Growth is judged on the part read so far, so a refusal comes early."""
    with path.open("rb") as raw:
        stream: BufferedIOBase = raw
        if raw.peek(3).startswith(b"\x1f\x8b"):
            stream = gzip.GzipFile(fileobj=raw)
        elif raw.peek(3).startswith(b"BZh"):
            stream = bz2.BZ2File(raw)
        size, unpacked = path.stat().st_size, 0
        while chunk := stream.read(chunk_bytes):
            unpacked += len(chunk)
            if max(size, unpacked) > most_bytes:
                raise BadFile(f"{path.name} is too large: the limit is {file_size(most_bytes)}.")
            if unpacked > _ALWAYS_ALLOWED_BYTES + MAX_GROWTH * min(raw.tell(), size):
                raise BadFile(
                    f"{path.name} unpacks to over {MAX_GROWTH} times its size, as no real map does."
                )
            yield chunk

"""Telling that compiled files have changed, since a kernel would trust whatever they hold.

Sealing dates the files a moment back, so any later write shows in the date. Only a file whose date
has moved is read to compare its checksum, which keeps opening quick.
"""

import json
import os
import time
import zlib
from collections.abc import Iterable
from pathlib import Path

SEAL = "seal.json"
_CHUNK_BYTES = 1 << 20


def seal(folder: Path, files: Iterable[Path]) -> None:
    date = int(time.time()) // 2 * 2 - 2  # some file systems keep only even seconds
    sealed = {}
    for file in files:
        os.utime(file, (date, date))
        sealed[file.relative_to(folder).as_posix()] = (file.stat().st_size, date, _checksum(file))
    (folder / SEAL).write_text(json.dumps(sealed), "ascii")


def check_seal(folder: Path) -> None:
    """Raises OSError or ValueError if a sealed file is missing or differs."""
    if not (folder / SEAL).exists():
        return
    try:
        for name, (size, date, checksum) in json.loads((folder / SEAL).read_bytes()).items():
            now = (folder / name).stat()
            if now.st_size != size or (
                now.st_mtime != date and _checksum(folder / name) != checksum
            ):
                raise ValueError(f"{name} has changed since it was compiled")
    except (TypeError, AttributeError) as error:
        raise ValueError(f"{SEAL} is garbled") from error


def _checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            checksum = zlib.crc32(chunk, checksum)
    return checksum

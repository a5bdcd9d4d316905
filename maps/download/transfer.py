"""Fetch one large file: resumed where it broke off, and checked against its published MD5."""

import hashlib
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
import requests

from maps.download import web
from maps.errors import NetworkError, StorageError
from maps.text import file_size

# The bytes that have arrived, and how many there are in all, if the server says.
type Arrived = Callable[[int, int | None], None]

_ATTEMPTS = 4
_GONE = (404, 410)
_CANNOT_RESUME = (*_GONE, 416)
_NO_HEAD = (405, 501)
_MD5 = re.compile(rb"\s*([0-9a-fA-F]{32})\b")
_MAX_SUM_BYTES = 100_000
# Ranges count the bytes of the file itself.
_AS_IT_IS = {"Accept-Encoding": "identity"}


class _Begun(msgspec.Struct):
    """What is known of the file that a `.part` is the start of."""

    url: str  # after redirects
    validator: str
    size: int | None


def size_of(url: str) -> int | None:
    with web.asking(url, "HEAD", _AS_IT_IS, expected=_NO_HEAD) as response:
        return _length(response) if response.ok else None


def current_checksum(url: str) -> str:
    with web.asking(url, "HEAD", _AS_IT_IS, expected=_NO_HEAD) as response:
        return _published_checksum(response.url, url)


def fetch(url: str, target: Path, arrived: Arrived) -> str:
    """Returns the MD5. The target appears only once it is whole and checked."""
    if target.exists():  # left by an import that failed or was stopped
        if (checksum := _checksum(target)) == current_checksum(url):
            return checksum
        target.unlink()
    part = target.with_name(f"{target.name}.part")
    final_url = _persist(url, part, arrived)
    checksum = _checksum(part)
    # Files are rebuilt daily, so the first sum may have been asked for at a bad moment.
    is_right = any(_published_checksum(final_url, url) == checksum for _ in range(2))
    if is_right:
        part.replace(target)
    _forget(part)
    if not is_right:
        raise NetworkError(
            f"{final_url} does not match its published checksum, and was thrown away. "
            "The server may be replacing it: try again later."
        )
    return checksum


def _persist(url: str, part: Path, arrived: Arrived) -> str:
    """Tries again after a break, as long as each attempt gets further. Returns the final URL."""
    attempts_left = _ATTEMPTS
    while True:
        before, attempts_left = _size(part), attempts_left - 1
        try:
            return _resume(part, arrived) or _start(url, part, arrived)
        except web.Broken as error:
            if _size(part) <= before or not attempts_left:
                kept = f" {file_size(_size(part))} has been kept: try again to resume."
                raise NetworkError(error.message + kept * part.exists()) from error


def _resume(part: Path, arrived: Arrived) -> str | None:
    """None if the download must start over."""
    have = _size(part)
    try:
        begun = msgspec.json.decode(_note_of(part).read_bytes(), type=_Begun)
    except OSError, ValueError:
        return None
    if have in (0, begun.size):
        return begun.url if have else None
    headers = _AS_IT_IS | {"Range": f"bytes={have}-"}
    if begun.validator:
        headers["If-Range"] = begun.validator
    with web.asking(begun.url, headers=headers, expected=_CANNOT_RESUME) as response:
        if response.status_code == 200:
            return _receive_anew(response, part, arrived)
        if not response.ok or not response.headers.get("Content-Range", "").startswith(
            f"bytes {have}-"
        ):
            return None
        _receive(response, part, begun.size, arrived)
    return begun.url


def _start(url: str, part: Path, arrived: Arrived) -> str:
    with web.asking(url, headers=_AS_IT_IS) as response:
        return _receive_anew(response, part, arrived)


def _receive_anew(response: requests.Response, part: Path, arrived: Arrived) -> str:
    tag = response.headers.get("ETag", "W/")
    validator = response.headers.get("Last-Modified", "") if tag.startswith("W/") else tag
    begun = _Begun(response.url, validator, _length(response))
    _forget(part)
    _note_of(part).write_bytes(msgspec.json.encode(begun))
    _receive(response, part, begun.size, arrived)
    return begun.url


def _receive(response: requests.Response, part: Path, size: int | None, arrived: Arrived) -> None:
    have, free = _size(part), shutil.disk_usage(part.parent).free
    if size and size - have > free:
        raise StorageError(
            f"The download needs {file_size(size - have)}, "
            f"and the disk of {part.parent} has {file_size(free)} free."
        )
    arrived(have, size)
    with part.open("ab") as stream:
        for chunk in response.iter_content(web.CHUNK_BYTES):
            have += stream.write(chunk)
            arrived(have, size)
    if size and have < size:
        raise web.Broken(f"{response.url} ended early.")


def _published_checksum(final_url: str, url: str) -> str:
    for address in dict.fromkeys((final_url, url)):
        path, mark, query = address.partition("?")
        with web.asking(f"{path}.md5{mark}{query}", expected=_GONE) as response:
            if response.ok and (found := _MD5.match(web.body_of(response, _MAX_SUM_BYTES))):
                return found[1].decode().lower()
    raise NetworkError(f"{url} has no checksum beside it, so it cannot be verified.")


def _checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


def _length(response: requests.Response) -> int | None:
    with suppress(ValueError):
        return int(response.headers.get("Content-Length", "")) or None
    return None


def _size(part: Path) -> int:
    return part.stat().st_size if part.exists() else 0


def _note_of(part: Path) -> Path:
    return part.with_suffix(".begun")


def _forget(part: Path) -> None:
    for file in (part, _note_of(part)):
        file.unlink(missing_ok=True)

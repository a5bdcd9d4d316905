"""Reading a user's file within a limit, and writing so that a failure leaves the old one whole."""

import errno
import glob
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from maps.errors import BadFile

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_OWNER_ONLY, _AS_THE_UMASK_SAYS = 0o600, 0o666


def read_at_most(file: Path, most_bytes: int, use: str) -> bytes:
    """All of it, or BadFile. `use` completes "too large for"."""
    try:
        with file.open("rb") as stream:
            data = stream.read(most_bytes + 1)
    except OSError as error:
        raise BadFile(f"Cannot read {file}: {error.strerror}.") from error
    if len(data) > most_bytes:
        raise BadFile(f"{file} is over {most_bytes // 10**6} MB, too large for {use}.")
    return data


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """A stream that takes the file's place once all of it is on disk."""
    if path.exists() and not path.is_file():
        with path.open("wb") as stream:  # a pipe or a device, which must stay one
            yield stream
        return
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    target = path.resolve()
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.new")
    mode = _OWNER_ONLY if private else _AS_THE_UMASK_SAYS
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if target.exists() and not private:
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
        flush([draft])
        draft.replace(target)
        flush([target.parent])
    except OSError as error:
        if error.filename in (None, draft, str(draft)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def drafts_of(path: Path) -> list[Path]:
    """What `replacing` leaves behind if the process is killed."""
    target = path.resolve()
    return list(target.parent.glob(f".{glob.escape(target.name[:50])}.*.new"))


def flush(paths: Iterable[Path]) -> None:
    """Wait until these files, or these folders' lists of files, are on disk."""
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

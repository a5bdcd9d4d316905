"""Changing a map's folder so that a failure at any point leaves the old map whole.

Each import fills a new build folder. Replacing the manifest, which names that folder, is the
single step that switches over.
"""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from maps import locations
from maps.errors import BadFile, StorageError
from maps.files import NO_ROOM, flush
from maps.manifest import MANIFEST, SOURCE, MapInfo, read_manifest
from maps.progress import Progress, silently

_BUILD_PREFIX = "build-"
_SECONDS_BETWEEN_REPORTS = 0.5
_SQLITE_FAULTS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")


@contextmanager
def sole_writer(folder: Path, progress: Progress = silently) -> Iterator[None]:
    """Keeps other processes from changing the folder."""
    try:
        lock = FileLock(locations.made(folder.parent) / f".{folder.name}.lock", mode=0o600)
        while not lock.is_locked:
            try:
                lock.acquire(_SECONDS_BETWEEN_REPORTS)
            except Timeout:
                progress("Waiting for another Byway to finish", 0.0)
        try:
            yield
        finally:
            lock.release()
    except Exception as error:
        if reason := _why_not_stored(error):
            raise StorageError(f"Cannot write to {folder}: {reason}.") from error
        raise


def install(folder: Path, fill: Callable[[Path], MapInfo]) -> MapInfo:
    folder.mkdir(mode=0o700, exist_ok=True)
    try:
        _remove_unused_builds(folder)
        build = Path(tempfile.mkdtemp(prefix=_BUILD_PREFIX, dir=folder))
        info = fill(build)
        (build / MANIFEST).write_text(info.as_json(), "ascii")
        flush([*build.rglob("*"), build])
        (build / MANIFEST).replace(folder / MANIFEST)
        flush([folder, folder.parent])
        return info
    finally:
        _remove_unused_builds(folder)
        with suppress(OSError):
            folder.rmdir()  # only if it is empty


def uninstall(folder: Path, backup: Path | None) -> Path | None:
    """Delete the map, keeping its source as `backup`. Returns the backup, if one was made."""
    with sole_writer(folder):
        # Not by way of the manifest, which may be damaged. A killed import's build is the newer.
        sources = sorted(folder.glob(f"{_BUILD_PREFIX}*/{SOURCE}"), key=lambda f: f.stat().st_mtime)
        with suppress(StorageError):
            sources = [file for file in sources if file.parent.name == read_manifest(folder).build]
        backup = backup if sources else None
        if backup:
            locations.made(backup.parent)
        (folder / MANIFEST).unlink(missing_ok=True)
        if backup:
            shutil.move(sources[0], backup)
        shutil.rmtree(folder, ignore_errors=True)
    return backup


def _why_not_stored(error: BaseException) -> str | None:
    """libosmium and SQLite each report a full disk in their own way."""
    if isinstance(error, OSError):
        return error.strerror or f"the disk may be full ({error})"
    if getattr(error, "sqlite_errorname", "").startswith(_SQLITE_FAULTS):
        return str(error)
    cause = error.__cause__ if isinstance(error, BadFile) else error
    if isinstance(cause, OSError | RuntimeError):
        return next((text for text in map(os.strerror, NO_ROOM) if text in str(cause)), None)
    return None


def _remove_unused_builds(folder: Path) -> None:
    """The replaced map's files, this import's if it failed, and any left by a killed one."""
    in_use = read_manifest(folder).build if (folder / MANIFEST).exists() else None
    for build in folder.glob(f"{_BUILD_PREFIX}*"):
        if build.name != in_use:
            shutil.rmtree(build, ignore_errors=True)

"""Where Byway keeps things."""

import os
import stat
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder of maps, profiles and settings."""
    chosen = os.environ.get("BYWAY_HOME")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("byway", appauthor=False)


def made(folder: Path) -> Path:
    """The folder, with any missing on the way to it. Even a map's name hints where people live."""
    if not folder.is_dir():
        made(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def maps_folder() -> Path:
    return home() / "maps"


def downloads_folder() -> Path:
    return home() / "downloads"


def backups_folder() -> Path:
    return home() / "backups"


def profiles_file() -> Path:
    return home() / "profiles.sqlite"


def config_file() -> Path:
    return home() / "config.json"


def cache_folder() -> Path:
    """Compiled kernels and samples: all of it can be made again."""
    folder = platformdirs.user_cache_path("byway", appauthor=False)
    nearest = next(each for each in (folder, *folder.parents) if os.access(each, os.F_OK))
    return folder if os.access(nearest, os.W_OK) else _temporary_cache(tempfile.gettempdir())


@cache
def _temporary_cache(parent: str) -> Path:
    """For an account that cannot write to its home. Kernels are code, so nobody else may."""
    folder = Path(parent, f"byway-cache-{os.getuid()}")
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700)
    found = folder.lstat()
    is_ours = stat.S_ISDIR(found.st_mode) and found.st_uid == os.getuid()
    return folder if is_ours and not found.st_mode & 0o077 else Path(tempfile.mkdtemp(dir=parent))

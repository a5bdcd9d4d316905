"""Where Byway keeps things."""

import os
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
    return platformdirs.user_cache_path("byway", appauthor=False)

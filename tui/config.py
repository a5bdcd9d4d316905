"""The default map and driver, and settings that are remembered between runs."""

import json
import os
from typing import Any

from maps.errors import StorageError
from maps.locations import config_file


def settings() -> dict[str, Any]:
    file = config_file()
    try:
        stored = json.loads(file.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise StorageError(f"{file} is damaged ({error}). Mend it or delete it.") from error
    if not isinstance(stored, dict) or not all(
        isinstance(stored.get(key, ""), str) for key in ("map", "driver")
    ):
        raise StorageError(f"{file} does not hold Byway's settings. Mend it or delete it.")
    return stored


def remember(**changes: Any) -> None:
    """Store these settings and keep all others. None forgets a setting."""
    from filelock import FileLock  # slow to load, and most runs only read

    file = config_file()
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock"), mode=0o600):
        kept = {key: value for key, value in (settings() | changes).items() if value is not None}
        draft = file.with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as stream:
            json.dump(kept, stream, indent=2)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)


def default_map() -> str:
    from maps.library import DEFAULT_MAP  # loads NumPy, which --help does without

    return str(settings().get("map") or DEFAULT_MAP)


def default_driver() -> str:
    from profiles.driver import DEFAULT_DRIVER  # likewise

    return str(settings().get("driver") or DEFAULT_DRIVER)


def terminal_needs_ascii() -> bool:
    """Python reports UTF-8 even under LANG=C, so the environment is asked instead."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG") or "UTF-8"
    return "utf8" not in locale.lower().replace("-", "") or os.environ.get("TERM") == "linux"


def prefers_ascii() -> bool:
    """What the user last chose in the app, or else what the terminal can show."""
    return bool(settings().get("ascii", terminal_needs_ascii()))

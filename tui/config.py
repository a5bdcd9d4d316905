"""The default map and driver, and settings that are remembered between runs."""

import json
import os
from typing import Any

from maps.errors import StorageError
from maps.files import drafts_of, replacing
from maps.locations import config_file, made


def settings() -> dict[str, Any]:
    file = config_file()
    try:
        stored = json.loads(file.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise StorageError(f"Cannot read {file}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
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
    try:
        with FileLock(made(file.parent) / "config.lock", mode=0o600):
            kept = {key: each for key, each in (settings() | changes).items() if each is not None}
            for draft in drafts_of(file):  # a killed run's, which may hold a trip
                draft.unlink()
            with replacing(file, private=True) as stream:
                stream.write(json.dumps(kept, indent=2).encode())
    except OSError as error:
        raise StorageError(f"Cannot write {file}: {error.strerror}.") from error


def forget_driver(name: str) -> None:
    """As the default, and as the app's last driver, with the trip that they left unfinished."""
    stored = settings()
    changes: dict[str, Any] = {"driver": None} if stored.get("driver") == name else {}
    if stored.get("app_driver") == name or f"driver={name}" in stored.get("app_defaults", ()):
        changes |= dict.fromkeys(("app_driver", "app_context", "app_trip", "app_defaults"))
    if changes or any(drafts_of(config_file())):
        remember(**changes)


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

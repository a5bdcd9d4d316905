"""Resetting, replacing and removing a driver. All but a purge leave a backup to import."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from maps.errors import NotFound, StorageError
from profiles.driver import Driver
from profiles.records import Model
from profiles.transfer import Profile, exported, install, write_privately


def reset(driver: Driver) -> Path:
    """Forget choices, presets and pins. Saved places, avoids, bans and units stay."""
    require(driver)
    with driver.store.writing():
        backup = _back_up(driver)
        driver.store.delete_from(driver.name, 1)
        driver.store.save(driver.name, driver.settings, Model())
    return backup


def remove(driver: Driver) -> Path:
    require(driver)
    with driver.store.writing():
        backup = _back_up(driver)
        driver.store.delete(driver.name)
    return backup


def replace(driver: Driver, profile: Profile) -> Path | None:
    """Import a profile. There is a backup if the driver was there already."""
    with driver.store.writing():
        backup = _back_up(driver) if driver.exists else None
        install(profile, driver)
    return backup


def purge(driver: Driver) -> None:
    """Erase a driver for good, with backups and rankings, even one who was removed before."""
    require(driver, or_backups=True)
    if driver.exists:
        driver.store.delete(driver.name)
    for folder in filter(Path.exists, _folders(driver)):
        with _explaining(f"Cannot erase {folder}"):
            shutil.rmtree(folder)


def require(driver: Driver, or_backups: bool = False) -> None:
    if not driver.exists and not (or_backups and any(map(Path.exists, _folders(driver)))):
        raise NotFound(f"Nothing is stored for a driver called {driver.name!r}.")


def backups_folder(driver: Driver) -> Path:
    """Named by a hash, since a driver's name may be anything."""
    digest = hashlib.sha256(driver.name.encode()).hexdigest()[:16]
    return driver.store.file.parent / "backups" / digest


def rankings_folder(driver: Driver) -> Path:
    """Where the driver's answers to the study are kept."""
    return driver.store.file.parent / "rankings" / backups_folder(driver).name


def _folders(driver: Driver) -> tuple[Path, Path]:
    return backups_folder(driver), rankings_folder(driver)


def _back_up(driver: Driver) -> Path:
    folder = backups_folder(driver)
    file = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.json"
    with _explaining(f"Nothing was changed, since no backup could be made in {folder}"):
        for each in (folder.parent, folder):
            each.mkdir(mode=0o700, exist_ok=True)
        write_privately(file, exported(driver))
    return file


@contextmanager
def _explaining(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{what}: {error.strerror}.") from error

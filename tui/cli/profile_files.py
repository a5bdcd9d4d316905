"""`byway profile export`, `import`, `reset` and `remove`."""

import shlex
import sys
from pathlib import Path

import click

from maps.errors import BadFile
from profiles import erasure, transfer
from profiles.driver import Driver
from tui import config
from tui.cli.options import FILE, shared, yes_option
from tui.cli.output import confirm, report
from tui.cli.profile_subject import driver_argument, refuse_context, the_driver
from tui.wording.language import counted


@click.command()
@click.argument("file", required=False, type=FILE)
def export(file: Path | None) -> None:
    """Write all that is known of a driver to FILE as JSON, or print it.

    It shows where and when you drive, so the file is readable by you alone.
    """
    driver = the_driver()
    erasure.require(driver)
    data = transfer.exported(driver)
    if file is None or str(file) == "-":
        sys.stdout.buffer.write(data)
        return
    if file.exists() and file.samefile(driver.store.file):
        raise BadFile(f"{file} is the profile store itself. Name another file.")
    try:
        transfer.write_privately(file, data)
    except OSError as error:
        raise BadFile(f"Cannot write {file}: {error.strerror}.") from error
    report(
        {"driver": driver.name, "choices": driver.choices, "file": str(file)},
        [f"Exported {_described(driver)} to {file}."],
    )


@click.command("import")
@click.argument("file", type=FILE)
@yes_option
def import_(file: Path, yes: bool) -> None:
    """Bring back a driver from an export or a backup; under another name, with --driver."""
    profile, name = transfer.read_profile(file), shared().driver
    driver = Driver(profile.driver if name is None else name)
    if driver.exists:
        confirm(f"Replace {_described(driver)} with the driver in {file}?", yes)
    _report(driver, erasure.replace(driver, profile), f"Imported {_described(driver)}.")


@click.command()
@driver_argument
@yes_option
def reset(name: str | None, yes: bool) -> None:
    """Forget a driver's choices, presets and pins, and keep a backup.

    Saved places, avoids, bans and units stay.
    """
    refuse_context("A reset covers all of a driver's contexts")
    driver = the_driver(name)
    erasure.require(driver)
    confirm(f"Forget all that has been learned of {_described(driver)}?", yes)
    _report(driver, erasure.reset(driver), f"{driver.name} starts afresh.")


@click.command()
@driver_argument
@click.option("--purge", is_flag=True, help="Erase the driver for good, backups included.")
@yes_option
def remove(name: str | None, purge: bool, yes: bool) -> None:
    """Delete a driver, and keep a backup."""
    refuse_context("The whole driver is removed")
    driver = the_driver(name)
    erasure.require(driver, or_backups=purge)
    backup = None
    if purge:
        confirm(f"Erase {_described(driver)} for good, with no backup?", yes)
        erasure.purge(driver)
    else:
        confirm(f"Remove {_described(driver)}?", yes)
        backup = erasure.remove(driver)
    config.forget_driver(driver.name)
    _report(driver, backup, f"{'Erased' if purge else 'Removed'} {driver.name}.")


def _described(driver: Driver) -> str:
    return f"{driver.name} ({counted(driver.choices, 'choice')})"


def _report(driver: Driver, backup: Path | None, done: str) -> None:
    document = {"driver": driver.name, "choices": driver.choices, "backup": backup and str(backup)}
    kept = [f"To go back: byway profile import {shlex.quote(str(backup))}"] if backup else []
    report(document, [done, *kept])

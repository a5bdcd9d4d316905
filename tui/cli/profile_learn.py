"""`byway profile learn`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.features import by_key
from maps.errors import BadFile
from maps.text import printable
from tui.cli.advice import chosen_advisor, units_of
from tui.cli.options import FILE
from tui.cli.output import aligned, progress_bar, report
from tui.failures import error_document, error_message
from tui.wording.language import counted
from tui.wording.units import Units
from tui.wording.weights import biggest_change

if TYPE_CHECKING:
    from profiles.drives.learning import Drive, DriveFile


@click.command()
@click.argument("paths", metavar="FILE.gpx...", nargs=-1, required=True, type=FILE)
def learn(paths: tuple[Path, ...]) -> None:
    """Learn from drives that a phone or a satnav recorded.

    Each counts as chosen over the routes that Byway would have offered. Errands, detours, walks
    and drives that are already counted are skipped.
    """
    from profiles.drives.learning import learn_from  # loads numba

    with progress_bar() as progress:
        advisor = chosen_advisor(progress)
        before, units = advisor.weights(), units_of(advisor)
        files = learn_from(advisor, paths, progress)
    documents = [_file_document(file) for file in files]
    if all(file.error for file in files):
        raise BadFile(" ".join(map(_complaint, files)), files=documents)
    drives = [drive for file in files for drive in file.drives]
    learned = sum(drive.choice is not None for drive in drives)
    after = advisor.weights()
    lines = [line for file in files for line in _file_lines(file, units)]
    lines += ["", _summary(drives, learned, sum(bool(file.error) for file in files))]
    if learned:
        lines.append(biggest_change(before, after, units) or "That fits what Byway knew of you.")
    document = {
        "driver": advisor.driver.name,
        "learned": learned,
        "skipped": len(drives) - learned,
        "files": documents,
        "choices": advisor.driver.choices,
        "weights": by_key(after),
    }
    report(document, lines)


def _file_document(file: DriveFile) -> dict[str, Any]:
    return {
        "file": printable(str(file.path)),
        **(error_document(file.error) if file.error else {"error": None}),
        "drives": [
            {
                "depart": drive.depart,
                "distance_km": drive.km,
                "choice": drive.choice,
                "offered_as": drive.offered_as,
                "skipped": drive.skipped and drive.skipped.code.value,
                "reason": drive.skipped and drive.skipped.reason,
            }
            for drive in file.drives
        ],
    }


def _complaint(file: DriveFile) -> str:
    return printable(f"{file.path}: {error_message(file.error)}") if file.error else ""


def _file_lines(file: DriveFile, units: Units) -> Iterator[str]:
    yield _complaint(file) or str(file.path)
    rows = [
        ("", _when(drive), units.length(drive.km) if drive.km else "", _outcome(drive))
        for drive in file.drives
    ]
    yield from aligned(rows, right=[2]) if rows else ()


def _when(drive: Drive) -> str:
    return f"{drive.depart:%a %Y-%m-%d %H:%M}" if drive.depart else "no time"


def _outcome(drive: Drive) -> str:
    if drive.skipped:
        return f"skipped: {drive.skipped.reason}"
    route = f"route {drive.offered_as}" if drive.offered_as else "a route of your own"
    return f"learned as #{drive.choice}: {route}"


def _summary(drives: list[Drive], learned: int, bad_files: int) -> str:
    sentences = [f"Learned from {learned:,} of {counted(len(drives), 'drive')}."]
    if skips := Counter(drive.skipped.code for drive in drives if drive.skipped):
        kinds = (f"{count:,} {code.replace('_', ' ')}" for code, count in skips.most_common())
        sentences.append(f"Skipped: {', '.join(kinds)}.")
    if bad_files:
        sentences.append(f"{counted(bad_files, 'file')} could not be used.")
    return " ".join(sentences)

"""A study's result, in each of the forms that it can be printed in."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from profiles.study.spreadsheet import written
from tui.cli.output import report

_WIDEST = 100


class Report(NamedTuple):
    document: dict[str, Any]
    lines: list[str]
    rows: Sequence[dict[str, object]]  # of the CSV

    def print(self, as_csv: bool) -> None:
        if not as_csv:
            report(self.document, self.lines)
            return
        names = list(dict.fromkeys(name for row in self.rows for name in row))
        print_bytes(written([names, *([row.get(name) for name in names] for row in self.rows)]))


def print_bytes(data: bytes) -> None:
    sys.stdout.buffer.write(data)


def width() -> int:
    return min(max(shutil.get_terminal_size().columns, 60), _WIDEST) - 1


def wrapped(*paragraphs: str) -> list[str]:
    return [line for text in paragraphs for line in textwrap.wrap(text, width())]


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"


def span(interval: tuple[float, float] | None) -> str:
    return "" if interval is None else f"{percent(interval[0])} to {percent(interval[1])}"


def estimate_columns(name: str, value: float | None, interval: Any) -> dict[str, object]:
    low, high = interval or (None, None)
    return {name: value, f"{name}_low": low, f"{name}_high": high}

"""CSV files, however a spreadsheet has saved them, and safe for one to open."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from maps.errors import BadFile
from maps.files import read_at_most
from maps.text import printable

MAX_FILE_BYTES = 20_000_000
MAX_ROWS = 200_000
_SEPARATORS = ",;\t|"
_ABOVE_THE_HEADER = 50  # rows of titles and notes, at most
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FORMULA_SIGNS = ("=", "+", "-", "@")
_TRUTHS = {"TRUE": "1", "FALSE": "0"}
_NUMBERS = {
    mark: re.compile(
        rf"[+-]?(([1-9]\d{{0,2}}([{group} '’]\d{{3}})+|\d+)([{mark}]\d*)?|[{mark}]\d+)"
        r"([eE][+-]?\d+)?"
    )
    for mark, group in (".,", ",.")
}


class Row(NamedTuple):
    number: int  # as a spreadsheet counts
    cells: list[str]


def column_name(text: str) -> str:
    """`Time (min)` is `time_min`."""
    return re.sub(r"\W+", "_", text.casefold()).strip("_") or text


def read_table(file: Path, required: Sequence[str]) -> tuple[Row, list[Row], str]:
    """The header that has these columns, the filled rows below it, and the separator."""
    text = _text(file)
    nearest: set[str] = set()
    for separator in _SEPARATORS:
        rows = _rows(file, text, separator)
        for _, row in zip(range(_ABOVE_THE_HEADER), rows, strict=False):
            names = [column_name(cell) for cell in row.cells]
            if set(required) <= set(names):
                return Row(row.number, names), list(rows), separator
            nearest = max(nearest, set(required) & set(names), key=len)
    missing = ", ".join(name for name in required if name not in nearest)
    raise BadFile(
        f"{file} has no header row with these columns: {missing}. "
        f"It needs {', '.join(required)}, and then a column for each cost."
    )


def _text(file: Path) -> str:
    data = read_at_most(file, MAX_FILE_BYTES, "a study")
    if data.startswith(_WORKBOOKS):
        raise BadFile(f"{file} is a workbook or an archive. Save the sheet as CSV.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        row = len((data[: error.start] + b".").splitlines())
        raise BadFile(f"{file}, row {row}: this is not UTF-8. Save it as CSV UTF-8.") from error


def _rows(file: Path, text: str, separator: str) -> Iterable[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, typed in enumerate(reader, 1):
            if number > MAX_ROWS and any(typed):
                raise BadFile(f"{file} has over {MAX_ROWS:,} rows, too many for a study.")
            cells = [unicodedata.normalize("NFKC", cell).strip() for cell in typed]
            if any(cells):
                yield Row(number, cells)
    except csv.Error as error:
        raise BadFile(f"{file}, row {number + 1}: {error}. Is a quote left open?") from error


def number_in(text: str, decimal: str) -> float | None:
    """With that decimal mark, and any usual mark between thousands."""
    text = _TRUTHS.get(text.upper()) or text.replace("−", "-")
    if not _NUMBERS[decimal].fullmatch(text):
        return None
    return float(re.sub(rf"[^\deE+\-{decimal}]", "", text).replace(",", "."))


def written(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode()


def _inert(cell: object) -> object:
    """Text that neither a spreadsheet nor a terminal would act on."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text

"""Reading a choices CSV: `person,task,rank`, then a column for each cost.

People, tasks, alternatives and columns are all put in order, so sorting the sheet changes nothing.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from maps.errors import BadFile, BadRequest
from profiles.study.answers import Answers, Task
from profiles.study.columns import Columns
from profiles.study.spreadsheet import Row, column_name, number_in, read_table

PERSON, TASK, RANK = REQUIRED = ("person", "task", "rank")
MAX_COSTS = 50
MAX_ALTERNATIVES = 100
_LARGEST = 1e12
_AMOUNT = re.compile(r"\W*\d[\d\W]*([eE][+-]?\d+|[^\W\d]{1,7})?")


def read_choices(
    file: Path,
    ignored: Sequence[str] = (),
    benefits: Sequence[str] = (),
    drives_on_left: bool = False,
) -> tuple[Answers, list[str]]:
    """The answers, with each benefit made a cost; and the columns of text that were left out."""
    sheet = _Sheet(file)
    others = [name for name in sheet.names if name not in (*REQUIRED, *sheet.known(ignored))]
    costs = sorted(filter(sheet.has_numbers, others), key=_naturally)
    if not 0 < len(costs) <= MAX_COSTS:
        raise BadFile(f"{file} has {len(costs)} columns of costs. It needs 1 to {MAX_COSTS}.")
    signs = [-1 if name in sheet.known(benefits) else 1 for name in costs]
    features = np.array([sheet.numbers(name) for name in costs]).T * signs
    # Byway's learner takes a route's features for amounts, which are never below zero.
    columns = Columns.named(costs, drives_on_left) if features.min() >= 0 else Columns(tuple(costs))

    ranks = sheet.ranks()
    rows_of: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at, key in enumerate(zip(sheet.texts(PERSON), sheet.texts(TASK), strict=True)):
        rows_of[key].append(at)
    people = defaultdict(list)
    for person, task in sorted(rows_of, key=lambda key: tuple(map(_naturally, key))):
        rows = rows_of[person, task]
        if not 2 <= len(rows) <= MAX_ALTERNATIVES:
            raise sheet.fault(
                rows[0],
                f"a task needs 2 to {MAX_ALTERNATIVES} rows, one for each alternative, "
                f"but task {task!r} of person {person!r} has {len(rows)}",
            )
        rows.sort(key=lambda at: (ranks[at], features[at].tolist()))
        people[person].append(Task(features[rows], [ranks[at] for at in rows]))
    return Answers(columns, dict(people)), [name for name in others if name not in costs]


def _naturally(name: str) -> tuple[list[str], str]:
    """A key that puts 2 before 10."""
    return [part.zfill(20) for part in re.split(r"(\d+)", name.casefold())], name


class _Sheet:
    def __init__(self, file: Path) -> None:
        self._file = file
        header, rows, self._separator = read_table(file, REQUIRED)
        self._at = {name: at for at, name in enumerate(header.cells) if name}
        self.names = list(self._at)
        # Files joined end to end repeat their header.
        self._rows = [r for r in rows if list(map(column_name, r.cells)) != header.cells]
        if not self._rows:
            raise BadFile(f"{file} has no rows below its header.")
        for name, count in Counter(header.cells).items():
            if name and count > 1:
                raise BadFile(f"{file}, row {header.number}: {count} columns are called {name}.")
        self._check_width(header)

    def known(self, names: Sequence[str]) -> list[str]:
        """Columns that the user has named."""
        for name in names:
            if column_name(name) not in self.names:
                raise BadRequest(f"There is no column {name!r} among {', '.join(self.names)}.")
        return [column_name(name) for name in names]

    def has_numbers(self, name: str) -> bool:
        """Even with a unit beside them: such a column is a cost, and must not be lost."""
        return any(_AMOUNT.fullmatch(x) or _readings(x) for x in set(self._cells(name)))

    def texts(self, name: str) -> list[str]:
        cells = self._cells(name)
        if "" in cells:
            raise self.fault(cells.index(""), f"{name} is empty")
        return cells

    def numbers(self, name: str) -> list[float]:
        cells, mark = self.texts(name), self._decimal_mark(name)
        numbers = []
        for at, cell in enumerate(cells):
            number = number_in(cell, mark)
            if number is None:
                raise self.fault(at, f"{name} is {cell!r}, which is not a number like 12{mark}5")
            if abs(number) > _LARGEST:
                raise self.fault(at, f"{name} is {cell}, which is over {_LARGEST:g}")
            numbers.append(number)
        return numbers

    def ranks(self) -> list[float]:
        ranks = self.numbers(RANK)
        if min(ranks) < 1:
            raise self.fault(
                ranks.index(min(ranks)),
                f"rank is {min(ranks):g}. The best has rank 1; those not chosen can all have 2",
            )
        return ranks

    def fault(self, at: int, cause: str) -> BadFile:
        return BadFile(f"{self._file}, row {self._rows[at].number}: {cause}.")

    def _cells(self, name: str) -> list[str]:
        at = self._at[name]
        return [row.cells[at] if at < len(row.cells) else "" for row in self._rows]

    def _decimal_mark(self, name: str) -> str:
        """1.234 can be read two ways. The column settles it, or else the rest of the file."""
        cells = self._cells(name)
        two_ways = [at for at, cell in enumerate(cells) if len(_readings(cell)) > 1]
        mark = _telling_mark(cells)
        if two_ways and not mark:
            mark = _telling_mark([cell for each in self.names for cell in self._cells(each)])
        if two_ways and not mark and self._separator != ",":
            cell = cells[two_ways[0]]
            raise self.fault(
                two_ways[0],
                f"{name} is {cell}, which may have a decimal mark or a mark between thousands. "
                "Save it with no marks between thousands, and other than three decimals",
            )
        return mark or "."

    def _check_width(self, header: Row) -> None:
        """Beyond the header, a value may have been pushed there by a stray separator."""
        for at, row in enumerate(self._rows):
            if any(row.cells[len(header.cells) :]):
                raise self.fault(
                    at, f"it has {len(row.cells)} cells, and the header has {len(header.cells)}"
                )
            # A first column with no name holds the row numbers that R and pandas write.
            for column, (name, cell) in enumerate(zip(header.cells, row.cells, strict=False)):
                if column and cell and not name:
                    raise self.fault(at, f"column {column + 1} holds {cell!r}, but has no name")


def _readings(cell: str) -> set[float]:
    return {number for mark in ".," if (number := number_in(cell, mark)) is not None}


def _telling_mark(cells: Sequence[str]) -> str:
    """The decimal mark of the first number that can be read only one way."""
    for cell in cells:
        marks = [mark for mark in ".," if number_in(cell, mark) is not None]
        if len(marks) == 1:
            return marks[0]
    return ""

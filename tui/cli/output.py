"""Results go to stdout; messages, questions and progress go to stderr."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import orjson

from maps.errors import BadRequest
from maps.progress import Progress, silently
from maps.text import printable
from tui.cli.options import shared
from tui.config import terminal_needs_ascii
from tui.failures import Declined
from tui.wording.language import in_ascii

_LONGEST_ANSWER = 1000
_JSON_LINE = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE


def print_json(document: object) -> None:
    """One flushed line of UTF-8, whatever the locale."""
    sys.stdout.buffer.write(orjson.dumps(document, option=_JSON_LINE))
    sys.stdout.buffer.flush()


def displayable(text: str, ascii_only: bool = False) -> str:
    """One line that this terminal can show, and will not act on."""
    text = printable(text)
    return in_ascii(text) if ascii_only or terminal_needs_ascii() else text


def say(*lines: str) -> None:
    for line in lines:
        print(displayable(line))


def note(*lines: str) -> None:
    for line in lines:
        print(displayable(line), file=sys.stderr)


def report(document: object, lines: Iterable[str]) -> None:
    """A command's result: the document under --json, otherwise the lines."""
    if shared().json:
        print_json(document)
    else:
        say(*lines)


def aligned(rows: Iterable[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Rows as lines with their columns lined up; those numbered in `right` to the right."""
    from tui.wording.columns import lined_up  # loads Rich, which JSON does without

    return lined_up(([displayable(cell) for cell in row] for row in rows), right)


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirm(question: str, yes: bool) -> None:
    """Return only if the user agrees, now or with --yes."""
    if yes:
        return
    answer = _answer(f"{question} [y/N]")
    if not answer:
        raise BadRequest(f"{question} No answer came. Add --yes to go ahead without asking.")
    if answer.strip().lower() not in ("y", "yes"):
        raise Declined("Nothing was changed.")


def confirm_replacing(file: Path, yes: bool) -> None:
    """A script that names a file means to write it; a person may have forgotten it is there."""
    if file.is_file() and can_ask():
        confirm(f"Replace {file.absolute()}?", yes)


def choose(question: str, choices: Sequence[str]) -> int:
    numbers = [str(number) for number in range(1, len(choices) + 1)]
    note(
        question,
        *(f"  {number}  {choice}" for number, choice in zip(numbers, choices, strict=True)),
    )
    while answer := _answer(f"Which one? [1-{len(choices)}, or Enter for none]").strip():
        if answer in numbers:
            return numbers.index(answer)
    raise Declined("Nothing was changed.")


def _answer(prompt: str) -> str:
    print(f"{displayable(prompt)} ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.buffer.readline(_LONGEST_ANSWER).decode(errors="replace")
    if not (answer and sys.stdin.isatty()):
        note("")
    return answer


@contextmanager
def progress_bar(logged: bool = False) -> Iterator[Progress]:
    """A bar that appears at the first report and is wiped when the work is done.

    Off a terminal there is no bar. Work that is `logged` then names each of its stages once,
    without the count that may follow a colon.
    """
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        name_once = cache(note)
        yield (lambda stage, _share: name_once(stage.partition(": ")[0])) if logged else silently
        return
    shown = ""

    def draw(line: str) -> None:
        nonlocal shown
        if line != shown:
            print(f"\r{line:<{len(shown)}}\r", end="", file=sys.stderr, flush=True)
            shown = line

    def show(stage: str, share: float) -> None:
        bar = f"[{'#' * round(share * 20):.<20}] {share:4.0%} {displayable(stage)}"
        draw(bar[: shutil.get_terminal_size().columns - 1] if share < 1 else "")

    try:
        yield show
    finally:
        draw("")

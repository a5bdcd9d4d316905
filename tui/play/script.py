"""Reads a play script: one command a line."""

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from textual.keys import Keys

from maps.errors import BadRequest

_KEY_NAMES = {key.value for key in Keys}
_KEY_ALIASES = {
    "esc": "escape",
    "return": "enter",
    "space": " ",
    "pgup": "pageup",
    "pgdn": "pagedown",
}
_LARGEST_SIDE = 1000
LONGEST_SCRIPT = 1_000_000


class Command(NamedTuple):
    number: int  # of its line
    line: str
    verb: str
    argument: Any


def read_script(text: str) -> list[Command]:
    """Every line is checked before any is played."""
    if len(text) > LONGEST_SCRIPT:
        raise BadRequest(f"A script can be at most {LONGEST_SCRIPT:,} characters long.")
    commands = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        verb, *rest = line.split(maxsplit=1)
        verb = verb.lower()
        try:
            if verb not in _ARGUMENTS:
                raise ValueError(f"the commands are {', '.join(_ARGUMENTS)}")
            commands.append(Command(number, line, verb, _ARGUMENTS[verb]("".join(rest))))
        except (ValueError, re.error, OverflowError, RecursionError) as error:
            raise BadRequest(f"Line {number}, {line[:60]!r}: {error}.") from None
    if not commands:
        raise BadRequest("The script has no commands.")
    return commands


def screen_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)\s*[x× ]\s*(\d+)", text.lower())
    if not found or not all(0 < int(side) <= _LARGEST_SIDE for side in found.groups()):
        raise ValueError(f"a size is columns by rows, such as 80x24, each up to {_LARGEST_SIDE}")
    return int(found[1]), int(found[2])


def _text(text: str) -> str:
    """Quotes are needed only to keep spaces at the ends."""
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1]
    if not text:
        raise ValueError("some text must follow")
    return text


def _keys(text: str) -> list[str]:
    keys = []
    for word in _text(text).split():
        key = word if len(word) == 1 else _KEY_ALIASES.get(word.lower(), word.lower())
        if len(key) > 1 and key not in _KEY_NAMES:
            raise ValueError(f"{word} is not a key; write them like t, enter, down or ctrl+n")
        keys.append(key)
    return keys


def _seconds(text: str) -> float:
    if text and not (re.fullmatch(r"\d*\.?\d+", text) and math.isfinite(float(text))):
        raise ValueError("a wait is a number of seconds")
    return float(text or 0)


def _nothing(text: str) -> None:
    if text:
        raise ValueError("nothing may follow")


_ARGUMENTS: dict[str, Callable[[str], object]] = {
    "type": _text,
    "press": _keys,
    "rush": _keys,
    "resize": screen_size,
    "wait": _seconds,
    "expect": _text,
    "absent": _text,
    "match": lambda text: re.compile(_text(text), re.MULTILINE),
    "print": _nothing,
    "save": _text,
}

"""How a label is put together, and taken apart when it is typed back."""

import re
from dataclasses import replace

from maps.place import Place
from maps.places import kinds
from maps.places.coordinates import PLAIN_PAIR, Point, written

GUESS = " (guess)"
NEAR = ", near "
NOTES = {kinds.ESTIMATE: " (estimate)", kinds.NUMBER_NOT_FOUND: " (number not found)"}

_NOTE = re.compile("|".join(map(re.escape, NOTES.values())), re.IGNORECASE)
_PINNED = re.compile(rf"(.*?) ?\({PLAIN_PAIR.pattern}\)")


def confirmed(place: Place) -> Place:
    """The place once the driver has picked it, when it is a guess no longer."""
    return replace(place, label=place.label.removesuffix(GUESS))


def address(street: str, number: str, number_first: bool) -> str:
    return f"{number} {street}" if number_first else f"{street} {number}"


def in_town(town: str) -> str:
    return f", {town}" if town else ""


def pin(lat: float, lon: float) -> str:
    """The ending that tells a place from its namesakes when nothing else does."""
    return f" ({written(lat, lon, 6)})"


def taken_apart(label: str) -> tuple[str, Point | None]:
    """The text to search for, and the point that the label is pinned to."""
    text = _NOTE.sub("", label)
    if pinned := _PINNED.fullmatch(text):
        return pinned[1], Point(float(pinned[2]), float(pinned[3]))
    return text, None

"""The words of directions."""

from functools import lru_cache

from maps.rules.values import listed
from maps.signs import Sign

_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_SHARP_FROM = 135
_MOST_DESTINATIONS = 3


@lru_cache(maxsize=4096)
def road(sign: Sign) -> str:
    """Its name and number."""
    if not sign.ref:
        return sign.name
    numbers = " / ".join(listed(sign.ref))
    return f"{sign.name} ({numbers})" if sign.name and sign.name != numbers else numbers


def onto(sign: Sign, word: str = "onto") -> str:
    name = road(sign)
    if not name:
        return ""
    return f" {word} route {name}" if name[0].isdigit() and not sign.name else f" {word} {name}"


@lru_cache(maxsize=4096)
def toward(sign: Sign) -> str:
    """What the sign over a ramp says."""
    numbers = " / ".join(listed(sign.toward_ref))
    places = ", ".join(listed(sign.toward)[:_MOST_DESTINATIONS])
    said = ": ".join(filter(None, (numbers, places)))
    return f" toward {said}" if said else ""


def compass(heading: float) -> str:
    return _COMPASS[round(heading / 45) % 8]


def hand(is_left: bool) -> str:
    return "left" if is_left else "right"


def turn(is_left: bool, angle: int) -> str:
    return f"Turn {'sharp ' * (abs(angle) >= _SHARP_FROM)}{hand(is_left)}"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"

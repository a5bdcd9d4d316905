"""Points written as numbers: decimal degrees, or degrees, minutes and seconds."""

import math
import re
import unicodedata
from typing import NamedTuple

from maps.errors import BadRequest, OffMap
from maps.geometry import METRES_PER_DEGREE, Bounds, wrapped


class Point(NamedTuple):
    lat: float
    lon: float


# What scripts send, and so worth a way round everything else.
PLAIN_PAIR = re.compile(r"(-?[0-9]+\.[0-9]+), ?(-?[0-9]+\.[0-9]+)")

# A point this far outside the bounds may still be meant as typed.
_MARGIN_DEGREES = 0.02
_SIGNS = str.maketrans("−–—º˚′’‘´″”“", "---°°''''\"\"\"")


def _pair_pattern(decimal_mark: str, letter_first: bool) -> str:
    number = rf"(?:\d+(?:{decimal_mark}\d*)?|\.\d+)"
    size = (
        rf"([-+]?) ?({number}(?:e[-+]?\d+)?|nan|inf(?:inity)?)"
        rf"(?: ?°(?: ?({number}) ?'(?: ?({number}) ?(?:\"|'')?)?)?)?"
    )
    angle = rf"([nsew]) ?{size}()" if letter_first else rf"(){size} ?([nsew]?)"
    return rf"{angle}(?: ?[,;/] ?| |(?<=[nsew])|(?=[nsew])){angle}"


# Decimal points are tried first, so that `50,6` is a pair.
_PAIRS = [_pair_pattern(mark, first) for mark in (r"\.", ",") for first in (False, True)]


def read_pair(text: str) -> Point | None:
    """The point that the text spells out, unchecked, or None if it is some other text."""
    text = unicodedata.normalize("NFKC", text.translate(_SIGNS)).lower()
    text = " ".join(re.sub(r"\b(?:lat(?:itude)?|lon(?:gitude)?|lng)\b[:=]?", " ", text).split())
    text = text.strip("()[]<>@ ")
    match = next(filter(None, (re.fullmatch(pair, text) for pair in _PAIRS)), None)
    # `20 24`, `20/24` and `N4, E40` are house numbers and roads.
    if not match or not re.search(r"[.°]|\d,\d|\de-\d|nan|inf|^[-+ \d]+[,;][-+ \d]+$", text):
        return None
    first, first_side = _angle(*match.groups()[:6])
    second, second_side = _angle(*match.groups()[6:])
    if first_side and second_side and (first_side in "ns") == (second_side in "ns"):
        raise BadRequest("Coordinates need one of N and S, and one of E and W.")
    if first_side in ("e", "w") or second_side in ("n", "s"):
        return Point(second, first)
    return Point(first, second)


def _angle(
    before: str, sign: str, degrees: str, minutes: str | None, seconds: str | None, after: str
) -> tuple[float, str]:
    """Signed degrees, and the hemisphere's letter if there is one."""
    whole, *parts = (float((part or "0").replace(",", ".")) for part in (degrees, minutes, seconds))
    if max(parts) > 60:
        raise BadRequest("Minutes and seconds in coordinates run from 0 to 60.")
    size, side = whole + parts[0] / 60 + parts[1] / 3600, before or after
    return -size if sign == "-" or side in ("s", "w") else size, side


def check_point(lat: float, lon: float, bounds: Bounds) -> None:
    """Refuse a point that is not on the globe, or whose two numbers look swapped."""
    if not _holds(bounds, lat, lon, _MARGIN_DEGREES) and _holds(bounds, lon, lat, 0):
        swapped = written(lon, lat)
        raise OffMap(
            f"{written(lat, lon)} is off this map. Latitude comes first: did you mean {swapped}?",
            suggestion=swapped,
        )
    if not (-90 <= lat <= 90 and -180 <= lon <= 180):
        raise BadRequest("Latitude runs from -90 to 90, and longitude from -180 to 180.")


def _holds(bounds: Bounds, lat: float, lon: float, margin: float) -> bool:
    return (
        bounds.south - margin <= lat <= bounds.north + margin
        and -180 <= lon <= 180
        and bounds.west - margin <= bounds.unwrapped(lon) <= bounds.east + margin
    )


def written(lat: float, lon: float, decimals: int = 7) -> str:
    """`lat,lon`, without trailing zeros."""
    texts = [f"{angle:.{decimals}f}".rstrip("0") for angle in (lat, lon)]
    return ",".join([text + "0" * text.endswith(".") for text in texts])


def apart_m(first: Point, second: Point) -> float:
    """As `geometry.distances_m`, for one pair of points and without the cost of arrays."""
    east = wrapped(first.lon - second.lon) * math.cos(math.radians(first.lat))
    return math.hypot(east, first.lat - second.lat) * METRES_PER_DEGREE

"""The attributes of osmnx's nodes and edges, as OpenStreetMap tags."""

import ast
import re
from contextlib import suppress

from maps.osm.extract import Tags
from maps.rules import access
from maps.rules.access import ACCESS_KEYS, Access
from maps.rules.ways import read_way
from maps.text import printable

_MAX_LENGTH = 255  # of a key or a value in OpenStreetMap
_MAX_LIST_LENGTH = 10_000
# What osmnx works out for itself, and what Byway takes from the edges' directions.
_NOT_TAGS = {
    "osmid", "id", "x", "y", "lon", "lat", "street_count", "elevation", "geometry", "length",
    "oneway", "reversed", "from", "to", "speed_kph", "travel_time", "bearing", "grade",
    "grade_abs", "merged_edges", "osmid_original", "u_original", "v_original", "cluster",
}  # fmt: skip
_LISTABLE = ("name", "ref", "maxspeed", "surface", "destination", "destination:ref")
_BY_DIRECTION = ("maxspeed", "toll", "destination", "destination:ref", *ACCESS_KEYS)
_MISSING = ("", "nan", "None")
_LIST = re.compile(r"\[\s*(['\"]|nan).*\]", re.DOTALL)


def tags_of(data: dict[str, str]) -> Tags:
    tags = {}
    for key, text in data.items():
        if key not in _NOT_TAGS and (values := _values(text)):
            tags[printable(key)[:_MAX_LENGTH]] = _as_one(key, values)[:_MAX_LENGTH]
    return tags


def two_way(forward: Tags, backward: Tags) -> Tags:
    tags = backward | forward
    for key in _BY_DIRECTION:
        if forward.get(key) != backward.get(key):
            del tags[key]
            for direction, side in (("forward", forward), ("backward", backward)):
                if key in side:
                    tags[f"{key}:{direction}"] = side[key]
    return tags


def _values(text: str) -> list[str]:
    """An edge made of several ways lists their values, as Python prints a list."""
    values = [text]
    if len(text) < _MAX_LIST_LENGTH and _LIST.fullmatch(text):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            listed = ast.literal_eval(re.sub(r"(?<=[\[ ])nan(?=[,\]])", "None", text))
            values = [str(value) for value in listed]
    return sorted({printable(value) for value in values if value not in _MISSING})


def _as_one(key: str, values: list[str]) -> str:
    """A car drives the whole edge, so its worst part decides."""
    if len(values) == 1 or key in _LISTABLE:
        return ";".join(values)
    if key == "highway":
        return min(values, key=_usual_kmh)
    if key in ACCESS_KEYS:
        return max(values, key=lambda value: access.permission({key: value}).access or Access.OPEN)
    return max(values, key=lambda value: (value != "no", value == "roundabout"))


def _usual_kmh(highway: str) -> float:
    rule = read_way({"highway": highway})
    return rule.country_kmh if rule else 0

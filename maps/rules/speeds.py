"""Speed limits, and what a road's surface allows. All in km/h."""

import math
import re

from maps.osm.extract import Tags
from maps.rules import values

_MPH = 1.609344
_UNITS = {"": 1.0, "kmh": 1.0, "kph": 1.0, "mph": _MPH, "knots": 1.852}
_WALKING = 6.0
_UNLIMITED = 140.0
_ZONE = re.compile(r"([a-z]{2}):zone:?(\d{1,3})")
_IMPLIED = {
    "urban": 50, "rural": 90, "trunk": 110, "motorway": 130,
    "living_street": 10, "bicycle_road": 30, "walk": _WALKING,
    "nsl_single": 60 * _MPH, "nsl_dual": 70 * _MPH, "nsl_restricted": 30 * _MPH,
}  # fmt: skip
_IMPLIED_BY_COUNTRY = {
    "de:rural": 100, "at:rural": 100, "de:motorway": _UNLIMITED,
    "fr:rural": 80, "ch:rural": 80, "nl:rural": 80, "dk:rural": 80, "no:rural": 80,
    "ru:urban": 60, "by:urban": 60, "ru:motorway": 110,
    "gb:motorway": 70 * _MPH, "gb:urban": 30 * _MPH, "gb:rural": 60 * _MPH,
}  # fmt: skip

UNPAVED_SURFACES = {
    "compacted": 60, "fine_gravel": 50, "unpaved": 40, "gravel": 40, "pebblestone": 30,
    "dirt": 30, "earth": 30, "ground": 30, "grass": 20, "sand": 20, "mud": 10,
}  # fmt: skip
_SLOW_SURFACES = UNPAVED_SURFACES | {
    "paving_stones": 40, "sett": 35, "cobblestone": 30, "unhewn_cobblestone": 20,
}  # fmt: skip
_SMOOTHNESS = {"bad": 40, "very_bad": 20, "horrible": 10, "very_horrible": 5}


def limit_kmh(tags: Tags, direction: str) -> float | None:
    is_highway = tags.get("highway") in ("motorway", "trunk")
    for key in (f"maxspeed:{direction}", "maxspeed", "maxspeed:type", "source:maxspeed"):
        if key in tags:
            limits = (_read(value, is_highway) for value in values.listed(tags[key].lower()))
            if lowest := min(filter(None, limits), default=None):
                return lowest
    return None


def _read(value: str, is_highway: bool) -> float | None:
    if value == "none":
        return _UNLIMITED if is_highway else None
    if value == "walk":
        return _WALKING
    if zone := _ZONE.fullmatch(value):
        return int(zone[2]) * (_MPH if zone[1] in ("gb", "uk", "us") else 1)
    if ":" in value:
        return _IMPLIED_BY_COUNTRY.get(value) or _IMPLIED.get(value.partition(":")[2])
    limit = values.measure(value.replace("km/h", ""), _UNITS)
    return limit if limit and 1 <= limit <= 200 else None


def surface_of(tags: Tags) -> str:
    """The slowest surface listed, without any detail after a colon."""
    surfaces = [value.partition(":")[0] for value in values.listed(tags.get("surface", ""))]
    return min(surfaces, key=lambda name: _SLOW_SURFACES.get(name, math.inf), default="")


def surface_kmh(tags: Tags) -> float:
    return min(
        _SLOW_SURFACES.get(surface_of(tags), math.inf),
        _SMOOTHNESS.get(tags.get("smoothness", ""), math.inf),
    )

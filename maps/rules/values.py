"""Sizes, weights and durations as mappers write them. Each gives None for anything else."""

import re

NUMBER = r"(\d{1,6}(?:[.,]\d{1,6})?)"
_FEET_AND_INCHES = re.compile(rf"{NUMBER}\s*(?:'|′|ft|feet)\s*(?:{NUMBER}\s*(?:\"|″|''|in)?)?")
_MEASURE = re.compile(rf"{NUMBER}\s*([a-z]*)")
_METRES = {"": 1.0, "m": 1.0, "cm": 0.01, "meters": 1.0, "metres": 1.0}
_TONNES = {"": 1.0, "t": 1.0, "kg": 0.001, "st": 0.907, "lbs": 0.000454, "lb": 0.000454}
_CLOCK = re.compile(r"(\d{1,4}):(\d\d?)(?::(\d\d?))?")
_ISO_DURATION = re.compile(rf"P(?:{NUMBER}D)?(?:T(?:{NUMBER}H)?(?:{NUMBER}M)?(?:{NUMBER}S)?)?")

# The car that roads must fit.
CAR = {"height": 2.0, "width": 1.9, "length": 4.8, "weight": 2.0}


def number(text: str | None) -> float:
    return float(text.replace(",", ".")) if text else 0.0


def measure(text: str, units: dict[str, float]) -> float | None:
    match = _MEASURE.fullmatch(text.strip().lower())
    return number(match[1]) * units[match[2]] if match and match[2] in units else None


def metres(text: str) -> float | None:
    if match := _FEET_AND_INCHES.fullmatch(text.strip()):
        return number(match[1]) * 0.3048 + number(match[2]) * 0.0254
    return measure(text, _METRES)


def tonnes(text: str) -> float | None:
    return measure(text, _TONNES)


def size(dimension: str, text: str) -> float | None:
    """A value for one of the keys of CAR, in its unit."""
    return tonnes(text) if dimension == "weight" else metres(text)


def minutes(text: str) -> float | None:
    if match := _CLOCK.fullmatch(text):
        return number(match[1]) * 60 + number(match[2]) + number(match[3]) / 60
    if match := _ISO_DURATION.fullmatch(text):
        days, hours, whole_minutes, seconds = map(number, match.groups())
        return days * 1440 + hours * 60 + whole_minutes + seconds / 60
    return measure(text, {"": 1.0, "min": 1.0, "mins": 1.0, "minutes": 1.0, "h": 60.0})


def listed(text: str) -> list[str]:
    return [value for part in text.split(";") if (value := part.strip())]

"""Pins and bounds on a weight, as people type them."""

import re

from engine.features import Feature
from maps.errors import BadRequest
from tui.wording.units import KM_PER_MILE

type Range = tuple[float, float | None]  # in minutes, each or for a kilometre

_AMOUNT = re.compile(r"(.*?)\s*(s|min)?(?:/(km|mi))?")


def parse_range(feature: Feature, text: str) -> Range | None:
    """`25s`, `0.5`, `90s/mi`, `10..30s`, `1..` or `..2`; None for `auto`."""
    least, dots, most = (part.strip() for part in text.lower().partition(".."))
    if not dots:
        return None if least == "auto" else (parse_minutes(feature, least),) * 2
    # In 10..30s, the unit is that of both.
    unit = most.lstrip("0123456789. ") if least[-1:].isdigit() else ""
    high = parse_minutes(feature, most) if most else None
    return parse_minutes(feature, (least or "0") + unit), high


def parse_minutes(feature: Feature, text: str) -> float:
    match = _AMOUNT.fullmatch(text.strip().lower())
    try:
        if not match or (match[3] and not feature.key.endswith("_km")):
            raise ValueError(text)
        amount = float(match[1])
    except ValueError:
        raise BadRequest(
            f"Give {feature.key} in minutes or seconds, like 0.5 or 30s, not {text!r}."
        ) from None
    return amount / (60 if match[2] == "s" else 1) / (KM_PER_MILE if match[3] == "mi" else 1)

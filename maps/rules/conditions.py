"""`:conditional` tags, such as `no @ (Mo-Fr 07:00-09:00); destination @ (weight>7.5)`."""

import operator
import re
from collections.abc import Iterator
from functools import cache

from maps.rules import values

_CLAUSE = re.compile(r"([^@()]+?)\s*@\s*(?:\((.*?)\)\s*(?:;|$)|([^@]*?)\s*(?:;(?=[^;]*@)|$))")
_AND = re.compile(r"\s+and\s+", re.IGNORECASE)
_COMPARISON = re.compile(r"(?:max)?(height|width|length|weight|axleload)\w*\s*([<>]=?)(.*)")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_OTHER_VEHICLES = re.compile(r"(?:hazmat|hgv|trailer|caravan|bus|psv|goods)(?::\w+)?")
# Generous, since a season's dates are not mapped: north of the equator, then south.
_SEASONS = {"winter": ("Nov-Apr", "May-Oct"), "summer": ("May-Sep", "Nov-Mar")}
_SCHOOL_HOLIDAYS = re.compile(r"\bSH\b(?!\s+(?:off|closed))")


def clauses(text: str) -> Iterator[tuple[str, str]]:
    """Each value that can apply to a car, with what is left of its condition; "" is always."""
    found = _CLAUSE.findall(text) or [(text.partition("@")[0], "", "")] * bool(text)
    for value, bracketed, bare in found:
        parts = [part.strip("() ") for part in _AND.split(bracketed or bare)]
        verdicts = [_holds_for_a_car(part) for part in parts]
        if False not in verdicts:
            open_parts = (part for part, known in zip(parts, verdicts, strict=True) if not known)
            yield value.strip("; "), " AND ".join(open_parts)


def _holds_for_a_car(condition: str) -> bool | None:
    """None if the condition is not about the vehicle."""
    if _OTHER_VEHICLES.fullmatch(condition):
        return False
    match = _COMPARISON.fullmatch(condition)
    if not match:
        return None
    dimension = "weight" if match[1] == "axleload" else match[1]
    limit = values.size(dimension, match[3])
    return None if limit is None else bool(_COMPARE[match[2]](values.CAR[dimension], limit))


def as_opening_hours(condition: str, southern: bool = False) -> str:
    for season, months in _SEASONS.items():
        condition = re.sub(rf"(?i)\b{season}\b", months[southern], condition)
    return condition


@cache
def is_timed(condition: str) -> bool:
    """Whether a calendar and a clock can tell when the condition holds."""
    import opening_hours  # slow to load, and most maps need it only at import

    if not condition or _SCHOOL_HOLIDAYS.search(condition):
        return False
    return bool(opening_hours.validate(as_opening_hours(condition)))

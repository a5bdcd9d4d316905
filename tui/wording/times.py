"""Durations and times of departure."""

import re
from datetime import datetime, timedelta

from maps.errors import BadRequest

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SPOKEN = re.compile(
    r"(?:(?P<day>[a-z]{3,9}|\d{4}-\d\d-\d\d)[\s,t]+)?(?:at\s+)?"
    r"(?P<hour>\d\d?)(?::(?P<minute>\d\d))?\s*(?P<half>[ap]m)?"
)


def clock(minutes: float) -> str:
    """A duration for a table: 12:40, or 1:05:30."""
    whole_minutes, seconds = divmod(round(minutes * 60), 60)
    hours, rest = divmod(whole_minutes, 60)
    return f"{hours}:{rest:02}:{seconds:02}" if hours else f"{rest}:{seconds:02}"


def duration(minutes: float) -> str:
    """A duration for a sentence: 0.3 s, 50 s, 2.5 min, 13 min, 1 h 5 min."""
    seconds = minutes * 60
    if seconds < 3:
        return f"{round(seconds, 1):g} s"
    if round(seconds) < 100:
        return f"{seconds:.0f} s"
    if minutes < 10:
        return f"{round(minutes, 1):g} min"
    hours, rest = divmod(round(minutes), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (rest, "min")) if count)


def parse_departure(text: str, now: datetime) -> datetime:
    """A time on the map's clock: 2027-01-04T08:00, `tomorrow 8am`, or the next `sat 10:00`."""
    text = text.strip()
    if text.lower() == "now":
        return now
    try:
        spoken = _SPOKEN.fullmatch(text.lower())
        moment = _next(spoken, now) if spoken else datetime.fromisoformat(text)
    except ValueError:
        raise BadRequest(
            f"{text[:40]!r} is not a time of departure. "
            "Write it like 2027-01-04T08:00, 8:00, tomorrow 8:00 or sat 10:00."
        ) from None
    if moment.tzinfo is not None:
        raise BadRequest("The time of departure is the map's local time: leave out the time zone.")
    return moment


def _next(spoken: re.Match[str], now: datetime) -> datetime:
    hour, day = int(spoken["hour"]), spoken["day"] or ""
    if spoken["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour = hour % 12 + (12 if spoken["half"] == "pm" else 0)
    now = now.replace(second=0, microsecond=0)
    today = now.replace(hour=hour, minute=int(spoken["minute"] or 0))
    if day in ("today", "tomorrow"):
        return today + timedelta(days=day == "tomorrow")
    if day[:1].isdigit():
        return datetime.combine(datetime.fromisoformat(day), today.time())
    for moment in (today + timedelta(days=days) for days in range(8)):
        if moment >= now and _WEEKDAYS[moment.weekday()].startswith(day):
            return moment
    raise ValueError(day)

"""A point that a trip can start at, end at or pass through."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    label: str  # typed back, it finds this place again
    lat: float
    lon: float  # within ±180
    kind: str = "point"
    town: str = ""
    street: str = ""  # the road that it is, or belongs to; snapping prefers it

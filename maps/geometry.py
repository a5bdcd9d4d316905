"""Distances and headings on the globe. Points are [lon, lat] in degrees."""

from typing import NamedTuple

import numpy as np

from maps.arrays import Floats

METRES_PER_DEGREE = 111_195.08
# Stored coordinates are whole numbers, at OpenStreetMap's own precision.
UNITS_PER_DEGREE = 10_000_000


class Bounds(NamedTuple):
    """A box in degrees. On a map across 180°, one side lies past ±180, so west < east."""

    west: float
    south: float
    east: float
    north: float

    def unwrapped(self, lon: float) -> float:
        """The longitude, moved by whole circles to lie as near this box as it can."""
        return lon + 360 * round(((self.west + self.east) / 2 - lon) / 360)


def wrapped(lon: float) -> float:
    """The longitude within ±180, as people and files expect it."""
    return lon - 360 * round(lon / 360)


def offsets_m(origins: Floats, points: Floats) -> tuple[Floats, Floats]:
    """Metres east and north from each origin to its point; for steps of up to some 100 km."""
    squeeze = np.cos(np.radians((origins[..., 1] + points[..., 1]) / 2))
    east = (points[..., 0] - origins[..., 0]) * squeeze * METRES_PER_DEGREE
    return east, (points[..., 1] - origins[..., 1]) * METRES_PER_DEGREE


def distances_m(origins: Floats, points: Floats) -> Floats:
    distances: Floats = np.hypot(*offsets_m(origins, points))
    return distances


def headings(origins: Floats, points: Floats) -> Floats:
    """Degrees clockwise from north."""
    return np.degrees(np.arctan2(*offsets_m(origins, points)))


def heading_change(before: Floats, after: Floats) -> Floats:
    """Degrees turned, from -180 to 180; right is positive."""
    return (after - before + 180) % 360 - 180


def great_circle_m(origins: Floats, points: Floats) -> Floats:
    """Distances of any length."""
    start, end = np.radians(origins), np.radians(points)
    half = np.sin((end - start) / 2) ** 2
    chord = half[..., 1] + np.cos(start[..., 1]) * np.cos(end[..., 1]) * half[..., 0]
    degrees: Floats = np.degrees(2 * np.arcsin(np.sqrt(chord.clip(max=1))))
    return degrees * METRES_PER_DEGREE

"""The Mercator plane that maps are drawn on. It keeps shapes true; x runs east and y south."""

import math

import numpy as np

from maps.arrays import Floats
from maps.geometry import METRES_PER_DEGREE

# A unit is 3.4 m at the equator. Coordinates are positive for longitudes within ±360.
_UNITS_PER_DEGREE = 1 << 15
_UNITS_PER_RADIAN = math.degrees(_UNITS_PER_DEGREE)
_MAX_LATITUDE = 85.0
CIRCLE = 360 * _UNITS_PER_DEGREE


def project(points: Floats) -> Floats:
    """[lon, lat] to [x, y]."""
    plane = np.empty(points.shape)
    plane[..., 0] = points[..., 0] * _UNITS_PER_DEGREE + CIRCLE
    latitude = np.radians(points[..., 1].clip(-_MAX_LATITUDE, _MAX_LATITUDE))
    plane[..., 1] = CIRCLE / 2 - np.arcsinh(np.tan(latitude)) * _UNITS_PER_RADIAN
    return plane


def lon_lat(x: float, y: float) -> tuple[float, float]:
    latitude = math.atan(math.sinh((CIRCLE / 2 - y) / _UNITS_PER_RADIAN))
    return (x - CIRCLE) / _UNITS_PER_DEGREE, math.degrees(latitude)


def metres_per_unit(y: float) -> float:
    return METRES_PER_DEGREE / _UNITS_PER_DEGREE / math.cosh((CIRCLE / 2 - y) / _UNITS_PER_RADIAN)

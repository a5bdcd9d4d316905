"""Measuring along segments: the nearest point on one, and the line through several."""

import math

import numpy as np

from maps.arrays import Floats, Ints
from maps.geometry import METRES_PER_DEGREE, UNITS_PER_DEGREE
from maps.graph import Grid
from maps.grid import CELL_DEGREES, ROW_STRIDE, SLACK_DEGREES
from maps.jit import inner, kernel

_METRES_PER_UNIT = METRES_PER_DEGREE / UNITS_PER_DEGREE


@kernel
def find_near(
    grid: Grid,
    points: Ints,
    point_start: Ints,
    lon: float,
    lat: float,
    radius_m: float,
    found: Floats,
) -> int:
    """Fill `found` with [gap in metres, segment, share of the way along it, lon, lat].

    Returns how many segments lie within the radius, which may be more than `found` holds.
    A segment is listed once for each cell that it is in.
    """
    squeeze = max(math.cos(math.radians(lat)), 0.01)
    reach = radius_m / METRES_PER_DEGREE
    west = math.floor((lon - reach / squeeze - SLACK_DEGREES) / CELL_DEGREES)
    east = math.floor((lon + reach / squeeze + SLACK_DEGREES) / CELL_DEGREES)
    south = math.floor((lat - reach - SLACK_DEGREES) / CELL_DEGREES)
    north = math.floor((lat + reach + SLACK_DEGREES) / CELL_DEGREES)
    x, y = lon * UNITS_PER_DEGREE, lat * UNITS_PER_DEGREE
    count = 0
    for row in range(south, north + 1):
        first_cell = _first_at_least(grid.cell_key, row * ROW_STRIDE + west)
        last_cell = _first_at_least(grid.cell_key, row * ROW_STRIDE + east + 1)
        for entry in range(grid.cell_start[first_cell], grid.cell_start[last_cell]):
            segment = grid.cell_segments[entry]
            first, last = point_start[segment], point_start[segment + 1] - 1
            gap, piece, part = _nearest_piece(points, first, last, x, y, squeeze)
            if gap > radius_m:
                continue
            if count < len(found):
                along = _length(points, first, piece) + part * _length(points, piece, piece + 1)
                whole = _length(points, first, last)
                found[count, 0] = gap
                found[count, 1] = segment
                found[count, 2] = min(along / whole, 1.0) if whole > 0 else 0.0
                found[count, 3] = _between(points, piece, part, 0)
                found[count, 4] = _between(points, piece, part, 1)
            count += 1
    return count


@kernel
def draw_line(
    points: Ints, point_start: Ints, sides: Ints, spans: Floats, line: Floats, corners: Ints
) -> int:
    """Fill `line` with the points along the sides, each from and to the shares in `spans`.

    `corners` gets the position in the line at which each side starts. Returns the line's length.
    """
    count = 0
    for position in range(len(sides)):
        segment, is_backward = sides[position] >> 1, sides[position] & 1
        first, last = point_start[segment], point_start[segment + 1] - 1
        is_whole = spans[position, 0] == 0 and spans[position, 1] == 1
        whole = 0.0 if is_whole else _length(points, first, last)
        start, end = spans[position, 0] * whole, spans[position, 1] * whole
        corners[position] = max(count - 1, 0)
        driven = 0.0
        for step in range(last - first):
            piece = last - 1 - step if is_backward else first + step
            enter, leave = 0.0, 1.0
            if whole > 0:
                length = _length(points, piece, piece + 1)
                enter, leave = (start - driven) / length, (end - driven) / length
                driven += length
            # Rounding may put the start a hair beyond the last piece.
            if not ((enter <= 1 or step == last - first - 1) and leave >= 0):
                continue
            for part in (min(max(enter, 0.0), 1.0), min(leave, 1.0)):
                for axis in range(2):
                    line[count, axis] = _between(points, piece, abs(is_backward - part), axis)
                count += count == 0 or _is_new_point(line, count)
    return count


@inner
def _is_new_point(line: Floats, at: int) -> bool:
    return bool(abs(line[at, 0] - line[at - 1, 0]) + abs(line[at, 1] - line[at - 1, 1]) > 1e-9)


@inner
def _first_at_least(values: Ints, wanted: int) -> int:
    low, high = 0, len(values)
    while low < high:
        middle = (low + high) // 2
        if values[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


@inner
def _nearest_piece(
    points: Ints, first: int, last: int, x: float, y: float, squeeze: float
) -> tuple[float, int, float]:
    """The gap in metres, the piece's first point, and how far along the piece."""
    least, nearest, nearest_part = np.inf, first, 0.0
    for piece in range(first, last):
        east, north = (points[piece, 0] - x) * squeeze, points[piece, 1] - y
        run = (points[piece + 1, 0] - x) * squeeze - east
        rise = points[piece + 1, 1] - y - north
        part = min(max(-(east * run + north * rise) / (run * run + rise * rise + 1e-30), 0.0), 1.0)
        squared = (east + part * run) ** 2 + (north + part * rise) ** 2
        if squared < least:
            least, nearest, nearest_part = squared, piece, part
    return math.sqrt(least) * _METRES_PER_UNIT, nearest, nearest_part


@inner
def _length(points: Ints, first: int, last: int) -> float:
    """In units of latitude."""
    length = 0.0
    for piece in range(first, last):
        squeeze = math.cos(math.radians(_between(points, piece, 0.5, 1)))
        run = (points[piece + 1, 0] - points[piece, 0]) * squeeze
        length += math.sqrt(run * run + (points[piece + 1, 1] - points[piece, 1]) ** 2)
    return length


@inner
def _between(points: Ints, piece: int, part: float, axis: int) -> float:
    """One coordinate, in degrees."""
    start, end = points[piece, axis], points[piece + 1, axis]
    degrees: float = (start + part * (end - start)) / UNITS_PER_DEGREE
    return degrees

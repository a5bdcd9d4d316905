"""A drive in a few of its fixes: enough to know it again however it is cut, thinned or rounded."""

from functools import cached_property

import numpy as np

from engine.tracks.track import Track, nearest_on
from maps.geometry import distances_m, great_circle_m

_TOLERANCE_M = 30.0
_SAMPLES = 40

_LEAST_OVERLAP_S = 20.0
_SAME_PLACE_M = 200.0  # a track thinned by its shape no longer shows where the car waited
_SAME_CAR_M = 40.0

_ZONE_STEP_S = 15 * 60
_WIDEST_ZONE_S = 14 * 3600
_SAME_FIX_M = 1.5  # coordinates may be rounded to five decimals

_SAME_ROAD_M = 70.0
_SHARE_ON_SAME_ROAD = 0.9
_BOX_MARGIN_DEGREES = 0.005


class Outline:
    def __init__(self, track: Track) -> None:
        self.track = track
        self._is_timed = track.is_timed
        self._start, self._end = track.seconds[[0, -1]].tolist()

    @classmethod
    def of(cls, track: Track) -> Outline:
        """Douglas and Peucker's thinning, of positions at given times where there are times."""
        clock = track.seconds if track.is_timed else track.along_m
        kept, unsure = {0, len(track) - 1}, [(0, len(track) - 1)]
        while unsure:
            first, last = unsure.pop()
            ends, part = np.array([first, last]), slice(first, last + 1)
            errors = distances_m(track.points[part], track[ends].at(clock[part], clock[ends]))
            worst = first + int(errors.argmax())
            if errors.max() > _TOLERANCE_M and worst not in kept:
                kept.add(worst)
                unsure += [(first, worst), (worst, last)]
        return cls(track[np.array(sorted(kept))])

    def repeats(self, other: Outline) -> bool:
        """Whether the two record the same driving, in whole or in part.

        Without times, nothing tells a copy from another day's drive, so the same roads are enough.
        """
        if self._is_timed and other._is_timed:
            return self._is_alongside(other) or self._is_in_another_zone(other)
        return self._lies_along(other) or other._lies_along(self)

    def _is_alongside(self, other: Outline) -> bool:
        start, end = max(self._start, other._start), min(self._end, other._end)
        if end - start < _LEAST_OVERLAP_S:
            return False
        moments = np.linspace(start, end, _SAMPLES)
        apart = great_circle_m(self.track.at(moments), other.track.at(moments))
        if np.median(apart) > _SAME_PLACE_M:
            return False
        return self._has_fixes_of(other, start, end) or other._has_fixes_of(self, start, end)

    def _has_fixes_of(self, other: Outline, start: float, end: float) -> bool:
        """Unlike the car behind, in a fleet's file."""
        fixes = other.track[(start <= other.track.seconds) & (other.track.seconds <= end)]
        apart = great_circle_m(fixes.points, self.track.at(fixes.seconds))
        return len(apart) > 0 and bool(np.median(apart) <= _SAME_CAR_M)

    def _is_in_another_zone(self, other: Outline) -> bool:
        """Some programs write local time as if it were UTC."""
        shift = round((self._start - other._start) / _ZONE_STEP_S) * _ZONE_STEP_S
        if not 0 < abs(shift) <= _WIDEST_ZONE_S:
            return False
        _, mine, theirs = np.intersect1d(
            self.track.seconds // 1 - shift, other.track.seconds // 1, return_indices=True
        )
        apart = great_circle_m(self.track.points[mine], other.track.points[theirs])
        return bool((apart <= _SAME_FIX_M).sum() >= max(len(self.track) / 3, 2))

    def _lies_along(self, other: Outline) -> bool:
        if any(a < b - _BOX_MARGIN_DEGREES for a, b in zip(self._box, other._box, strict=True)):
            return False
        along = self.track.along_m
        samples = self.track.at(np.linspace(0, along[-1], _SAMPLES), along)
        gaps, pieces = nearest_on(other.track.points, samples)
        is_same_way = np.median(np.diff(pieces)) > 0
        return bool(is_same_way and (gaps <= _SAME_ROAD_M).mean() >= _SHARE_ON_SAME_ROAD)

    @cached_property
    def _box(self) -> list[float]:
        """West, south, and the negatives of east and north: all are greater for a box within."""
        points = self.track.points
        return [*points.min(axis=0).tolist(), *(-points.max(axis=0)).tolist()]

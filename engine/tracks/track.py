"""A recorded track: a line of fixes, each a position and perhaps a time."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from maps.arrays import Bools, Floats, Ints
from maps.geometry import great_circle_m, offsets_m


@dataclass(frozen=True, eq=False)
class Track:
    points: Floats  # [lon, lat]
    seconds: Floats  # since 1970, UTC; ascending, or else all NaN
    activity: str = ""  # as the recorder named it, such as "cycling"

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, which: slice | Ints | Bools) -> Self:
        return replace(self, points=self.points[which], seconds=self.seconds[which])

    @property
    def is_timed(self) -> bool:
        return not np.isnan(self.seconds[0])

    @property
    def steps_m(self) -> Floats:
        """From each fix to the next."""
        return great_circle_m(self.points[:-1], self.points[1:])

    def at(self, seconds: Floats) -> Floats:
        return np.column_stack([np.interp(seconds, self.seconds, axis) for axis in self.points.T])

    def sample(self, count: int) -> Self:
        """At most `count` fixes, evenly spread by distance, with the first and the last."""
        along = np.append(0, self.steps_m.cumsum())
        inner = along.searchsorted(np.linspace(0, along[-1], count)[:-1])
        return self[np.unique(np.append(inner, len(self) - 1))]


def gaps_m(points: Floats, line: Floats) -> Floats:
    """From each point to the nearest part of the line."""
    gaps = []
    for point in points:
        beside_line = point - (360 * round((point[0] - line[0, 0]) / 360), 0)
        east, north = offsets_m(beside_line, line)
        run, rise = np.diff(east), np.diff(north)
        part = -(east[:-1] * run + north[:-1] * rise) / (run * run + rise * rise + 1e-9)
        part = part.clip(0, 1)
        gaps.append(np.hypot(east[:-1] + part * run, north[:-1] + part * rise).min())
    return np.array(gaps)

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

    @property
    def along_m(self) -> Floats:
        """From the first fix to each."""
        return np.append(0, self.steps_m.cumsum())

    def at(self, moments: Floats, clock: Floats | None = None) -> Floats:
        """Where it was at these moments: in seconds, or by any clock with a reading at each fix."""
        clock = self.seconds if clock is None else clock
        return np.column_stack([np.interp(moments, clock, axis) for axis in self.points.T])


def nearest_on(line: Floats, points: Floats) -> tuple[Floats, Floats]:
    """For each point, the metres to the line, and how many of the line's pieces come before."""
    found = []
    for point in points:
        beside_line = point - (360 * round((point[0] - line[0, 0]) / 360), 0)
        east, north = offsets_m(beside_line, line)
        run, rise = np.diff(east), np.diff(north)
        part = -(east[:-1] * run + north[:-1] * rise) / (run * run + rise * rise + 1e-9)
        part = part.clip(0, 1)
        gaps = np.hypot(east[:-1] + part * run, north[:-1] + part * rise)
        piece = gaps.argmin()
        found.append((gaps[piece], piece + part[piece]))
    gaps_m, pieces = np.transpose(found)
    return gaps_m, pieces

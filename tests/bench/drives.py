"""Recorded drives, and whether a route follows one."""

from datetime import datetime
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from maps.geometry import offsets_m

NEAR_M = 40
SHARE_NEAR = 0.9


class Drive(NamedTuple):
    points: np.ndarray  # [lon, lat]
    seconds: np.ndarray  # when each was reached
    is_held_out: bool  # every other drive; the times were never fitted on these

    @property
    def ends(self):
        return self.points[[0, -1]].tolist()

    @property
    def minutes(self):
        return (self.seconds[-1] - self.seconds[0]) / 60

    def halves(self):
        middle = len(self.points) // 2
        return [
            self._replace(points=self.points[part], seconds=self.seconds[part])
            for part in (slice(middle + 1), slice(middle, None))
        ]

    def follows(self, line):
        return (gaps_m(self.points, line) <= NEAR_M).mean() >= SHARE_NEAR


def read_drives(gpx):
    drives = []
    for number, track in enumerate(ElementTree.parse(gpx).findall("{*}trk")):
        fixes = track.findall(".//{*}trkpt")
        points = np.array([[float(fix.get("lon")), float(fix.get("lat"))] for fix in fixes])
        seconds = [datetime.fromisoformat(fix.findtext("{*}time")).timestamp() for fix in fixes]
        drives.append(Drive(points, np.array(seconds), is_held_out=number % 2 == 1))
    return drives


def gaps_m(points, line):
    """From each point to the line."""
    spots, corners = (np.dot([1, 1j], offsets_m(line[:1], array)) for array in (points, line))
    pieces, to_spots = np.diff(corners), spots[:, None] - corners[:-1]
    along = (to_spots * pieces.conj()).real / np.maximum(abs(pieces) ** 2, 1e-9)
    return abs(to_spots - along.clip(0, 1) * pieces).min(axis=1)

"""The drives that have been counted for a driver."""

import math

import numpy as np

from engine.tracks.outline import Outline
from engine.tracks.skips import Skip, Skipped
from engine.tracks.track import Track
from profiles.driver import Driver
from profiles.records import Fix


class Logbook:
    """It is read from the driver's history, so undo, reset and import need not know of it."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._outlines: dict[int, Outline] = {}  # by the number of the choice
        self._last_id = 0

    def check_is_new(self, outline: Outline) -> None:
        """Raises Skipped."""
        self._catch_up()
        for number, counted in self._outlines.items():
            if outline.repeats(counted):
                is_sure = outline.track.is_timed and counted.track.is_timed
                raise Skipped(
                    Skip.ALREADY_COUNTED,
                    f"it is already counted, as #{number}"
                    if is_sure
                    else f"it takes the roads of #{number}, and no times tell the two apart",
                )

    def _catch_up(self) -> None:
        entries = self._driver.store.entries_after(self._driver.name, self._last_id)
        self._last_id = max(entries, default=self._last_id)
        for entry in entries.values():
            if len(entry.decision.outline) > 1:
                fixes = np.array(entry.decision.outline, float)
                self._outlines[entry.number] = Outline(Track(fixes[:, :2], fixes[:, 2]))


def as_stored(outline: Outline) -> tuple[Fix, ...]:
    track = outline.track
    return tuple(
        (lon, lat, None if math.isnan(seconds) else seconds)
        for (lon, lat), seconds in zip(track.points.tolist(), track.seconds.tolist(), strict=True)
    )

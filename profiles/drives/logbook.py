"""The drives that have been counted for a driver."""

import math
from datetime import timedelta

import numpy as np

from engine.features import CLASSES
from engine.tracks.outline import Outline
from engine.tracks.skips import Skip, Skipped
from engine.tracks.track import Track
from profiles.driver import Driver
from profiles.records import Decision, Fix
from profiles.whereabouts import span_km

# A drive is the trip that was selected if it is this near it in time, ends and roads.
_SAME_DEPARTURE = timedelta(minutes=30)
_SAME_END_KM = 0.5
_SAME_SHARE = 0.9


class Logbook:
    """It is read from the driver's history, so undo, reset and import need not know of it."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._outlines: dict[int, Outline] = {}  # by the number of the choice
        self._selected: dict[int, Decision] = {}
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

    def check_was_not_selected(self, driven: Decision) -> None:
        """Selecting a route and then driving it is one choice. Raises Skipped."""
        for number, selected in self._selected.items():
            if _is_same_trip(selected, driven):
                raise Skipped(Skip.ALREADY_COUNTED, f"it is the route selected as #{number}")

    def _catch_up(self) -> None:
        entries = self._driver.store.entries_after(self._driver.name, self._last_id)
        self._last_id = max(entries, default=self._last_id)
        for entry in entries.values():
            if len(entry.decision.outline) > 1:
                fixes = np.array(entry.decision.outline, float)
                self._outlines[entry.number] = Outline(Track(fixes[:, :2], fixes[:, 2]))
            elif entry.decision.source is None:
                self._selected[entry.number] = entry.decision


def _is_same_trip(one: Decision, other: Decision) -> bool:
    if abs(one.depart - other.depart) > _SAME_DEPARTURE:
        return False
    if any(span_km([one.places[end], other.places[end]]) > _SAME_END_KM for end in (0, -1)):
        return False
    # A selected route's roads are not stored, so its length on each class stands for them.
    km = np.array([each.routes[each.taken] for each in (one, other)])[:, list(CLASSES)]
    return bool(km.min(axis=0).sum() >= _SAME_SHARE * km.sum(axis=1).max())


def as_stored(outline: Outline) -> tuple[Fix, ...]:
    track = outline.track
    return tuple(
        (lon, lat, None if math.isnan(seconds) else seconds)
        for (lon, lat), seconds in zip(track.points.tolist(), track.seconds.tolist(), strict=True)
    )

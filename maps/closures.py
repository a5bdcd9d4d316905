"""Which timed closures can be in force during a trip."""

from datetime import date, datetime, time, timedelta
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

import numpy as np

from maps.arrays import Bools
from maps.geometry import wrapped
from maps.graph import ENDS_ONLY, FIRST_CLOSURE
from maps.manifest import MapInfo
from maps.rules.conditions import as_opening_hours

if TYPE_CHECKING:
    from opening_hours import OpeningHours

_MINUTE = timedelta(minutes=1)
_DAY = timedelta(days=1)
_MINUTES_A_DAY = _DAY // _MINUTE


class Closures:
    def __init__(self, info: MapInfo) -> None:
        self._info = info
        self._on_day = lru_cache(maxsize=8)(self._work_out_day)

    def ends_only(self, depart: datetime, minutes: float) -> Bools:
        """For each value of `edge_access`, whether it is ends only at any time in the trip."""
        restricted = np.zeros(FIRST_CLOSURE + len(self._info.closures), bool)
        restricted[ENDS_ONLY] = True
        if self._info.closures:
            first = depart.hour * 60 + depart.minute
            last = first + int(minutes) + 1
            for day in range(last // _MINUTES_A_DAY + 1):
                midnight = day * _MINUTES_A_DAY
                in_force = self._on_day(depart.date() + day * _DAY)
                window = in_force[max(first - midnight, 0) : last - midnight]
                restricted[FIRST_CLOSURE:] |= window.any(axis=0)
        return restricted

    def _work_out_day(self, day: date) -> Bools:
        """By minute of the day and closure."""
        in_force = np.zeros((_MINUTES_A_DAY, len(self._info.closures)), bool)
        midnight = datetime.combine(day, time())
        for closure, calendar in self._calendars:
            for *times, state, _ in calendar.intervals(midnight, midnight + _DAY):
                # To the library these are opening hours: "open" is when the closure holds.
                if str(state) != "closed":
                    start, end = (
                        (moment.replace(tzinfo=None) - midnight) // _MINUTE if moment else None
                        for moment in times
                    )
                    in_force[start:end, closure] = True
        return in_force

    @cached_property
    def _calendars(self) -> list[tuple[int, "OpeningHours"]]:
        from opening_hours import OpeningHours  # most maps have no need of it

        west, south, east, north = self._info.bounds
        middle = ((south + north) / 2, wrapped((west + east) / 2))
        zone = ZoneInfo(self._info.time_zone)
        return [
            (closure, OpeningHours(as_opening_hours(when, middle[0] < 0), zone, coords=middle))
            for closure, times in enumerate(self._info.closures)
            for when in times
        ]

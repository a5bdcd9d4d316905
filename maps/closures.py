"""Which timed closures can be in force during a trip."""

from datetime import date, datetime, time, timedelta
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from maps.geometry import wrapped
from maps.graph import ENDS_ONLY, FIRST_CLOSURE
from maps.manifest import MapInfo
from maps.rules.conditions import as_opening_hours

if TYPE_CHECKING:
    from opening_hours import OpeningHours

_MINUTE = timedelta(minutes=1)
_DAY = timedelta(days=1)
_MINUTES_A_DAY = _DAY // _MINUTE
_ALWAYS = tuple(access == ENDS_ONLY for access in range(FIRST_CLOSURE))


class Closures:
    def __init__(self, info: MapInfo) -> None:
        self._info = info
        self._on_day = lru_cache(maxsize=8)(self._work_out_day)

    def ends_only(self, depart: datetime, minutes: float) -> tuple[bool, ...]:
        """For each value of `edge_access`, whether it is ends only at any time in the trip."""
        in_force = [False] * len(self._info.closures)
        first = depart.hour * 60 + depart.minute
        trip = (1 << int(minutes) + 1) - 1 << first  # a bit for each minute since midnight
        day = depart.date()
        while trip and in_force:
            for closure, times in enumerate(self._on_day(day)):
                in_force[closure] |= bool(times & trip)
            trip, day = trip >> _MINUTES_A_DAY, day + _DAY
        return (*_ALWAYS, *in_force)

    def _work_out_day(self, day: date) -> list[int]:
        """For each closure, a bit for each minute in which it is in force."""
        in_force = [0] * len(self._info.closures)
        midnight = datetime.combine(day, time())
        for closure, calendar in self._calendars:
            for *times, state, _ in calendar.intervals(midnight, midnight + _DAY):
                # To the library these are opening hours: "open" is when the closure holds.
                if str(state) != "closed":
                    start, end = (
                        (moment.replace(tzinfo=None) - midnight) // _MINUTE if moment else default
                        for moment, default in zip(times, (0, _MINUTES_A_DAY), strict=True)
                    )
                    in_force[closure] |= (1 << max(end - start, 0)) - 1 << start
        return in_force

    @cached_property
    def _calendars(self) -> list[tuple[int, OpeningHours]]:
        from opening_hours import OpeningHours  # most maps have no need of it

        west, south, east, north = self._info.bounds
        middle = ((south + north) / 2, wrapped((west + east) / 2))
        zone = ZoneInfo(self._info.time_zone)
        return [
            (closure, OpeningHours(as_opening_hours(when, middle[0] < 0), zone, coords=middle))
            for closure, times in enumerate(self._info.closures)
            for when in times
        ]

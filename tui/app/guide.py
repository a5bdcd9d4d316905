"""The advisor as the app holds it: opened in the background, with the facts that are on show."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

from engine.itinerary import Avoid, Ban
from maps.errors import BywayError
from maps.place import Place
from maps.progress import Progress, silently
from profiles.advisor import Advisor
from profiles.driver import RecentTrip
from profiles.whereabouts import Whereabouts
from tui.app.jobs import Jobs
from tui.wording.units import Units, units_for

if TYPE_CHECKING:
    from maps.road_map import RoadMap

_RECENT_TRIPS = 5
_PATIENCE_S = 3


class Guide:
    """For one map. Its facts are read by `look_again`, so that drawing never touches the disk."""

    def __init__(self, map_name: str, driver: str, context: str | None) -> None:
        self.advisor = Advisor(map_name, driver, context, lambda *news: self._report(*news))
        self._report: Progress = silently
        self._begun, self.is_slow = monotonic(), False
        self.road_map: RoadMap | None = None
        self.activity = "Opening the map"  # until the engine is ready
        self.example: tuple[Place, ...] = ()
        self.units = Units.METRIC
        self.choices = self.advisor.driver.choices
        self.context = self.advisor.context or ""
        self.saved: list[Place] = []
        self.recent: list[RecentTrip] = []
        self.avoids: tuple[Avoid, ...] = ()
        self.bans: tuple[Ban, ...] = ()
        self.reading = object()  # another one each time that the facts are read
        self._failure: Exception | None = None
        self._opened, self._ready = asyncio.Event(), asyncio.Event()

    def start(self, changed: Callable[[], None], on_error: Callable[[Exception], None]) -> None:
        self._changed = changed
        self.loading = Jobs(on_error)
        self.loading.add(self._load)

    async def opened(self) -> RoadMap:
        await self._opened.wait()
        if self.road_map is None:
            raise self._failure or BywayError("The map is closed.")
        return self.road_map

    async def ready(self) -> None:
        await self._ready.wait()

    def look_again(self) -> None:
        """Call it from a thread, after anything that may have changed the driver."""
        advisor = self.advisor
        driver, road_map = advisor.driver, advisor.road_map
        settings = driver.settings
        whereabouts = Whereabouts(road_map, settings)
        self.units = units_for(road_map.info.country, settings.units)
        self.choices, self.context = driver.choices, advisor.outlook().context
        self.recent = driver.recent_trips(_RECENT_TRIPS, advisor.map_name)
        self.avoids, self.bans = whereabouts.avoids, settings.bans
        self.saved = whereabouts.saved
        self.reading = object()

    async def _load(self) -> None:
        self._report = self.loading.relay(self._show_progress)
        try:
            await self.loading.call(self._open)
            self.activity = "Loading the route engine"
            self._opened.set()
            self._changed()
            await self.loading.call(self.advisor.prepare)
        except Exception as error:
            self._failure = error
            raise
        finally:
            self.activity = ""
            self._opened.set()
            self._ready.set()
            self._changed()

    def _open(self) -> None:
        road_map = self.advisor.road_map
        examples = road_map.places.examples()
        self.example = tuple(examples[:2]) if len(examples) > 1 else ()
        self.look_again()
        self.road_map = road_map

    def _show_progress(self, stage: str, share: float) -> None:
        self.activity = f"{stage} ({share:.0%})"
        self.is_slow = monotonic() - self._begun > _PATIENCE_S
        self._changed()

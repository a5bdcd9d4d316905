"""What planning needs to know of a driver, worked out once for each state of their profile."""

from typing import TYPE_CHECKING

from engine.features import Vector
from engine.itinerary import Itinerary
from profiles.driver import Driver, State
from profiles.outlook import Occasion, Outlook, context_in_force, outlook
from profiles.whereabouts import Whereabouts, span_km

if TYPE_CHECKING:
    from maps.road_map import RoadMap


class Briefing:
    def __init__(self, driver: Driver, state: State, road_map: RoadMap) -> None:
        self.state = state
        self.road_map = road_map
        self.whereabouts = Whereabouts(road_map, state.settings)
        self.bans = frozenset(state.settings.bans)
        self._driver = driver
        self._by_length = any(s.goes_by_length for s, _ in state.model.automatic)
        self._outlooks: dict[str, Outlook] = {}
        self._crowds: dict[str, Vector] = {}

    def outlook(self, context: str | None, itinerary: Itinerary) -> Outlook:
        span = span_km(itinerary.places) if self._by_length else None
        occasion = Occasion(self.road_map.info.drives_on_left, context, itinerary.depart, span)
        name = context_in_force(self.state.model, occasion)
        if name not in self._outlooks:
            self._outlooks[name] = outlook(self.state.model, occasion)
        return self._outlooks[name]

    def crowd(self, outlook: Outlook) -> Vector:
        if outlook.context not in self._crowds:
            self._crowds[outlook.context] = self._driver.crowd(self.state.model, outlook)
        return self._crowds[outlook.context]

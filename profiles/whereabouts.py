"""A driver's saved places and avoids, as they apply on one map.

They are kept by coordinates and names, so they outlive any map, and lie dormant on others.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from engine.itinerary import Avoid
from maps.errors import Ambiguous, NotFound, OffMap
from maps.geometry import distances_m, wrapped
from maps.place import Place
from profiles.names import folded
from profiles.plan import check_place
from profiles.records import Settings

if TYPE_CHECKING:
    from maps.road_map import RoadMap

_SAME_STRETCH_M = 30
_MARGIN_DEGREES = 0.005  # a house can lie just beyond the outermost road


class Whereabouts:
    def __init__(self, road_map: RoadMap, settings: Settings) -> None:
        self._map = road_map
        self._by_name = {
            folded(name): replace(place, label=name, kind="saved")
            for name, place in settings.places.items()
        }
        self.saved = [place for _, place in sorted(self._by_name.items()) if self._on_map(place)]
        self.avoids = tuple(avoid for avoid in settings.avoids if self._on_map(avoid.place))

    def find(self, text: str, limit: int) -> list[Place]:
        """Saved places whose names begin with the text, then the map's own."""
        check_place(text)
        typed = folded(text)
        saved = [place for place in self.saved if typed and folded(place.label).startswith(typed)]
        return [*saved, *self._map.places.find(text, limit)][:limit]

    def resolve(self, place: str | Place) -> Place:
        if isinstance(place, Place):
            return place
        saved = self._by_name.get(folded(place)) if self._by_name else None
        if saved is None:
            return self._map.places.resolve(place)
        return saved if self._on_map(saved) else self._namesake(saved)

    def _namesake(self, saved: Place) -> Place:
        """The map's own place of exactly that name: "home" must not turn into a Home Depot."""
        try:
            found = self._map.places.resolve(saved.label)
            if folded(found.label.split(",")[0]) == folded(saved.label):
                return found
        except NotFound, Ambiguous:
            pass
        raise OffMap(f"Your saved place {saved.label!r} is not on the map {self._map.info.name}.")

    def _on_map(self, place: Place) -> bool:
        box = self._map.info.bounds
        return (
            box.south - _MARGIN_DEGREES <= place.lat <= box.north + _MARGIN_DEGREES
            and box.west - _MARGIN_DEGREES <= box.unwrapped(place.lon) <= box.east + _MARGIN_DEGREES
        )


def avoid_at(place: Place) -> Avoid:
    """A street named alone means all of it; any other place, the stretch nearest to it."""
    return Avoid(place, whole_road=place.kind == "street")


def avoids_like(wanted: Avoid, avoids: Sequence[Avoid]) -> list[Avoid]:
    """Those that a user means by `wanted`, when asking for it to be lifted."""
    exact = [avoid for avoid in avoids if avoid == wanted]
    if exact:
        return exact
    if wanted.whole_road:
        return [avoid for avoid in avoids if avoid.place.street == wanted.place.street]
    return [
        avoid for avoid in avoids if span_km([avoid.place, wanted.place]) * 1000 < _SAME_STRETCH_M
    ]


def span_km(places: Sequence[Place]) -> float:
    """The distance from each place to the next, as the crow flies."""
    first = places[0].lon
    points = np.array([(wrapped(place.lon - first), place.lat) for place in places])
    return float(distances_m(points[:-1], points[1:]).sum()) / 1000

"""What a trip asks for, whoever drives it."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from engine.features import HIGHWAY, Feature
from maps.place import Place

MAX_VIAS = 25
MAX_STOPS_TO_ORDER = 10


class Via(NamedTuple):
    place: Place
    stop: bool = True  # a car may turn round at a stop, but not where it only passes through


class Avoid(NamedTuple):
    """The stretch between junctions nearest the place; or all the road named `place.street`."""

    place: Place
    whole_road: bool = False


class Ban(StrEnum):
    HIGHWAY = "highway"
    TOLL = "toll"
    FERRY = "ferry"
    UNPAVED = "unpaved"

    @property
    def features(self) -> tuple[Feature, ...]:
        return HIGHWAY if self is Ban.HIGHWAY else (Feature[f"{self.name}_KM"],)


@dataclass(frozen=True)
class Itinerary:
    start: Place
    end: Place
    vias: tuple[Via, ...] = ()
    depart: datetime = field(default_factory=datetime.now)  # the map's local time, with no zone
    avoids: tuple[Avoid, ...] = ()
    bans: frozenset[Ban] = frozenset()

    @property
    def places(self) -> list[Place]:
        return [self.start, *(via.place for via in self.vias), self.end]

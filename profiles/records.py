"""What is kept of a driver, in the store and in an export.

These are released formats: a field may be added, with a default, but never changed or removed.
Weights and bounds are kept as for traffic on the right, and mirrored where it keeps left.
Those that come by the thousand hold no cycles, and are hidden from the garbage collector.
"""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.features import Feature
from engine.itinerary import Avoid, Ban
from maps.place import Place

type Amount = Annotated[float, Meta(ge=0, le=1e9)]
# A number for each Feature, in order.
type Amounts = Annotated[tuple[Amount, ...], Meta(min_length=len(Feature), max_length=len(Feature))]
# A point of a recorded drive: longitude, latitude and, if known, seconds since 1970.
type Fix = tuple[
    Annotated[float, Meta(ge=-720, le=720)],  # it runs on past 180°
    Annotated[float, Meta(ge=-90, le=90)],
    Annotated[float, Meta(ge=0, le=1e10)] | None,
]
type LocalTime = Annotated[datetime, Meta(tz=False)]
type Units = Literal["metric", "imperial"]
type LearnerName = Literal["byway", "paper"]


class Settings(Struct, frozen=True):
    """What a driver has asked for that has no bearing on their weights."""

    units: Units | None = None  # None follows the map's country
    places: dict[str, Place] = {}
    avoids: tuple[Avoid, ...] = ()
    bans: tuple[Ban, ...] = ()


class Bound(Struct, frozen=True):
    """Limits on one weight; a pin if they are equal. With no context, it holds in all."""

    feature: str
    low: Amount = 0.0
    high: Amount | None = None
    context: str = ""


class Tuning(Struct, frozen=True):
    """How a driver has asked to be learned."""

    learner: LearnerName = "byway"
    presets: tuple[str, ...] = ()
    bounds: tuple[Bound, ...] = ()
    automatic_contexts: bool = True


class Situation(Struct, frozen=True, gc=False):
    """The trips that an automatic context is for."""

    name: str
    days: tuple[int, ...] = (0, 1, 2, 3, 4, 5, 6)  # Monday is 0
    hours: tuple[int, ...] = tuple(range(24))
    min_km: Amount = 0.0  # as the crow flies
    max_km: Amount | None = None

    @property
    def goes_by_length(self) -> bool:
        return bool(self.min_km) or self.max_km is not None

    def covers(self, depart: datetime, span_km: float | None) -> bool:
        """A trip of unknown length is covered only where length does not matter."""
        if depart.weekday() not in self.days or depart.hour not in self.hours:
            return False
        if span_km is None:
            return not self.goes_by_length
        return self.min_km <= span_km and (self.max_km is None or span_km < self.max_km)


class Support(Struct, frozen=True, gc=False):
    """A choice that holds weights where they are: one of the LP's support vectors."""

    choice: int  # its number in the driver's history
    features: tuple[str, ...]  # the weights that it bears on most
    met: bool = True  # False where the weights would still have had another route chosen


class Learned(Struct, frozen=True, gc=False):
    """The weights of one context, and their grounds."""

    weights: Amounts
    choices: int = 0
    observed: tuple[str, ...] = ()  # features that have differed between the routes shown
    support: tuple[Support, ...] = ()


class Model(Struct, frozen=True):
    """All that has been learned of a driver."""

    tuning: Tuning = Tuning()
    general: Learned | None = None  # None until there is something to go on
    automatic: tuple[tuple[Situation, Learned], ...] = ()  # the first that covers a trip applies
    named: dict[str, Learned] = {}

    @property
    def contexts(self) -> dict[str, Learned]:
        return {situation.name: learned for situation, learned in self.automatic} | self.named


class Decision(Struct, frozen=True, gc=False):
    """One route taken over the others on offer, with all that a later learner could want."""

    routes: Annotated[tuple[Amounts, ...], Meta(min_length=1)]  # as shown; not mirrored
    taken: Annotated[int, Meta(ge=0)]
    places: Annotated[tuple[Place, ...], Meta(min_length=2)]  # start, vias, end
    depart: LocalTime
    map: str = ""
    drives_on_left: bool = False
    passes: tuple[int, ...] = ()  # which of the places were passed through, not stopped at
    ids: tuple[str, ...] = ()  # the routes' letters; none if they were never shown
    context: str = ""  # the named context, if any
    filed_under: str = ""  # the automatic context that the driver chose over the clock's
    source: str | None = None  # a key for a recorded drive, which can count only once
    outline: tuple[Fix, ...] = ()  # of a recorded drive, to know it again in another file

    def __post_init__(self) -> None:
        if self.taken >= len(self.routes):
            raise ValueError("The route taken is not among the routes")
        if self.ids and len(self.ids) != len(self.routes):
            raise ValueError("The ids do not match the routes")


class Entry(Struct, frozen=True, gc=False):
    """A decision in a driver's history."""

    number: int  # from 1
    made: datetime  # UTC
    decision: Decision
    context: str  # the context that it was counted in
    weights: Amounts  # that context's, afterwards

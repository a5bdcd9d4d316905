"""What is asked of the advisor, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from string import ascii_uppercase
from typing import TYPE_CHECKING

from engine.features import Vector
from engine.itinerary import MAX_STOPS_TO_ORDER, MAX_VIAS, Ban, Itinerary
from maps.errors import BadRequest
from maps.place import Place

if TYPE_CHECKING:
    from engine.route import Route
    from engine.trip import Trip
    from engine.wants import Want

DEFAULT_ROUTES = 4
MAX_ROUTES = 8
MAX_AVOIDS = 100
MAX_PLACE_LENGTH = 2000


@dataclass(slots=True)
class Request:
    """A trip as it was asked for. A place is text, or one that has been found already."""

    start: str | Place
    end: str | Place
    vias: Sequence[tuple[str | Place, bool]] = ()  # each with whether it is a stop
    routes: int = DEFAULT_ROUTES
    weights: Vector | None = None  # in place of the driver's; nothing is learned
    depart: datetime | None = None  # the map's local time
    avoid: Sequence[str | Place] = ()
    ban: Sequence[str] = ()
    best_order: bool = False

    def __post_init__(self) -> None:
        if type(self.routes) is not int or not 1 <= self.routes <= MAX_ROUTES:
            raise BadRequest(f"The number of routes must be a whole number from 1 to {MAX_ROUTES}.")
        if len(self.vias) > MAX_VIAS:
            raise BadRequest(f"A trip can have at most {MAX_VIAS} vias.")
        if self.best_order and len(self.vias) > MAX_STOPS_TO_ORDER:
            raise BadRequest(f"At most {MAX_STOPS_TO_ORDER} stops can be put in order.")
        if len(self.avoid) > MAX_AVOIDS:
            raise BadRequest(f"A trip can avoid at most {MAX_AVOIDS} roads.")
        for place in (self.start, self.end, *(via[0] for via in self.vias), *self.avoid):
            check_place(place)
        for name in self.ban:
            ban_named(name)


def check_place(place: str | Place) -> None:
    if not isinstance(place, str | Place):
        raise BadRequest("A place must be text: an address, a name or lat,lon.")
    if isinstance(place, str) and len(place) > MAX_PLACE_LENGTH:
        raise BadRequest(f"A place can be at most {MAX_PLACE_LENGTH:,} characters long.")


def ban_named(name: str) -> Ban:
    try:
        return Ban(name)
    except ValueError:
        raise BadRequest(f"{name!r} cannot be banned. Choose from {', '.join(Ban)}.") from None


@dataclass(slots=True)
class Offer:
    """A route on show. One that a tweak added has its `want`, and the route it was asked of."""

    id: str
    route: Route
    cost: float  # under the weights in force
    want: Want | None = None
    parent: str | None = None


@dataclass(slots=True)
class Plan:
    itinerary: Itinerary  # with the driver's lasting avoids and bans
    trip: Trip
    weights: Vector
    context: str  # the name of the context in force; empty for the general model
    explicit: bool  # the weights came with the request
    routes_wanted: int
    offers: list[Offer] = field(default_factory=list)
    ids_used: int = 0
    selected: Offer | None = None

    @property
    def unmet_bans(self) -> list[Ban]:
        """The bans that no route can keep. The routes offered have the least of them."""
        features = self.offers[0].route.features
        return sorted(ban for ban in self.itinerary.bans if features[list(ban.features)].any())

    def offer(self, route_id: str) -> Offer:
        for offer in self.offers:
            if offer.id == str(route_id).upper():
                return offer
        shown = ", ".join(offer.id for offer in self.offers)
        raise BadRequest(f"There is no route {route_id!r}. The routes are {shown}.")

    def add(self, route: Route, want: Want | None = None, parent: str | None = None) -> Offer:
        """Put the route on show under a fresh id, unless it is there already."""
        for offer in self.offers:
            if offer.route.same_as(route):
                return offer
        offer = Offer(letters(self.ids_used), route, self.cost(route), want, parent)
        self.ids_used += 1
        self.offers.append(offer)
        return offer

    def cost(self, route: Route) -> float:
        return float(self.weights @ route.features)


def letters(number: int) -> str:
    """A, B ... Z, AA, AB ..."""
    rounds, last = divmod(number, len(ascii_uppercase))
    return (letters(rounds - 1) if rounds else "") + ascii_uppercase[last]

"""Avoiding roads and banning kinds of road, for this trip or for good."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from engine.itinerary import Avoid, Ban
from maps.errors import Ambiguous
from maps.geometry import wrapped
from maps.place import Place
from maps.rules.values import listed
from profiles.whereabouts import avoid_at
from tui.app.dialogs.picker import Option, Picker
from tui.app.jobs import Deed
from tui.wording.language import capitalised
from tui.wording.notices import BAN_NAMES

if TYPE_CHECKING:
    from engine.directions import Step
    from engine.route import Route
    from tui.app.app import BywayApp

_THIS_TRIP, _FOR_GOOD = "on this trip", "for good"


def avoid_menu(app: BywayApp, step: Step | None) -> Picker:
    """The avoids in force, then the highlighted route's roads: that of `step`, then the longest."""
    journey = app.journey
    options = [
        *(_lifting(app, avoid_at(place), _THIS_TRIP) for place in journey.draft.avoids),
        *(_lifting(app, avoid, _FOR_GOOD) for avoid in journey.guide.avoids),
    ]
    roads = _roads_of(journey.route.route) if journey.routes else []
    for place, km in sorted(roads, key=lambda road: not step or road[0].street not in step.road):
        note = f"{journey.guide.units.distance(km)} of {journey.route.id}"
        options.append(Option(f"Avoid {place.label}", partial(_ask_avoid, app, place), note))
    return Picker(
        "Avoid a road",
        options,
        about="For one stretch only, type an address on it, or point at it (x).",
        prompt="A road or an address",
        for_text=lambda text: Option(f'Avoid "{text}"', partial(_avoid_typed, app, text)),
    )


def _roads_of(route: Route) -> list[tuple[Place, float]]:
    """With the km driven on each, longest first. A name and a number are two roads."""
    signs = route.road_map.graph.roads.side_sign[route.sides].tolist()
    corners = route.geometry[route.corners].tolist()
    places: dict[str, Place] = {}
    driven: defaultdict[str, float] = defaultdict(float)
    for number, km, (lon, lat) in zip(signs, route.km.tolist(), corners, strict=False):
        sign = route.road_map.signs[number]
        for name in dict.fromkeys(filter(None, [sign.name, *listed(sign.ref)])):
            places.setdefault(name, Place(name, lat, wrapped(lon), "street", street=name))
            driven[name] += km
    return sorted(((places[name], km) for name, km in driven.items() if km), key=lambda r: -r[1])


def ban_menu(app: BywayApp) -> Picker:
    journey, driver = app.journey, app.journey.guide.advisor.driver

    def option(ban: Ban) -> Option:
        name, bans = BAN_NAMES[ban], journey.draft.bans
        if ban in journey.guide.bans:
            lift = partial(journey.alter, partial(driver.remove_bans, [ban]), "")
            return Option(f"Allow {name} again", lift, f"banned {_FOR_GOOD}")
        toggle = partial(_amend, app, bans=bans ^ {ban})
        if ban in bans:
            return Option(f"Allow {name} again", toggle, f"banned {_THIS_TRIP}")
        keep = partial(journey.alter, partial(driver.add_bans, [ban]), "")
        return Option(f"Ban {name}", partial(_ask_how_long, app, f"Ban {name}", toggle, keep))

    return Picker("Bans", list(map(option, Ban)))


def _amend(app: BywayApp, **changes: object) -> None:
    app.journey.amend(replace(app.trip_screen.form.draft, **changes))  # type: ignore[arg-type]


def _lifting(app: BywayApp, avoid: Avoid, how_long: str) -> Option:
    journey, driver = app.journey, app.journey.guide.advisor.driver
    lift: Deed = partial(journey.alter, partial(driver.remove_avoid, avoid), "")
    if how_long == _THIS_TRIP:
        lift = partial(
            _amend, app, avoids=tuple(p for p in journey.draft.avoids if p != avoid.place)
        )
    return Option(f"Allow {avoid.place.label} again", lift, f"avoided {how_long}")


def _avoid_typed(app: BywayApp, text: str) -> object:
    try:
        return _ask_avoid(app, app.journey.guide.advisor.resolve(text))
    except Ambiguous as error:
        candidates = error.details["candidates"]
        options = [Option(place.label, partial(_ask_avoid, app, place)) for place in candidates]
        return app.push_screen(Picker("Which one?", options))


def _ask_avoid(app: BywayApp, place: Place) -> object:
    journey, driver = app.journey, app.journey.guide.advisor.driver
    once = partial(_amend, app, avoids=(*journey.draft.avoids, place))
    keep = partial(journey.alter, partial(driver.add_avoid, avoid_at(place)), "")
    return _ask_how_long(app, f"Avoid {place.label}", once, keep)


def _ask_how_long(app: BywayApp, title: str, once: Deed, keep: Deed) -> object:
    name = app.journey.guide.advisor.driver.name
    options = [
        Option(capitalised(_THIS_TRIP), once),
        Option(capitalised(_FOR_GOOD), keep, f"kept in the profile of {name}"),
    ]
    return app.push_screen(Picker(title, options))

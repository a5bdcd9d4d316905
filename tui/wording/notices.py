"""What a driver should know about a plan, beyond its figures."""

from typing import TYPE_CHECKING

from tui.wording.language import listed
from tui.wording.units import Units

if TYPE_CHECKING:
    from profiles.plan import Plan

ONLY_ONE_ROUTE = "There is only one sensible route for this trip."
BAN_NAMES = {"highway": "highways", "toll": "tolls", "ferry": "ferries", "unpaved": "unpaved roads"}
_FAR_FROM_ROAD_M = 150


def notices(plan: Plan, units: Units) -> list[str]:
    """Most important first."""
    found = []
    if plan.unmet_bans:
        names = listed([BAN_NAMES[ban] for ban in plan.unmet_bans])
        found.append(f"No route avoids {names} altogether, so Byway offers the least of it.")
    for place, snap in zip(plan.itinerary.places, plan.trip.snaps, strict=True):
        if snap.gap_m > _FAR_FROM_ROAD_M:
            gap = units.distance(snap.gap_m / 1000)
            found.append(f"{place.label} is {gap} from the nearest road that can be reached.")
    if len(plan.offers) == 1 < plan.routes_wanted:
        found.append(ONLY_ONE_ROUTE)
    return found


def new_driver(name: str) -> str:
    return f"{name} is a new driver: Byway starts from its defaults."

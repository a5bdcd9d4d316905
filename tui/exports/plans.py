"""A plan in JSON: metric and unrounded."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from engine.features import by_key
from maps.credit import ATTRIBUTION
from maps.geometry import wrapped
from tui.exports.listing import Listed
from tui.exports.places import place_document
from tui.wording.measures import Measure
from tui.wording.notices import notices
from tui.wording.units import Units

if TYPE_CHECKING:
    from profiles.plan import Plan


def plan_document(plan: Plan, routes: Sequence[Listed], detail: bool = True) -> dict[str, Any]:
    """Geometry stays a NumPy array, which orjson writes directly."""
    itinerary = plan.itinerary
    start, *vias, end = (
        place_document(place) | {"snap_m": snap.gap_m}
        for place, snap in zip(itinerary.places, plan.trip.snaps, strict=True)
    )
    document: dict[str, Any] = {"from": start, "to": end}
    if vias:
        document["via"] = [
            place | {"stop": via.stop} for place, via in zip(vias, itinerary.vias, strict=True)
        ]
    document["routes"] = [_route_document(route, bool(vias), detail) for route in routes]
    if itinerary.avoids:
        document["avoid"] = [place_document(avoid.place) for avoid in itinerary.avoids]
    if itinerary.bans:
        document["ban"] = sorted(itinerary.bans)
        document["unmet_bans"] = plan.unmet_bans
    if remarks := notices(plan, Units.METRIC):
        document["message"] = " ".join(remarks)
    document["context"] = plan.context
    document["attribution"] = ATTRIBUTION
    return document


def curve_document(routes: Sequence[Listed], axes: Sequence[Measure]) -> dict[str, Any]:
    points = [[axis.weights @ listed.route.features for axis in axes] for listed in routes]
    return {"tradeoff": {"features": [axis.key for axis in axes], "points": points}}


def _route_document(listed: Listed, with_legs: bool, detail: bool) -> dict[str, Any]:
    route = listed.route
    document: dict[str, Any] = {
        "id": listed.id,
        "why": listed.why,
        "cost": listed.cost,
        "features": by_key(route.features),
    }
    if with_legs:
        document["legs"] = [by_key(leg) for leg in route.legs]
    if detail:
        document["geometry"] = listed.line
        document["steps"] = [
            {
                "text": step.text,
                "road": step.road,
                "distance_m": step.distance_m,
                "time_min": step.time_min,
                "kind": step.kind,
                "lat": step.lat,
                "lon": wrapped(step.lon),
            }
            for step in route.steps
        ]
    return document

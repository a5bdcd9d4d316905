"""What the map is to show of a journey."""

from dataclasses import replace

from maps.place import Place
from profiles.plan import Plan
from tui.app.draft import Draft
from tui.app.journey import Journey
from tui.picture.overlay import Overlay, Point


def trip_overlay(journey: Journey, draft: Draft, junction: Point | None) -> Overlay:
    """Before there is a plan, the places that have been picked so far."""
    if journey.plan:
        routes = {route.id: route.route.geometry for route in journey.routes}
        marks = plan_marks(journey.plan)
        return replace(marks, routes=routes, highlighted=journey.route.id, junction=junction)
    start, *vias, end = (_point(journey.planner.picked.get(entry.text)) for entry in draft.entries)
    return Overlay(start=start, end=end, vias=[via for via in vias if via], junction=junction)


def plan_marks(plan: Plan) -> Overlay:
    start, *vias, end = ((snap.lon, snap.lat) for snap in plan.trip.snaps)
    avoided = [line for avoid in plan.trip.avoided for line in avoid.lines]
    return Overlay(start=start, end=end, vias=vias, avoided=avoided)


def _point(place: Place | None) -> Point | None:
    return (place.lon, place.lat) if place else None

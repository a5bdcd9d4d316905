"""Directions to print and take along."""

from engine.itinerary import Itinerary
from maps.credit import ATTRIBUTION
from maps.text import printable
from tui.exports.listing import Listed
from tui.wording.directions import leg_lines, step_lines, summary, trip_title
from tui.wording.units import Units


def route_lines(itinerary: Itinerary, listed: Listed, units: Units) -> list[str]:
    route = listed.route
    return [
        f"Route {listed.id}: {summary(route.features, units)}; {listed.why}",
        *leg_lines(itinerary, route, units),
        "",
        *step_lines(route, units),
    ]


def printed(itinerary: Itinerary, listed: Listed, units: Units) -> bytes:
    lines = [trip_title(itinerary), *route_lines(itinerary, listed, units), "", ATTRIBUTION]
    return "".join(f"{printable(line)}\n" for line in lines).encode()

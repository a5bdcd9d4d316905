"""The kinds of file that a route can be saved as."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.itinerary import Itinerary
from tui.exports.geojson import geojson
from tui.exports.gpx import MAX_ROUTE_POINTS, gpx_route, gpx_track
from tui.exports.listing import Listed
from tui.exports.text import printed
from tui.wording.units import Units


class Format(NamedTuple):
    name: str
    suffix: str
    purpose: str


FORMATS = {
    "gpx": Format("GPX track", ".gpx", "the exact route, for OsmAnd and most apps"),
    "gpx-route": Format("GPX route", ".gpx", f"at most {MAX_ROUTE_POINTS} points, for a satnav"),
    "geojson": Format("GeoJSON", ".geojson", "for web maps and GIS"),
    "text": Format("Plain text", ".txt", "directions to print"),
}


def export(kind: str, itinerary: Itinerary, routes: Sequence[Listed], units: Units) -> bytes:
    """A file of one of the FORMATS. GeoJSON holds all the routes given; the rest hold the first."""
    if kind == "geojson":
        return geojson(itinerary, routes)
    if kind == "text":
        return printed(itinerary, routes[0], units)
    return {"gpx": gpx_track, "gpx-route": gpx_route}[kind](itinerary, routes[0])

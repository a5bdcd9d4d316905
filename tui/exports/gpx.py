"""A route as GPX 1.1: a track of every shape point, or a short route for a satnav to follow."""

from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from engine.itinerary import Itinerary
from maps.credit import ATTRIBUTION
from maps.geometry import distances_m, wrapped
from maps.text import printable
from tui.exports.listing import Listed
from tui.wording.directions import trip_title

# The most that older Garmin units take on roads.
MAX_ROUTE_POINTS = 50
# A point on a junction would not tell a satnav which way to leave it.
_PAST_THE_TURN_M = 30.0


def gpx_track(itinerary: Itinerary, listed: Listed) -> bytes:
    root = _document(itinerary)
    segment = SubElement(_described(root, "trk", itinerary, listed), "trkseg")
    for lon, lat in listed.line.tolist():
        _point(segment, "trkpt", lon, lat)
    return _written(root)


def gpx_route(itinerary: Itinerary, listed: Listed) -> bytes:
    root = _document(itinerary)
    route = _described(root, "rte", itinerary, listed)
    line = listed.route.geometry
    along = np.r_[0, np.cumsum(distances_m(line[:-1], line[1:]))]
    for point in _route_points(listed):
        lon, lat = (float(np.interp(point.share * along[-1], along, axis)) for axis in line.T)
        _point(route, "rtept", lon, lat, point.name)
    return _written(root)


class _RoutePoint(NamedTuple):
    share: float  # of the route's length
    name: str
    importance: float


def _route_points(listed: Listed) -> list[_RoutePoint]:
    """The start, each stop, and a point just after each turn. Short roads lose theirs first."""
    steps = listed.route.steps
    total_m = sum(step.distance_m for step in steps) or 1.0
    points, driven_m = [], 0.0
    for step in steps:
        is_place = step is steps[0] or step.kind in ("arrive", "stop")
        past_m = 0 if is_place else min(_PAST_THE_TURN_M, step.distance_m / 2)
        importance = np.inf if is_place else step.distance_m
        points.append(_RoutePoint((driven_m + past_m) / total_m, step.text, importance))
        driven_m += step.distance_m
    kept = sorted(points, key=lambda point: -point.importance)[:MAX_ROUTE_POINTS]
    return sorted(kept, key=lambda point: point.share)


def _document(itinerary: Itinerary) -> Element:
    root = Element("gpx", xmlns="http://www.topografix.com/GPX/1/1", version="1.1", creator="Byway")
    metadata = SubElement(root, "metadata")
    _text(metadata, "name", trip_title(itinerary))
    _text(metadata, "desc", ATTRIBUTION)
    owner = SubElement(metadata, "copyright", author="OpenStreetMap contributors")
    _text(owner, "license", "https://www.openstreetmap.org/copyright")
    for place in itinerary.places:
        _point(root, "wpt", place.lon, place.lat, place.label)
    return root


def _described(root: Element, tag: str, itinerary: Itinerary, listed: Listed) -> Element:
    element = SubElement(root, tag)
    _text(element, "name", trip_title(itinerary))
    _text(element, "desc", f"Route {listed.id}: {listed.why}")
    return element


def _point(parent: Element, tag: str, lon: float, lat: float, name: str = "") -> None:
    point = SubElement(parent, tag, lat=f"{lat:.7f}", lon=f"{wrapped(lon):.7f}")
    if name:
        _text(point, "name", name)


def _text(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = printable(text)


def _written(root: Element) -> bytes:
    indent(root)
    written: bytes = tostring(root, encoding="UTF-8", xml_declaration=True)
    return written + b"\n"

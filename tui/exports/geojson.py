"""Routes as GeoJSON (RFC 7946): a line for each route, then a point for each place."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import orjson

from engine.features import by_key
from engine.itinerary import Itinerary
from maps.arrays import Floats
from maps.credit import ATTRIBUTION
from tui.exports.listing import Listed


def geojson(itinerary: Itinerary, routes: Sequence[Listed]) -> bytes:
    features = [
        _feature(_line(r.line), id=r.id, why=r.why, cost=r.cost, **by_key(r.route.features))
        for r in routes
    ]
    roles = ["from", *("via" for _ in itinerary.vias), "to"]
    features += [
        _feature({"type": "Point", "coordinates": [p.lon, p.lat]}, role=role, label=p.label)
        for role, p in zip(roles, itinerary.places, strict=True)
    ]
    document = {"type": "FeatureCollection", "features": features, "attribution": ATTRIBUTION}
    return orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)


def _feature(geometry: dict[str, Any], **properties: Any) -> dict[str, Any]:
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def _line(points: Floats) -> dict[str, Any]:
    """Cut where it crosses 180°, or viewers would draw it round the globe."""
    parts = [points]
    for jump in np.flatnonzero(np.abs(np.diff(points[:, 0])) > 180)[::-1]:
        (lon, lat), (next_lon, next_lat) = points[jump : jump + 2]
        edge = np.copysign(180, lon)
        cut = np.interp(180, [abs(lon), 360 - abs(next_lon)], [lat, next_lat])
        before, after = np.split(parts[0], [jump + 1])
        parts[:1] = np.vstack([before, [edge, cut]]), np.vstack([[-edge, cut], after])
    if len(parts) == 1:
        return {"type": "LineString", "coordinates": points}
    return {"type": "MultiLineString", "coordinates": parts}

"""Places in JSON."""

from collections.abc import Iterable
from typing import Any

from maps.credit import ATTRIBUTION
from maps.place import Place


def place_document(place: Place) -> dict[str, Any]:
    return {
        "label": place.label,
        "lat": place.lat,
        "lon": place.lon,
        "kind": place.kind,
        "town": place.town,
    }


def places_document(places: Iterable[Place]) -> dict[str, Any]:
    return {"places": [place_document(place) for place in places], "attribution": ATTRIBUTION}

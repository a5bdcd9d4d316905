"""What a `geo:` URI or a link to a web map points at. Nothing is fetched."""

import re
from urllib.parse import unquote_plus

from maps.errors import BadRequest
from maps.places.coordinates import Point, read_pair

_LINK = re.compile(
    r"geo:|https?://|(?:www|maps)\.[\w.]+/|(?:goo\.gl|google\.[\w.]+|(?:openstreetmap|osm)\.org)/",
    re.IGNORECASE,
)
_SHORT_LINK = re.compile(r"(?:\w+://)?(?:(?:maps\.app\.)?goo\.gl|g\.co|maps\.apple/p)/")
_NUMBER = r"(-?\d+(?:\.\d+)?)"
_GOOGLE_PIN = re.compile(rf"!3d{_NUMBER}!4d{_NUMBER}")
_VIEW_CENTRE = re.compile(rf"(?:/@|[#&]map=[\d.]+/){_NUMBER}[,/]{_NUMBER}")
_TITLE_IN_PATH = re.compile(r"/maps/(?:place|search)/([^/?@][^/?]*)")
_SEARCH_KEYS = ("q", "query", "destination", "daddr", "address")


def is_link(text: str) -> bool:
    return bool(_LINK.match(text))


def read_link(link: str) -> Point | str:
    """The link's pin, else the words that it searches for, else the centre of its view."""
    if _SHORT_LINK.match(link.lower()):
        raise BadRequest(
            "A short link holds no coordinates. Open it in a browser and paste the full address."
        )
    fields = {key: unquote_plus(value) for key, value in re.findall(r"[?&](\w+)=([^&#]*)", link)}
    searches = [fields[key] for key in _SEARCH_KEYS if fields.get(key, "").strip()]
    titles = [*map(unquote_plus, _TITLE_IN_PATH.findall(link))]
    pins = [
        f"{fields.get('mlat')},{fields.get('mlon')}",
        # With several places in a link, the last is the one that is open.
        *map(",".join, reversed(_GOOGLE_PIN.findall(link))),
        *(search.removeprefix("loc:").partition("(")[0] for search in searches + titles),
        fields.get("coordinate", ""),
        fields.get("ll", ""),  # beside it, Apple's `q` only names the pin
    ]
    centres = [
        *map(",".join, _VIEW_CENTRE.findall(link)),
        *re.findall(r"(?i)^geo:([^,;?]+,[^,;?]+)", unquote_plus(link)),
        fields.get("center", ""),
        f"{fields.get('lat')},{fields.get('lon')}",
    ]
    for target in (_first_point(pins), *searches, _first_point(centres), *titles):
        if target:
            return target
    raise BadRequest("This link holds no coordinates and nothing to search for.")


def _first_point(texts: list[str]) -> Point | None:
    return next(filter(None, map(read_pair, texts)), None)

"""What an object's tags say of its names and its address."""

import re
from typing import NamedTuple

from maps.graph import RoadClass
from maps.osm.extract import Tags
from maps.places import kinds
from maps.places.kinds import Standing
from maps.rules.access import Access
from maps.rules.ways import read_way

_NAME_KEY = re.compile(
    r"(?:(?:alt|short|official|old|int|loc|nat|reg)_)?name(?::(?:[a-z]{2,3}(?:[-_].+)?|left|right))?"
)
_CODE_KEYS = ("ref", "iata", "brand")
_TOWN_KEYS = ("addr:city", "addr:town", "addr:village")
_DISTRICT_KEYS = ("addr:suburb", "addr:hamlet", "addr:village", "addr:district")
_REGION_KEYS = ("addr:state", "addr:province", "addr:county", "addr:country")
_REGIONS = ("country", "state", "province", "region", "county")
_NOT_STREETS = {"platform", "bus_stop", "services", "rest_area", "elevator", "corridor", "proposed"}
CLOSED_TO_CARS = 4


class Address(NamedTuple):
    street: str = ""
    number: str = ""
    town: str = ""
    district: str = ""
    postcode: str = ""


class Road(NamedTuple):
    refs: tuple[str, ...] = ()
    awkwardness: int = CLOSED_TO_CARS  # as a place to arrive by car; 0 is best
    roundabout: bool = False
    is_highway: bool = False


class Described(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    kind: str
    standing: Standing
    settlement: str  # one of kinds.SETTLEMENTS, or empty
    fame: int
    address: Address
    house_name: str
    interpolation: str
    regions: tuple[str, ...]
    road: Road | None  # if the object is a way


def describe(tags: Tags) -> Described:
    names = [tags.get("name", "")]
    names += [value for key, value in tags.items() if "name" in key and _NAME_KEY.fullmatch(key)]
    names = _split(names)
    road = _road(tags)
    # A bare `3` is a platform or a gate, which nobody searches a whole map for.
    codes = [] if road else _split([tags.get(key, "") for key in _CODE_KEYS])
    codes = [code for code in codes if not (code.isdigit() and len(code) < 4)]
    place = tags.get("place", "")
    regions = [tags[key] for key in _REGION_KEYS if key in tags]
    return Described(
        names[0] if names else "",
        (*names[1:], *codes),
        *kinds.kind_of(tags),
        settlement=place if place in kinds.SETTLEMENTS else "",
        fame=len(names) + 3 * ("wikipedia" in tags or "wikidata" in tags),
        address=Address(
            _first(tags, ("addr:street", "addr:place")),
            tags.get("addr:housenumber", ""),
            _first(tags, _TOWN_KEYS),
            _first(tags, _DISTRICT_KEYS),
            tags.get("addr:postcode", ""),
        ),
        house_name=tags.get("addr:housename", ""),
        interpolation=tags.get("addr:interpolation", ""),
        regions=(*regions, *(names if place in _REGIONS else ())),
        road=road,
    )


def _first(tags: Tags, keys: tuple[str, ...]) -> str:
    return next((tags[key] for key in keys if key in tags), "")


def _split(values: list[str]) -> list[str]:
    parts = (" ".join(part.split()) for value in values if value for part in value.split(";"))
    return [part for part in dict.fromkeys(parts) if any(map(str.isalnum, part))]


def _road(tags: Tags) -> Road | None:
    if "highway" not in tags or tags["highway"] in _NOT_STREETS:
        return None
    rule = read_way(tags)
    if rule is None:
        return Road()
    is_open = any(passage.access is Access.OPEN for passage in rule.passages)
    is_back_way = not is_open or rule.road_class is RoadClass.SERVICE
    refs = tuple(_split([tags.get("ref", "")]))
    is_highway = rule.road_class in (RoadClass.MOTORWAY, RoadClass.TRUNK)
    return Road(refs, 2 * rule.no_stopping + is_back_way, rule.roundabout, is_highway)

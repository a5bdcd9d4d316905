"""What sort of place an object is, and which of two namesakes people mean."""

from enum import IntEnum

ADDRESS = "address"
CROSSING = "crossing"
ESTIMATE = "estimate"
NUMBER_NOT_FOUND = "number_not_found"
POSTCODE = "postcode"
STATION = "station"
STREET = "street"
TOWN = "town"


class Standing(IntEnum):
    """Places are named after those that stand before them here."""

    TOWN = 0
    STREET = 1
    LANDMARK = 2
    ORDINARY = 3
    MINOR = 4  # stops, platforms, signs and the like


_NEIGHBOURHOOD_M = 2000

# Largest first.
SETTLEMENTS = (
    "city", "town", "village", "borough", "suburb", "quarter", "hamlet", "neighbourhood",
)  # fmt: skip
_SMALL_SETTLEMENTS = SETTLEMENTS[5:]
_LANDMARKS = {
    "aerodrome", "hospital", "university", "townhall", "stadium", "museum", "attraction", "zoo",
    "castle", "park", "mall", "theatre", "ferry_terminal", "bus_station", "square", "island",
}  # fmt: skip
_MINOR = {
    "platform", "stop", "stop_position", "tram_stop", "subway_entrance", "entrance",
    "information", "bicycle_rental", "bicycle_parking", "car_sharing", "charging_station", "taxi",
    "shelter", "parking", "parking_entrance", "vending_machine", "post_box", "atm",
}  # fmt: skip
# The first of these keys that an object has says what it is.
_KIND_KEYS = (
    "aeroway", "amenity", "shop", "tourism", "leisure", "historic", "highway", "railway",
    "public_transport", "place", "office", "craft", "healthcare", "natural", "waterway",
    "man_made", "landuse", "route", "boundary", "entrance", "building",
)  # fmt: skip
_RESERVED = {ADDRESS, CROSSING, ESTIMATE, NUMBER_NOT_FOUND, POSTCODE, STREET, TOWN, "point", "yes"}

# What people add to a name to say which namesake they mean, beside the kind itself.
OTHER_WORDS_FOR = {
    STATION: (
        "railway station", "train station", "bahnhof", "hauptbahnhof", "gare", "estação",
        "estación", "stazione", "станция", "站",
    ),
    "aerodrome": ("airport",),
    "place_of_worship": ("church",),
    "fuel": ("petrol station", "gas station"),
    TOWN: ("centre", "town centre", "city centre", "downtown", "zentrum", "centro"),
}  # fmt: skip
# Kinds that people also put before a name.
LEADING_WORDS = {
    *_LANDMARKS, *(word for words in OTHER_WORDS_FOR.values() for word in words), STATION,
    "hotel", "restaurant", "cafe", "bar", "pub", "cinema", "supermarket", "school", "parking",
}  # fmt: skip


def kind_of(tags: dict[str, str]) -> tuple[str, Standing]:
    """For anything but a street."""
    if (place := tags.get("place")) in SETTLEMENTS:
        return TOWN, Standing.LANDMARK if place in _SMALL_SETTLEMENTS else Standing.TOWN
    if tags.get("railway") in ("station", "halt"):
        return STATION, Standing.LANDMARK
    key = next((key for key in _KIND_KEYS if tags.get(key)), None)
    if key is None:
        return "place", Standing.ORDINARY
    kind = key if tags[key] in _RESERVED or key in ("building", "entrance") else tags[key]
    if kind in _MINOR or (key == "highway" and kind not in ("services", "rest_area", "pedestrian")):
        return kind, Standing.MINOR
    return kind, Standing.LANDMARK if kind in _LANDMARKS else Standing.ORDINARY


def overshadows(first: int, second: int, same_town: bool, apart_m: float) -> bool:
    """Whether a place of the first standing is plainly meant, and not its namesake."""
    return first < second and (
        first == Standing.TOWN
        or second == Standing.MINOR
        or same_town
        or apart_m < _NEIGHBOURHOOD_M
    )

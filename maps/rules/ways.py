"""What a way is to a car."""

from functools import lru_cache
from typing import NamedTuple

from maps.graph import RoadClass
from maps.osm.extract import Tags
from maps.rules import access, conditions, speeds, values
from maps.rules.access import ACCESS_KEYS, CAR_MODES, Access

DIRECTIONS = ("forward", "backward")
NOT_A_ROAD = "not a road"

# The class, and the speed limit taken where none is mapped: (in open country, in town).
_HIGHWAYS = {
    "motorway": (RoadClass.MOTORWAY, 115, 100),
    "motorway_link": (RoadClass.MOTORWAY, 55, 50),
    "trunk": (RoadClass.TRUNK, 100, 80),
    "trunk_link": (RoadClass.TRUNK, 55, 50),
    "primary": (RoadClass.PRIMARY, 85, 60),
    "primary_link": (RoadClass.PRIMARY, 45, 40),
    "secondary": (RoadClass.SECONDARY, 72, 50),
    "secondary_link": (RoadClass.SECONDARY, 40, 35),
    "tertiary": (RoadClass.TERTIARY, 58, 45),
    "tertiary_link": (RoadClass.TERTIARY, 35, 30),
    "unclassified": (RoadClass.MINOR, 45, 40),
    "road": (RoadClass.MINOR, 35, 30),
    "residential": (RoadClass.RESIDENTIAL, 35, 35),
    "living_street": (RoadClass.RESIDENTIAL, 12, 12),
    "service": (RoadClass.SERVICE, 22, 20),
    "track": (RoadClass.SERVICE, 18, 15),
}
_NOT_FOR_CARS = {"pedestrian", "footway", "path", "cycleway", "bridleway", "busway"}
_AMONG_WALKERS = (RoadClass.SERVICE, 10, 10)
_FERRY = (RoadClass.FERRY, 15, 15)
_DRIVEWAYS = {"driveway", "parking_aisle", "drive-through"}
_ONE_WAY = {
    **dict.fromkeys(("yes", "true", "1"), frozenset({"forward"})),
    **dict.fromkeys(("-1", "reverse"), frozenset({"backward"})),
    **dict.fromkeys(("no", "false", "0", "alternating"), frozenset(DIRECTIONS)),
    "reversible": frozenset[str](),
}
_TAKING_TURNS_KMH = 15
# No rule reads these. Without them most ways are tagged alike, and are judged once.
_DESCRIPTIVE_KEYS = (
    "name", "ref", "destination", "addr:", "tiger:", "wiki", "old_", "alt_", "note", "description",
    "source:name", "source:ref", "postal_code", "check_date", "cycleway", "sidewalk", "parking",
)  # fmt: skip


class Passage(NamedTuple):
    """One direction of a way."""

    access: Access
    closures: tuple[str, ...] = ()
    toll: bool = False
    limit_kmh: float | None = None


class WayRule(NamedTuple):
    road_class: RoadClass
    link: bool
    roundabout: bool
    unpaved: bool
    no_stopping: bool
    makes_junctions: bool  # unlike a driveway
    country_kmh: float
    town_kmh: float
    top_kmh: float  # what its surface allows
    crossing_min: float | None  # a ferry's time from end to end
    passages: tuple[Passage, ...]  # one for each of DIRECTIONS


def read_way(tags: Tags) -> WayRule | None:
    """None if cars cannot use it."""
    rule = judge_way(tags)
    return None if isinstance(rule, str) else rule


def judge_way(tags: Tags) -> WayRule | str:
    """The way's rule, or why cars cannot use it."""
    if "highway" not in tags and "route" not in tags:
        return NOT_A_ROAD
    return _judge(tuple(tag for tag in tags.items() if not tag[0].startswith(_DESCRIPTIVE_KEYS)))


@lru_cache(maxsize=20_000)
def _judge(pairs: tuple[tuple[str, str], ...]) -> WayRule | str:
    tags = dict(pairs)
    highway = tags.get("highway", "")
    if tags.get("route") in ("ferry", "shuttle_train") and highway not in _HIGHWAYS:
        kind, needs_leave_from = _FERRY, ACCESS_KEYS
    elif highway in _NOT_FOR_CARS:
        kind, needs_leave_from = _AMONG_WALKERS, CAR_MODES[:2]
    elif highway in _HIGHWAYS:
        is_rough = highway == "track" and tags.get("tracktype") in ("grade4", "grade5")
        kind, needs_leave_from = _HIGHWAYS[highway], CAR_MODES[:2] if is_rough else ()
    else:
        return "not for cars" if highway else NOT_A_ROAD
    directions = [
        direction
        for direction in DIRECTIONS
        if not needs_leave_from or access.is_allowed_by(tags, direction, needs_leave_from)
    ]
    if not directions:
        return "not for cars"
    if obstacle := _obstacle(tags):
        return obstacle
    directions = [direction for direction in directions if direction in _one_way_allows(tags)]
    if not directions:
        return "changing direction"

    is_driveway = kind is _AMONG_WALKERS or highway == "track" or tags.get("service") in _DRIVEWAYS
    least = Access.ENDS_ONLY if is_driveway else Access.OPEN
    passages = tuple(
        _passage(tags, direction, least) if direction in directions else Passage(Access.CLOSED)
        for direction in DIRECTIONS
    )
    if all(passage.access is Access.CLOSED for passage in passages):
        return "no access for cars"
    road_class, country_kmh, town_kmh = kind
    link = highway.endswith("_link")
    return WayRule(
        road_class=road_class,
        link=link,
        roundabout=_is_roundabout(tags),
        unpaved=kind is not _FERRY and _is_unpaved(tags),
        no_stopping=road_class in (RoadClass.MOTORWAY, RoadClass.FERRY)
        or link
        or tags.get("motorroad") == "yes"
        or tags.get("bridge", "no") != "no"
        or tags.get("tunnel", "no") != "no",
        makes_junctions=not is_driveway and kind is not _FERRY,
        country_kmh=country_kmh,
        town_kmh=town_kmh,
        top_kmh=_TAKING_TURNS_KMH
        if tags.get("oneway") == "alternating"
        else speeds.surface_kmh(tags),
        crossing_min=values.minutes(tags.get("duration", "")) if kind is _FERRY else None,
        passages=passages,
    )


def _obstacle(tags: Tags) -> str | None:
    if tags.get("area") == "yes":
        return "areas"
    if tags.get("construction", "no") not in ("minor", "widening", "no"):
        return "under construction"
    if tags.get("impassable") == "yes" or "impassable" in (
        tags.get("status"),
        tags.get("smoothness"),
    ):
        return "impassable"
    if tags.get("service") == "emergency_access":
        return "no access for cars"
    if _is_for_car_pools(tags, "hov:lanes"):
        return "for car pools"
    return "too low, narrow or weak" if access.is_too_tight(tags) else None


def _is_for_car_pools(tags: Tags, lanes_key: str) -> bool:
    lanes = tags.get(lanes_key) or tags.get("hov:lanes") or tags.get("hov", "")
    return all(lane == "designated" for lane in lanes.split("|"))


def _one_way_allows(tags: Tags) -> frozenset[str]:
    """The directions that are legal at all times."""
    implied = tags.get("highway") == "motorway" or _is_roundabout(tags)
    allowed = frozenset(DIRECTIONS)
    for key in (*(f"oneway:{mode}" for mode in CAR_MODES), "oneway"):
        for value, _ in conditions.clauses(tags.get(f"{key}:conditional", "")):
            allowed &= _ONE_WAY.get(value, allowed)
        if tags.get(key) in _ONE_WAY:
            return allowed & _ONE_WAY[tags[key]]
    return allowed & _ONE_WAY["yes" if implied else "no"]


def _passage(tags: Tags, direction: str, least: Access) -> Passage:
    if _is_for_car_pools(tags, f"hov:lanes:{direction}"):
        return Passage(Access.CLOSED)
    granted, closures = access.permission(tags, direction)
    toll_keys = (
        key + suffix
        for key in ("toll:motorcar", "toll:motor_vehicle", "toll")
        for suffix in (f":{direction}", "")
    )
    toll = next((tags[key] for key in toll_keys if key in tags), "no") == "yes"
    return Passage(max(granted or least, least), closures, toll, speeds.limit_kmh(tags, direction))


def _is_roundabout(tags: Tags) -> bool:
    return tags.get("junction") in ("roundabout", "circular")


def _is_unpaved(tags: Tags) -> bool:
    if surface := speeds.surface_of(tags):
        return surface in speeds.UNPAVED_SURFACES
    return tags.get("highway") == "track" and tags.get("tracktype") != "grade1"

"""What a node on a road is to a car: a barrier, a signal, a sign."""

from typing import NamedTuple

from maps.osm.extract import Tags
from maps.rules import access
from maps.rules.access import Access
from maps.rules.ways import DIRECTIONS

_BLOCKING = {
    "bollard", "block", "chain", "fence", "wall", "jersey_barrier", "debris", "stile", "turnstile",
    "kissing_gate", "cycle_barrier", "motorcycle_barrier", "bus_trap", "sump_buster",
    "full-height_turnstile", "log", "planter", "horse_stile", "retaining_wall",
}  # fmt: skip
_PASSING = {
    "toll_booth", "border_control", "cattle_grid", "entrance", "sally_port", "arch", "no",
    "height_restrictor", "kerb", "gate", "lift_gate", "swing_gate",
}  # fmt: skip
_BARRIER_SECONDS = {
    "gate": 30, "lift_gate": 30, "swing_gate": 30, "toll_booth": 15, "border_control": 60,
}  # fmt: skip
_SIGN_SECONDS = {"stop": 4, "give_way": 1.5}


class NodeRule(NamedTuple):
    access: Access = Access.OPEN
    closures: tuple[str, ...] = ()
    barrier_seconds: float = 0
    # These two hold a value for each of DIRECTIONS.
    signal: tuple[bool, ...] = (False, False)
    sign_seconds: tuple[float, ...] = (0, 0)
    mini_roundabout: bool = False

    @property
    def splits_road(self) -> bool:
        """Whether it matters on which side of the node a trip ends."""
        return self._replace(sign_seconds=(0, 0)) != NodeRule()


def read_node(tags: Tags) -> NodeRule:
    highway = tags.get("highway", "")
    facing = tags.get("traffic_signals:direction") or tags.get("direction")
    faces = [facing == direction or facing not in DIRECTIONS for direction in DIRECTIONS]
    # A sign with no direction faces one of the two, so each gets half its delay.
    sign_seconds = _SIGN_SECONDS.get(highway, 0) / (1 if tags.get("stop") == "all" else sum(faces))
    granted, closures = _passage(tags)
    return NodeRule(
        access=granted,
        closures=closures,
        barrier_seconds=_BARRIER_SECONDS.get(tags.get("barrier", ""), 0),
        signal=tuple(highway == "traffic_signals" and is_faced for is_faced in faces),
        sign_seconds=tuple(sign_seconds * is_faced for is_faced in faces),
        mini_roundabout=highway == "mini_roundabout",
    )


def _passage(tags: Tags) -> tuple[Access, tuple[str, ...]]:
    # Access keys on a doorway, a car park or a crossing speak of that, not of the road.
    is_other = "entrance" in tags or "amenity" in tags or tags.get("highway") == "crossing"
    if is_other and "barrier" not in tags:
        return Access.OPEN, ()
    if access.is_too_tight(tags):
        return Access.CLOSED, ()
    granted, closures = access.permission(tags)
    if tags.get("locked") == "yes" and granted is not Access.OPEN:
        return Access.CLOSED, ()
    usual = _usual_access(tags)
    if granted is None or not (
        granted is Access.CLOSED or access.is_allowed_by(tags, "", access.ACCESS_KEYS)
    ):
        granted = max(granted or usual, usual)
    return granted, closures


def _usual_access(tags: Tags) -> Access:
    barrier = tags.get("barrier", "no")
    is_high_kerb = tags.get("kerb") == "raised" and tags.get("highway") != "crossing"
    if barrier == "kerb" and is_high_kerb:
        return Access.CLOSED
    if barrier in _BLOCKING and tags.get("bollard") != "rising":
        return Access.CLOSED
    return Access.OPEN if barrier in _PASSING else Access.ENDS_ONLY

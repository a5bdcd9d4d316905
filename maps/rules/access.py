"""Whether a car may pass, by the access keys of a way or a node."""

from enum import IntEnum
from typing import NamedTuple

from maps.osm.extract import Tags
from maps.rules import conditions, values

# From the most specific to the least.
CAR_MODES = ("motorcar", "motor_vehicle", "vehicle")
ACCESS_KEYS: tuple[str, ...] = (*CAR_MODES, "access")

_ENDS_ONLY = {
    "destination", "private", "customers", "customer", "delivery", "permit", "residents", "unknown",
}  # fmt: skip
_CLOSED = {"no", "agricultural", "forestry", "emergency", "military", "psv", "bus", "taxi"}


class Access(IntEnum):
    OPEN = 0
    ENDS_ONLY = 1
    CLOSED = 2


class Permission(NamedTuple):
    access: Access | None  # None if no key speaks of cars
    closures: tuple[str, ...] = ()  # times when it is ends only


def permission(tags: Tags, direction: str = "", keys: tuple[str, ...] = ACCESS_KEYS) -> Permission:
    """`direction` is "forward", "backward", or "" for a node."""
    access = None
    closures: list[str] = []
    for key in [name for mode in keys for name in (f"{mode}:{direction}", mode)]:
        if conditional := tags.get(f"{key}:conditional"):
            closures += [
                when
                for value, when in conditions.clauses(conditional)
                if _read(value) > Access.OPEN
            ]
        if value := tags.get(key):
            access = _read(value)
            break
    if not all(map(conditions.is_timed, closures)):
        return Permission(max(access or Access.OPEN, Access.ENDS_ONLY))
    return Permission(access, tuple(closures))


def _read(value: str) -> Access:
    """The most open of the values listed."""
    return min(map(_read_one, values.listed(value.lower())), default=Access.OPEN)


def _read_one(value: str) -> Access:
    if value in _CLOSED:
        return Access.CLOSED
    return Access.ENDS_ONLY if value in _ENDS_ONLY else Access.OPEN


def is_allowed_by(tags: Tags, direction: str, keys: tuple[str, ...]) -> bool:
    """Whether one of these keys lets cars in, for a way that is closed unless one does."""
    plain = {key: value for key, value in tags.items() if not key.endswith(":conditional")}
    return permission(plain, direction, keys).access in (Access.OPEN, Access.ENDS_ONLY)


def is_too_tight(tags: Tags) -> bool:
    """Whether a limit on size or weight shuts out a car."""
    return any(
        0 < (values.size(dimension, tags[key]) or needed) < needed
        for dimension, needed in values.CAR.items()
        for key in (f"max{dimension}", f"max{dimension}:physical")
        if key in tags
    )

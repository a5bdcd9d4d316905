"""What the index lists."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from maps.arrays import Floats
from maps.places.kinds import Standing


class Locality(NamedTuple):
    town: str = ""
    district: str = ""
    postcode: str = ""


@dataclass(slots=True, eq=False)
class Entry:
    """A place with a name. A street has an entry for each town that it runs through."""

    name: str
    kind: str
    standing: Standing
    lon: float
    lat: float
    locality: Locality
    street: str = ""
    aliases: tuple[str, ...] = ()
    fame: int = 0
    other_parts: list[Entry] = field(default_factory=list)
    junctions: bytes = b""
    suffix: str = ""  # what follows the name in its label


@dataclass(slots=True, eq=False)
class House:
    street: Entry
    number: str
    kind: str
    lon: float
    lat: float
    locality: Locality
    suffix: str = ""


def points_of(places: list[Entry] | list[House]) -> Floats:
    return np.array([(place.lon, place.lat) for place in places]).reshape(-1, 2)

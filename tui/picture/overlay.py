"""What a trip adds to the map. Points are (lon, lat), and lines are arrays of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from maps.arrays import Floats

type Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Overlay:
    routes: Mapping[str, Floats] = field(default_factory=dict)  # by letter
    highlighted: str | None = None
    start: Point | None = None
    end: Point | None = None
    vias: Sequence[Point] = ()
    avoided: Sequence[Floats] = ()
    junction: Point | None = None
    crosshair: tuple[int, int] | None = None  # column and row

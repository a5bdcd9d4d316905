"""The respects in which one route can beat another, and the words for each."""

from typing import NamedTuple

import numpy as np

from engine.features import COUNTS, HIGHWAY, TURNS, Feature, Vector, ones_at
from tui.wording.language import counted
from tui.wording.times import duration
from tui.wording.units import Units


class Respect(NamedTuple):
    noun: str
    features: tuple[Feature, ...]  # added up; less is better
    notable: float  # a difference that a driver would just remark on
    less: str
    least: str

    @property
    def none(self) -> str:
        return f"no {self.least.partition(' ')[2] or self.noun}"

    def change(self, amount: float, units: Units) -> str:
        """`3 fewer turns`, `50 s slower`, `1.2 km more highway`."""
        size, is_less = abs(amount), amount < 0
        if self is TIME:
            return f"{duration(size)} {'faster' if is_less else 'slower'}"
        if self is DISTANCE:
            return f"{units.distance(size)} {'shorter' if is_less else 'longer'}"
        if self.features[0] in COUNTS:
            return counted(size, f"{'fewer' if is_less else 'more'} {self.noun}")
        return f"{units.distance(size)} {'less' if is_less else 'more'} {self.noun}"


def _count(noun: str, notable: float, *features: Feature) -> Respect:
    return Respect(noun, features, notable, f"fewer {noun}s", f"fewest {noun}s")


def _length(noun: str, notable: float, *features: Feature) -> Respect:
    return Respect(noun, features, notable, f"less {noun}", f"least {noun}")


TIME = Respect("time", (Feature.TIME_MIN,), 0.2, "faster", "fastest")
DISTANCE = Respect("distance", (Feature.DISTANCE_KM,), 0.2, "shorter", "shortest")
ALL_TURNS = _count("turn", 1, *TURNS)
LEFT_TURNS = _count("left turn", 1.1, Feature.LEFT_TURNS)
RIGHT_TURNS = _count("right turn", 2, Feature.RIGHT_TURNS)
U_TURNS = _count("U-turn", 0.7, Feature.U_TURNS)
INTERSECTIONS = _count("intersection", 6, Feature.INTERSECTIONS)
SIGNALS = _count("signal", 1.5, Feature.SIGNALS)
HIGHWAYS = _length("highway", 0.7, *HIGHWAY)
TOLLS = _length("toll road", 0.2, Feature.TOLL_KM)
FERRIES = _length("ferry", 0.1, Feature.FERRY_KM)
UNPAVED = _length("unpaved road", 0.1, Feature.UNPAVED_KM)

# Those that the table shows come first.
RESPECTS = (
    TIME, DISTANCE, ALL_TURNS, LEFT_TURNS, RIGHT_TURNS, U_TURNS, INTERSECTIONS, SIGNALS,
    HIGHWAYS, TOLLS, FERRIES, UNPAVED,
    _count("roundabout", 1.5, Feature.ROUNDABOUTS),
    _length("side street", 0.5, Feature.MINOR_KM, Feature.RESIDENTIAL_KM, Feature.SERVICE_KM),
    _length("main road", 1.5, Feature.PRIMARY_KM, Feature.SECONDARY_KM),
    _length("motorway", 3, Feature.MOTORWAY_KM),
    _length("trunk road", 3, Feature.TRUNK_KM),
    _length("primary road", 3, Feature.PRIMARY_KM),
    _length("secondary road", 3, Feature.SECONDARY_KM),
    _length("tertiary road", 3, Feature.TERTIARY_KM),
    _length("minor road", 1.5, Feature.MINOR_KM),
    _length("residential street", 1, Feature.RESIDENTIAL_KM),
    _length("service road", 0.7, Feature.SERVICE_KM),
)  # fmt: skip
SHOWN = RESPECTS.index(UNPAVED) + 1

_SUMS = np.array([ones_at(*respect.features) for respect in RESPECTS]).T
NOTABLE = np.array([respect.notable for respect in RESPECTS])


def amounts(features: Vector) -> Vector:
    """A route's amount in each of RESPECTS; or a row of them for each of several routes."""
    return features @ _SUMS

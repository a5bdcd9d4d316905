"""The ways in which drivers differ. Here traffic keeps right, so a left turn crosses it."""

from typing import NamedTuple

import numpy as np

from engine.features import CLASSES, HIGHWAY, TURNS, Feature, Vector, ones_at, vector

# Features that are learned together. Each other feature is a taste by itself.
_RELATED = (
    TURNS,
    HIGHWAY,
    (Feature.PRIMARY_KM, Feature.SECONDARY_KM, Feature.TERTIARY_KM),
    (Feature.MINOR_KM, Feature.RESIDENTIAL_KM, Feature.SERVICE_KM),
)
TASTES = np.array([next((g[0] for g in _RELATED if f in g), f) for f in Feature], np.intp)


class Leaning(NamedTuple):
    weights: Vector  # what it adds, at a usual strength
    share: float  # of drivers who have it at all


LEANINGS = {
    "fuss": Leaning(
        vector(
            distance_km=0.08, left_turns=0.12, right_turns=0.07, u_turns=0.6,
            intersections=0.004, signals=0.04, roundabouts=0.04,
            minor_km=0.05, residential_km=0.15, service_km=0.4, toll_km=0.05, unpaved_km=0.8,
        ),
        0.6,
    ),
    "distance": Leaning(vector(distance_km=1), 0.2),
    "turns": Leaning(vector(left_turns=0.5, right_turns=0.45, u_turns=0.9), 0.2),
    "left turns": Leaning(vector(left_turns=0.8, u_turns=0.8), 0.15),
    "right turns": Leaning(vector(right_turns=0.6), 0.1),
    "u-turns": Leaning(vector(u_turns=2), 0.15),
    "intersections": Leaning(vector(intersections=0.1), 0.15),
    "signals": Leaning(vector(signals=0.6), 0.18),
    "roundabouts": Leaning(vector(roundabouts=0.8), 0.13),
    "highways": Leaning(1.0 * ones_at(*HIGHWAY), 0.15),
    "other roads": Leaning(0.7 * (ones_at(*CLASSES) - ones_at(*HIGHWAY)), 0.13),
    "main roads": Leaning(
        vector(motorway_km=0.8, trunk_km=0.8, primary_km=0.8, secondary_km=0.4), 0.07
    ),
    "lesser roads": Leaning(
        vector(secondary_km=0.2, tertiary_km=0.6, minor_km=1, residential_km=1, service_km=1), 0.08
    ),
    "small roads": Leaning(vector(minor_km=1.2, residential_km=1.5, service_km=1.8), 0.15),
    "tolls": Leaning(vector(toll_km=1.5), 0.2),
    "unpaved": Leaning(vector(unpaved_km=3), 0.2),
    "ferries": Leaning(vector(ferry_km=3), 0.2),
    # The less of a trip that a class makes up, the more it takes to matter.
    **{
        road.key: Leaning(strength * ones_at(road), 0.1)
        for road, strength in zip(CLASSES, (1, 1.3, 1.2, 1.2, 1.5, 2.5, 2.2, 2.5), strict=True)
    },
}  # fmt: skip

_MIRROR = np.arange(len(Feature))
_MIRROR[[Feature.LEFT_TURNS, Feature.RIGHT_TURNS]] = Feature.RIGHT_TURNS, Feature.LEFT_TURNS


def mirrored(values: Vector, drives_on_left: bool) -> Vector:
    """Features or weights, from a map's side of the road to the right-hand one, or back."""
    return np.ascontiguousarray(values[..., _MIRROR]) if drives_on_left else values


def mirrored_feature(feature: Feature, drives_on_left: bool) -> Feature:
    return Feature(_MIRROR[feature]) if drives_on_left else feature

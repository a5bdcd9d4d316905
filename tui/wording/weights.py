"""Weights in human units, and what a choice changed."""

from collections.abc import Sequence

import numpy as np

from engine.features import Feature, Vector
from engine.priors import TYPICAL_TRIP
from tui.wording.language import capitalised, listed
from tui.wording.times import duration
from tui.wording.units import Units

NAMES = {
    Feature.TIME_MIN: "time",
    Feature.DISTANCE_KM: "distance",
    Feature.LEFT_TURNS: "left turns",
    Feature.RIGHT_TURNS: "right turns",
    Feature.U_TURNS: "U-turns",
    Feature.INTERSECTIONS: "intersections",
    Feature.SIGNALS: "signals",
    Feature.ROUNDABOUTS: "roundabouts",
    Feature.MOTORWAY_KM: "motorway",
    Feature.TRUNK_KM: "trunk road",
    Feature.PRIMARY_KM: "primary road",
    Feature.SECONDARY_KM: "secondary road",
    Feature.TERTIARY_KM: "tertiary road",
    Feature.MINOR_KM: "minor road",
    Feature.RESIDENTIAL_KM: "residential street",
    Feature.SERVICE_KM: "service road",
    Feature.TOLL_KM: "toll road",
    Feature.UNPAVED_KM: "unpaved road",
    Feature.FERRY_KM: "ferry",
}


def one_of(feature: Feature, units: Units) -> str:
    """What a weight is the price of: `a left turn`, `a mile of motorway`."""
    name = NAMES[feature]
    if feature is Feature.TIME_MIN:
        return "a minute of driving"
    if feature.key.endswith("_km"):
        return f"a {units.word} of {name}"
    return f"{'an' if feature is Feature.INTERSECTIONS else 'a'} {name.removesuffix('s')}"


def worth(feature: Feature, weight: float, units: Units) -> str:
    """The price of `one_of` the feature, as driving time: `25 s`."""
    return duration(weight * units.km if feature.key.endswith("_km") else weight)


def weight_in_words(feature: Feature, weight: float, units: Units) -> str:
    return f"{one_of(feature, units)} = {worth(feature, weight, units)}"


def biggest_change(before: Vector, after: Vector, units: Units) -> str | None:
    """The change that matters most on a typical trip; None if none is large enough to show."""
    effects = np.abs(after - before) * np.maximum(TYPICAL_TRIP, 0.5)
    for feature in map(Feature, np.argsort(-effects, kind="stable").tolist()):
        was, now = worth(feature, before[feature], units), worth(feature, after[feature], units)
        if was != now:
            return f"{capitalised(one_of(feature, units))} is now worth {now} to you (was {was})."
    return None


def after_select(
    before: Vector, after: Vector, units: Units, new_contexts: Sequence[str] = ()
) -> str:
    if new_contexts:
        return f"Byway now learns your tastes for {listed(list(new_contexts))} separately."
    return biggest_change(before, after, units) or "Noted. That fits what Byway knew of you."


def after_undo(before: Vector, after: Vector, units: Units) -> str:
    return f"Your last choice is forgotten. {biggest_change(before, after, units) or ''}".rstrip()

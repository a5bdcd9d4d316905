"""A route as something to read: its title, its legs and its steps."""

from itertools import pairwise
from typing import TYPE_CHECKING

from engine.features import Feature, Vector
from engine.itinerary import Itinerary
from tui.wording.columns import lined_up
from tui.wording.times import duration
from tui.wording.units import Units

if TYPE_CHECKING:
    from engine.directions import Step
    from engine.route import Route


def trip_title(itinerary: Itinerary) -> str:
    return f"{itinerary.start.label} to {itinerary.end.label}"


def summary(features: Vector, units: Units) -> str:
    """`13 min, 9.1 km`."""
    time, distance = features[Feature.TIME_MIN], features[Feature.DISTANCE_KM]
    return f"{duration(time)}, {units.distance(distance)}"


def step_distance(step: Step, units: Units) -> str:
    """How far to drive after the manoeuvre; nothing on arrival."""
    return units.distance(step.distance_m / 1000) if step.distance_m >= 0.5 else ""


def step_lines(route: Route, units: Units) -> list[str]:
    rows = [
        (f"{number}.", " · ".join(filter(None, (step.text, step_distance(step, units)))))
        for number, step in enumerate(route.steps, 1)
    ]
    return lined_up(rows, right=[0])


def leg_lines(itinerary: Itinerary, route: Route, units: Units) -> list[str]:
    """A line for each leg, if there are several."""
    if len(route.legs) == 1:
        return []
    return [
        f"Leg {number}: {start.label} to {end.label}: {summary(leg, units)}"
        for number, ((start, end), leg) in enumerate(
            zip(pairwise(itinerary.places), route.legs, strict=True), 1
        )
    ]

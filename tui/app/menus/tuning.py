"""A driver's say in their profile: pins, presets and units."""

from functools import partial

from engine.features import Feature
from profiles.outlook import GENERAL, spelling
from profiles.presets import PRESETS, mirrored_preset
from profiles.records import Units
from profiles.tuning import with_bound, with_presets, without_bound
from tui.app.dialogs.picker import IN_USE, Option, Picker
from tui.app.dialogs.question import Question
from tui.app.journey import Journey
from tui.wording.bounds import parse_range
from tui.wording.language import capitalised
from tui.wording.weights import NAMES, one_of

_UNITS: dict[str, Units | None] = {
    "As on the map's road signs": None,
    "Kilometres": "metric",
    "Miles": "imperial",
}


def pin_question(journey: Journey, feature: Feature) -> Question:
    thing = one_of(feature, journey.guide.units)
    about = f"How much driving time is {thing} worth? Like 25s or 2min, or a range like 10..30s."
    return Question(f"Pin {NAMES[feature]}", about, partial(set_bounds, journey, feature))


def set_bounds(journey: Journey, feature: Feature, text: str) -> None:
    """In the context that the driver has named, if any; otherwise in all."""
    advisor, units = journey.guide.advisor, journey.guide.units
    driver, on_left = advisor.driver, advisor.occasion().drives_on_left
    named = advisor.context
    context = spelling(driver.model, named) if named and named != GENERAL else ""
    limits = parse_range(feature, text)
    if limits is None:
        change = partial(without_bound, feature=feature, drives_on_left=on_left, context=context)
    else:
        per = units.km if feature.key.endswith("_km") and "/" not in text else 1
        low, high = limits[0] / per, limits[1] and limits[1] / per
        change = partial(
            with_bound, feature=feature, low=low, high=high, drives_on_left=on_left, context=context
        )
    outcome = "is held as you asked" if limits else "will be learned again"
    journey.alter(partial(driver.tune, change), f"{capitalised(one_of(feature, units))} {outcome}.")


def preset_menu(journey: Journey) -> Picker:
    advisor = journey.guide.advisor
    driver, on_left = advisor.driver, advisor.occasion().drives_on_left
    chosen = {mirrored_preset(name, on_left) for name in driver.tuning.presets}

    def option(name: str) -> Option:
        change = partial(with_presets, names=sorted(chosen ^ {name}), drives_on_left=on_left)
        news = f"The preset {name} is {'off' if name in chosen else 'on'}."
        toggle = partial(journey.alter, partial(driver.tune, change), news)
        return Option(
            f"[{'x' if name in chosen else ' '}] {name}", toggle, PRESETS[name].description
        )

    return Picker("Presets", list(map(option, PRESETS)))


def units_menu(journey: Journey) -> Picker:
    driver = journey.guide.advisor.driver
    options = [
        Option(
            name,
            partial(journey.alter, partial(driver.set_units, units), "", replan=False),
            IN_USE if units == driver.settings.units else "",
        )
        for name, units in _UNITS.items()
    ]
    return Picker("Units", options)

"""`byway profile set` and `presets`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import click
from msgspec.structs import replace

from engine.features import KEYS, Feature, by_key
from maps.errors import BadRequest
from profiles.outlook import GENERAL, spelling
from profiles.presets import PRESETS
from profiles.records import LearnerName, Tuning, Units
from profiles.tastes import mirrored_feature
from profiles.tuning import with_bound, with_presets, without_bound
from tui.cli.advice import units_of
from tui.cli.output import aligned, report
from tui.cli.profile_subject import the_advisor
from tui.wording.bounds import Range, parse_minutes, parse_range
from tui.wording.language import listed
from tui.wording.weights import weight_in_words

_UNITS: dict[str, Units | None] = {"metric": "metric", "imperial": "imperial", "auto": None}
_LEARNERS: dict[str, LearnerName] = {"byway": "byway", "paper": "paper", "paper_lp": "paper"}
_CONTEXTS = {"auto": True, "off": False}
_SETTINGS = ("preset", "learner", "contexts", "units")
_KEY = re.compile(r"(?:^|[\s,]+)([a-z_]+)\s*([<>]?=)\s*")


class Assignment(NamedTuple):
    key: str
    sign: str
    value: str


@click.command("set")
@click.argument("words", metavar="KEY=VALUE...", nargs=-1, required=True)
def set_(words: tuple[str, ...]) -> None:
    """Pin or bound weights, start from presets, or change a setting.

    \b
      left_turns=25s         pin a weight; a bare number is minutes, each or per km
      toll_km=1..3           keep it in a range; also 'toll_km>=1' and 'toll_km<=90s/mi'
      left_turns=auto        let it be learned again
      preset=avoids-highways,few-turns   (or none; see `byway profile presets`)
      learner=paper          the LP as Fiechter and Rogers published it (or byway)
      contexts=off           never split choices by time or trip length (or auto)
      units=imperial         (or metric, or auto to follow the map)

    With --context, a pin or a bound holds in that context alone.
    """
    assignments, advisor = _parse(words), the_advisor()
    driver, on_left = advisor.driver, advisor.occasion().drives_on_left
    named = advisor.context
    context = "" if named in (None, GENERAL) else spelling(driver.model, str(named))
    if context and (whole := [each.key for each in assignments if each.key in _SETTINGS]):
        raise BadRequest(f"{listed(whole)} can be set only for a whole driver, without --context.")
    units = [_picked(each, _UNITS) for each in assignments if each.key == "units"]
    if len(units) < len(assignments):
        driver.tune(lambda tuning: _tuned(tuning, assignments, on_left, context))
    if units:
        driver.set_units(units[-1])
    weights = advisor.weights()
    features = dict.fromkeys(_feature(each) for each in assignments if each.key in KEYS)
    report(
        {"weights": by_key(weights), "choices": driver.choices},
        [
            f"Set for {driver.name}{f' in {context}' if context else ''}.",
            *(f"  {weight_in_words(f, weights[f], units_of(advisor))}" for f in features),
        ],
    )


@click.command()
def presets() -> None:
    """List the tastes that a driver can start from, with `byway profile set preset=NAME`."""
    report(
        {"presets": [{"name": n, "description": p.description} for n, p in PRESETS.items()]},
        aligned((name, preset.description) for name, preset in PRESETS.items()),
    )


def _parse(words: Sequence[str]) -> list[Assignment]:
    text = " ".join(words).strip().lower()
    if "=" not in text:
        text = text.replace(" ", "=", 1)  # as in `set units metric`
    before, *parts = _KEY.split(text)
    if before or not parts:
        raise BadRequest("Write KEY=VALUE, such as left_turns=25s. See `byway profile set --help`.")
    assignments = [Assignment(*parts[i : i + 3]) for i in range(0, len(parts), 3)]
    for key, sign, _ in assignments:
        if key not in KEYS and (key not in _SETTINGS or sign != "="):
            known = ", ".join((*KEYS, *_SETTINGS))
            raise BadRequest(f"{key}{sign} is nothing that can be set. The keys are {known}.")
    return assignments


def _tuned(tuning: Tuning, assignments: list[Assignment], on_left: bool, context: str) -> Tuning:
    ranges: dict[Feature, Range | None] = {}
    for each in assignments:
        if each.key == "learner":
            tuning = replace(tuning, learner=_picked(each, _LEARNERS))
        elif each.key == "contexts":
            tuning = replace(tuning, automatic_contexts=_picked(each, _CONTEXTS))
        elif each.key == "preset":
            names = [] if each.value == "none" else each.value.split(",")
            tuning = with_presets(tuning, names, on_left)
        elif each.key in KEYS:
            feature = _feature(each)
            stored = _stored_range(tuning, mirrored_feature(feature, on_left), context)
            ranges[feature] = _range(each, ranges.get(feature, stored))
    # All are lifted first, so that new bounds are not refused for the sake of those they replace.
    for feature in ranges:
        tuning = without_bound(tuning, feature, on_left, context)
    for feature, limits in ranges.items():
        if limits:
            tuning = with_bound(tuning, feature, *limits, on_left, context)
    return tuning


def _stored_range(tuning: Tuning, kept: Feature, context: str) -> Range | None:
    """The bound that a one-sided bound adds to. A pin is replaced instead."""
    for bound in tuning.bounds:
        if (bound.feature, bound.context) == (kept.key, context) and bound.low != bound.high:
            return bound.low, bound.high
    return None


def _range(assignment: Assignment, earlier: Range | None) -> Range | None:
    feature, (low, high) = _feature(assignment), earlier or (0.0, None)
    if assignment.sign == "=":
        return parse_range(feature, assignment.value)
    limit = parse_minutes(feature, assignment.value)
    return (limit, high) if assignment.sign == ">=" else (low, limit)


def _feature(assignment: Assignment) -> Feature:
    return Feature(KEYS.index(assignment.key))


def _picked[T](assignment: Assignment, options: dict[str, T]) -> T:
    if assignment.value not in options:
        raise BadRequest(f"{assignment.key} can be {listed(list(options), 'or')}.")
    return options[assignment.value]

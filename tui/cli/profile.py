"""`byway profile`: looking at a driver, and undoing a choice."""

from typing import Any

import click
import msgspec
import numpy as np

from engine.features import KEYS, Feature, by_key
from profiles.driver import Driver
from profiles.portrait import portrait
from profiles.presets import mirrored_preset
from profiles.records import Entry
from profiles.store import Store
from profiles.tastes import mirrored
from tui import config
from tui.cli.advice import units_of
from tui.cli.options import depart_option
from tui.cli.output import aligned, report
from tui.cli.profile_files import export, import_, remove, reset
from tui.cli.profile_learn import learn
from tui.cli.profile_places import avoid, ban, place, settings_document
from tui.cli.profile_set import presets, set_
from tui.cli.profile_subject import driver_argument, the_advisor, the_driver
from tui.exports.places import place_document
from tui.wording.language import counted, listed
from tui.wording.portrait import entry_cells, trait_cells
from tui.wording.times import parse_departure
from tui.wording.weights import after_undo


@click.group(commands=[set_, presets, place, avoid, ban, learn, export, import_, reset, remove])
def profile() -> None:
    """See and change what Byway knows of a driver."""


@profile.command("list")
def list_() -> None:
    """List the drivers. The default has a star."""
    drivers, default = Store().drivers(), config.default_driver()
    rows = [
        ("*" if name == default else "", name, counted(n, "choice")) for name, n in drivers.items()
    ]
    report(
        {
            "drivers": [{"name": name, "choices": n} for name, n in drivers.items()],
            "default": default,
        },
        aligned(rows) if rows else ["No drivers yet. One is created at their first choice."],
    )


@profile.command()
@driver_argument
@depart_option
def show(name: str | None, depart: str | None) -> None:
    """Show what each thing is worth to a driver, and why Byway thinks so.

    A weight is observed if it has differed between routes that you chose among, inferred if it
    only moved with others, and default if it is where you started.
    """
    advisor = the_advisor(name)
    driver, occasion, units = advisor.driver, advisor.occasion(), units_of(advisor)
    if depart is not None:
        occasion = occasion._replace(depart=parse_departure(depart, occasion.depart))
    seen, tuning = portrait(driver, occasion), driver.tuning
    chosen = [mirrored_preset(preset, occasion.drives_on_left) for preset in tuning.presets]
    document = {
        "driver": driver.name,
        "choices": driver.choices,
        "context": seen.context or None,
        "weights": {trait.feature.key: trait.weight for trait in seen.traits},
        "basis": {trait.feature.key: trait.basis for trait in seen.traits},
        "bounds": {
            trait.feature.key: {"low": trait.low, "high": trait.high}
            for trait in seen.traits
            if (trait.low, trait.high) != (None, None)
        },
        "held_by": {trait.feature.key: trait.held_by for trait in seen.traits if trait.held_by},
        "support": [_entry_document(entry) for entry in seen.support],
        "contexts": _contexts_document(driver),
        "learner": tuning.learner,
        "presets": chosen,
        **settings_document(driver.settings),
    }
    lines = [f"{driver.name}: {counted(driver.choices, 'choice')}"]
    if contexts := document["contexts"]:
        names = [f"{each['name']} ({each['choices']})" for each in _contexts_document(driver)]
        lines.append(f"Contexts: {listed(names)}")
    if contexts or seen.context:
        lines.append(f"In force: {seen.context or 'the general model'}")
    if chosen:
        lines.append(f"Started from: {listed(chosen)}")
    if tuning.learner == "paper":
        lines.append("Learner: the LP of Fiechter and Rogers, as published")
    # Time is the unit, unless the paper's LP has given it no weight.
    traits = [t for t in seen.traits if t.feature is not Feature.TIME_MIN or t.weight != 1]
    lines += ["", *aligned(("", *trait_cells(trait, units)) for trait in traits)]
    if seen.support:
        rows = [
            (*entry_cells(entry), "(outweighed)" if entry.number in seen.overruled else "")
            for entry in seen.support
        ]
        lines += ["", "The choices that hold them there", *aligned(rows, right=[0])]
    report(document, lines)


@profile.command()
@driver_argument
@click.option("--limit", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N.")
def history(name: str | None, limit: int | None) -> None:
    """List a driver's choices, oldest first."""
    driver = the_driver(name)
    entries = driver.history(limit)
    rows = [(*entry_cells(entry), entry.context) for entry in entries]
    report(
        {"driver": driver.name, "choices": [_entry_document(entry) for entry in entries]},
        aligned(rows, right=[0]) if rows else [f"{driver.name} has made no choices."],
    )


@profile.command()
@driver_argument
def undo(name: str | None) -> None:
    """Take back the last choice, and restore the weights from before it."""
    advisor = the_advisor(name)
    lesson = advisor.undo()
    report(
        {"weights": by_key(lesson.after), "choices": lesson.choices},
        [after_undo(lesson.before, lesson.after, units_of(advisor))],
    )


def _contexts_document(driver: Driver) -> list[dict[str, Any]]:
    model = driver.model
    rules = {situation.name: msgspec.to_builtins(situation) for situation, _ in model.automatic}
    return [
        {**rules.get(name, {}), "name": name, "automatic": name in rules, "choices": each.choices}
        for name, each in model.contexts.items()
    ]


def _entry_document(entry: Entry) -> dict[str, Any]:
    decision = entry.decision
    start, *vias, end = map(place_document, decision.places)
    ids = decision.ids or [None] * len(decision.routes)
    return {
        "number": entry.number,
        "made": entry.made,
        "depart": decision.depart,
        "map": decision.map,
        "context": entry.context or None,
        "from": start,
        "via": vias,
        "to": end,
        "selected": ids[decision.taken],
        "routes": [
            {
                "id": route_id,
                "taken": i == decision.taken,
                "features": dict(zip(KEYS, features, strict=True)),
            }
            for i, (route_id, features) in enumerate(zip(ids, decision.routes, strict=True))
        ],
        "weights": by_key(mirrored(np.array(entry.weights), decision.drives_on_left)),
    }

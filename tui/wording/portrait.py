"""A driver's weights and past choices, as the cells of a table."""

from engine.features import Feature
from profiles.portrait import Trait
from profiles.records import Entry
from tui.wording.times import duration
from tui.wording.units import Units
from tui.wording.weights import weight_in_words, worth


def trait_cells(trait: Trait, units: Units) -> tuple[str, ...]:
    """Its worth, its basis, and any bounds and choices that hold it."""
    feature, notes = trait.feature, []
    if trait.low != trait.high:
        limits = (("at least", trait.low), ("at most", trait.high))
        notes = [f"{side} {worth(feature, x, units)}" for side, x in limits if x is not None]
    if trait.held_by:
        notes.append(f"held by {', '.join(f'#{number}' for number in trait.held_by)}")
    return weight_in_words(feature, trait.weight, units), trait.basis, "; ".join(notes)


def entry_cells(entry: Entry) -> tuple[str, ...]:
    """Its number, time and trip, and the route taken."""
    decision = entry.decision
    minutes = [route[Feature.TIME_MIN] for route in decision.routes]
    unlettered = "a drive" if decision.outline else "ranked first"
    taken = decision.ids[decision.taken] if decision.ids else unlettered
    slower = minutes[decision.taken] - min(minutes)
    return (
        f"#{entry.number}",
        f"{decision.depart:%a %Y-%m-%d %H:%M}",
        f"{decision.places[0].label} to {decision.places[-1].label}",
        f"{taken} of {len(minutes)}, {f'+{duration(slower)}' if slower else 'the fastest'}",
    )

"""Which of a driver's contexts is in force on an occasion."""

from datetime import datetime
from typing import NamedTuple

import numpy as np

from engine.features import Vector
from profiles.names import checked_name, folded
from profiles.records import Decision, Learned, Model
from profiles.tastes import mirrored
from profiles.tuning import prior_for
from profiles.whereabouts import span_km

AUTOMATIC = "auto"  # in place of a context's name: let the trip pick
GENERAL = "general"  # likewise: the general model, whatever the trip


class Occasion(NamedTuple):
    drives_on_left: bool
    context: str | None  # as the driver named it
    depart: datetime
    span_km: float | None = None

    @staticmethod
    def of(decision: Decision) -> Occasion:
        context = decision.context or decision.filed_under or None
        return Occasion(decision.drives_on_left, context, decision.depart, span_km(decision.places))


class Outlook(NamedTuple):
    context: str  # empty for the general model
    weights: Vector  # for the occasion's side of the road
    learned: Learned
    drives_on_left: bool


def context_named(name: str | None) -> str | None:
    """A context as a user gave it, checked; None where each trip is to pick its own."""
    if name is None or name == "":
        return None
    name = checked_name(name, "context")
    return {AUTOMATIC: None, GENERAL: GENERAL}.get(folded(name), name)


def context_in_force(model: Model, occasion: Occasion) -> str:
    if occasion.context is not None:
        return "" if occasion.context == GENERAL else spelling(model, occasion.context)
    for situation, _ in model.automatic:
        if situation.covers(occasion.depart, occasion.span_km):
            return situation.name
    return ""


def outlook(model: Model, occasion: Occasion) -> Outlook:
    context = context_in_force(model, occasion)
    learned = model.contexts.get(context) or model.general
    learned = learned or Learned(tuple(prior_for(model.tuning).start.tolist()))
    weights = mirrored(np.array(learned.weights), occasion.drives_on_left)
    return Outlook(context, weights, learned, occasion.drives_on_left)


def filing(model: Model, context: str | None) -> tuple[str, str]:
    """A decision's `context` and `filed_under`, when it is made with that context named."""
    if context is None or context == GENERAL:
        return "", context or ""
    name = spelling(model, context)
    return ("", name) if name in model.contexts and name not in model.named else (name, "")


def spelling(model: Model, context: str) -> str:
    """The name as the model has it, if it has it in any case."""
    return next((name for name in model.contexts if folded(name) == folded(context)), context)

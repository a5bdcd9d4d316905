"""What Byway believes of a driver, weight by weight, and on what grounds."""

from enum import StrEnum
from typing import NamedTuple

from engine.features import Feature
from profiles.driver import Driver
from profiles.outlook import Occasion, outlook
from profiles.records import Entry
from profiles.tastes import mirrored_feature
from profiles.tuning import bounds_in, prior_for


class Basis(StrEnum):
    OBSERVED = "observed"  # it has differed between routes that the driver chose among
    INFERRED = "inferred"  # it has not, but it moved with others
    DEFAULT = "default"  # it is where the driver started
    PINNED = "pinned"


class Trait(NamedTuple):
    feature: Feature
    weight: float
    basis: Basis
    low: float | None  # as the driver has bounded it
    high: float | None
    held_by: tuple[int, ...]  # the numbers of the choices that hold it there


class Portrait(NamedTuple):
    context: str
    choices: int  # made in that context
    traits: list[Trait]
    support: list[Entry]  # the choices that hold some weight
    overruled: list[int]  # those of them for which the weights would pick another route


def portrait(driver: Driver, occasion: Occasion) -> Portrait:
    with driver.store.reading():
        model = driver.model
        context, weights, learned, drives_on_left = outlook(model, occasion)
        holding = [each for each in learned.support if each.features]
        support = [
            e for s in holding for e in driver.store.entries(driver.name, s.choice, s.choice)
        ]
    start, bounds = prior_for(model.tuning).start, bounds_in(model.tuning, context)

    def trait(feature: Feature) -> Trait:
        kept = mirrored_feature(feature, drives_on_left)
        weight, bound = float(weights[feature]), bounds.get(kept)
        low, high = (bound.low or None, bound.high) if bound else (None, None)
        if bound and bound.low == bound.high:
            return Trait(feature, weight, Basis.PINNED, high, high, ())
        basis = Basis.DEFAULT if weight == start[kept] else Basis.INFERRED
        held_by = tuple(each.choice for each in holding if kept.key in each.features)
        observed = kept.key in learned.observed
        return Trait(feature, weight, Basis.OBSERVED if observed else basis, low, high, held_by)

    choices = learned.choices if not context or context in model.contexts else 0
    overruled = [each.choice for each in holding if not each.met]
    return Portrait(context, choices, [trait(feature) for feature in Feature], support, overruled)

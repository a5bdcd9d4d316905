"""A driver's say in how they are learned: presets, pins and bounds, and the prior these make."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from engine.features import FASTEST, KEYS, Feature, Vector
from engine.priors import CAPS, TYPICAL_TRIP, default_weights, detour_rows, prior_rows
from maps.errors import BadRequest
from profiles.learning.prior import Prior
from profiles.presets import PRESETS, mirrored_preset, preset_named
from profiles.records import Bound, Tuning
from profiles.tastes import LEANINGS, TASTES, mirrored_feature

_PRESET_SHARE = 0.9  # how far the driver's word is taken


def with_presets(tuning: Tuning, names: Sequence[str], drives_on_left: bool) -> Tuning:
    """Starting from these presets, and no others."""
    presets = {mirrored_preset(preset_named(name), drives_on_left) for name in names}
    return replace(tuning, presets=tuple(sorted(presets)))


def with_bound(
    tuning: Tuning,
    feature: Feature,
    low: float,
    high: float | None,
    drives_on_left: bool,
    context: str = "",
) -> Tuning:
    """With a weight held between two values in minutes; pinned, if they are equal."""
    kept = mirrored_feature(feature, drives_on_left)
    bound = Bound(kept.key, float(low), None if high is None else float(high), context)
    others = without_bound(tuning, feature, drives_on_left, context).bounds
    tuning = replace(tuning, bounds=(*others, bound))
    check(tuning, drives_on_left)
    return tuning


def without_bound(
    tuning: Tuning, feature: Feature, drives_on_left: bool, context: str = ""
) -> Tuning:
    lifted = (mirrored_feature(feature, drives_on_left).key, context)
    return replace(
        tuning, bounds=tuple(b for b in tuning.bounds if (b.feature, b.context) != lifted)
    )


def bounds_in(tuning: Tuning, context: str) -> dict[Feature, Bound]:
    """A context's own bound on a weight takes the place of the general one."""
    applying = [b for scope in ("", context) for b in tuning.bounds if b.context == scope]
    return {Feature(KEYS.index(bound.feature)): bound for bound in applying}


def check(tuning: Tuning, drives_on_left: bool = False) -> None:
    """Refuse what cannot hold, and say why, naming turns as on the user's side of the road."""

    def name(feature: Feature) -> str:
        return mirrored_feature(feature, drives_on_left).key

    for preset in tuning.presets:
        if preset != preset_named(preset):
            raise BadRequest(f"There is no preset {preset!r}.")
    for bound in tuning.bounds:
        if bound.feature not in KEYS:
            raise BadRequest(f"There is no feature {bound.feature!r}.")
        feature = Feature(KEYS.index(bound.feature))
        _check_bound(bound, name(feature), CAPS[feature])
    for context in sorted({bound.context for bound in tuning.bounds}):
        low, high = _limits(tuning, context)
        where = f"In the context {context}, " if context else ""
        if low[Feature.LEFT_TURNS] > high[Feature.U_TURNS]:
            raise BadRequest(
                f"{where}{name(Feature.LEFT_TURNS)} would be at least {low[Feature.LEFT_TURNS]:g} "
                f"and u_turns at most {high[Feature.U_TURNS]:g}. A turn across traffic cannot cost "
                "more than a U-turn, or routes would turn round to dodge it."
            )
        least = low.copy()
        least[Feature.U_TURNS] = max(low[Feature.U_TURNS], low[Feature.LEFT_TURNS])
        least[Feature.DISTANCE_KM] = high[Feature.DISTANCE_KM]
        if (prior_rows(drives_on_left=False) @ least < 0).any():
            raise BadRequest(
                f"{where}time and distance would make up less than a tenth of a typical trip's "
                "cost, so routes would make absurd detours. Lower some of the other weights."
            )


def _check_bound(bound: Bound, name: str, cap: float) -> None:
    high = cap if bound.high is None else bound.high
    if bound.feature == Feature.TIME_MIN.key and not bound.low <= 1 <= high:
        raise BadRequest("time_min is always 1: the other weights are counted in its minutes.")
    if not (0 <= bound.low < np.inf and 0 <= high < np.inf):
        raise BadRequest(f"The weight of {name} must be finite, and zero or more.")
    if bound.low > cap:
        raise BadRequest(
            f"{name} can be at most {cap:g} minutes, or routes would make absurd detours. "
            "To rule a kind of road out altogether, ban it."
        )
    if bound.low > high:
        raise BadRequest(f"{name} cannot be at least {bound.low:g} and at most {high:g}.")


@lru_cache(maxsize=64)
def prior_for(tuning: Tuning, context: str = "") -> Prior:
    chosen = {PRESETS[name].leaning for name in tuning.presets}
    start = default_weights(drives_on_left=False) + sum(LEANINGS[n].weights for n in sorted(chosen))
    low, high = _limits(tuning, context)
    # These guard against what choices might teach. What the driver has set outright prevails.
    bounded = list(bounds_in(tuning, context))
    detours = [
        row for row in detour_rows(drives_on_left=False) if _leaves_room(row, bounded, low, high)
    ]
    return Prior(
        start=start,
        base=FASTEST,
        leanings=np.array([leaning.weights for leaning in LEANINGS.values()]),
        shares=np.array([_PRESET_SHARE if n in chosen else x.share for n, x in LEANINGS.items()]),
        tastes=TASTES,
        typical=TYPICAL_TRIP,
        low=low,
        high=high,
        rows=np.vstack([prior_rows(drives_on_left=False), *detours]),
    )


def _leaves_room(row: Vector, bounded: list[Feature], low: Vector, high: Vector) -> bool:
    """Whether the bounds do nothing to push against the row."""
    return not any(
        (row[f] < 0 and low[f] > 0) or (row[f] > 0 and high[f] < CAPS[f]) for f in bounded
    )


def _limits(tuning: Tuning, context: str) -> tuple[Vector, Vector]:
    low, high = FASTEST.copy(), CAPS.copy()
    for feature, bound in bounds_in(tuning, context).items():
        low[feature] = max(low[feature], bound.low)
        high[feature] = min(high[feature], np.inf if bound.high is None else bound.high)
    return low, high

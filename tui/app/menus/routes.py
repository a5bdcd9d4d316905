"""Menus about the routes on offer."""

from functools import partial

import numpy as np

from engine.features import Feature
from engine.wants import Want
from tui.app.dialogs.picker import Option, Picker
from tui.app.dialogs.sheet import Sheet
from tui.app.journey import Journey
from tui.app.keys import TWEAK_KEYS
from tui.wording.language import capitalised
from tui.wording.table import figure
from tui.wording.times import duration
from tui.wording.tweaks import want_name
from tui.wording.weights import NAMES

_MENU_KEYS = TWEAK_KEYS | {
    "fewer_signals": "g",
    "less_toll": "o",
    "less_unpaved": "u",
    "less_ferry": "y",
}
_A_SECOND = 1 / 60


def tweak_menu(journey: Journey) -> Picker:
    options = [
        Option(capitalised(want_name(want)), partial(journey.tweak, want), key=_MENU_KEYS[want])
        for want in Want
    ]
    return Picker("Tweak the highlighted route", options)


def explanation(journey: Journey) -> Sheet:
    if not (rival := journey.rival):
        return Sheet("Why", ["There is no other route to compare this one with."])
    route = journey.route
    gap, units = journey.guide.advisor.explain(route.id, rival.id), journey.guide.units
    verdict = f"{duration(abs(gap.sum()))} {'worse' if gap.sum() > 0 else 'better'}"
    lines: list[str | tuple[str, str]] = [
        f"{route.id} is {verdict} than {rival.id}, counting all you mind as driving time.",
        "",
    ]
    for feature in map(Feature, np.argsort(-np.abs(gap)).tolist()):
        if abs(gap[feature]) >= _A_SECOND:
            mine, theirs = (
                figure(feature, r.route.features[feature], units) for r in (route, rival)
            )
            amounts = f"{mine} against {theirs}".replace("-", "none")
            change = f"{'+' if gap[feature] > 0 else '-'}{duration(abs(gap[feature]))}"
            lines.append((change, f"{NAMES[feature]}: {amounts}"))
    return Sheet(f"{route.id} against {rival.id}", lines)

"""Why each route is on offer, in a few words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from engine.features import Vector
from tui.wording.respects import HIGHWAYS, NOTABLE, RESPECTS, SHOWN, amounts

if TYPE_CHECKING:
    from profiles.plan import Plan

# Leads are measured in notable differences. Below this one, the table may not show them.
_VISIBLE_LEAD = 0.25
_ROUNDING = 1e-9


def whys(plan: "Plan") -> list[str]:
    """For each offer, its reason and its main road: `fewest turns, via Demminer Straße`."""
    routes = [offer.route for offer in plan.offers]
    first = "best for these weights" if plan.explicit else "best for you"
    found = reasons([route.features for route in routes], [o.id for o in plan.offers], first)
    return [
        f"{reason}, via {route.main_road}" if route.main_road else reason
        for reason, route in zip(found, routes, strict=True)
    ]


def reasons(routes: Sequence[Vector], ids: Sequence[str], first: str | None = None) -> list[str]:
    """What each route has over the others; `first`, if given, is the first route's reason.

    Every claim is true of the routes given, so ask again when one is added.
    """
    if len(routes) == 1:
        return [first or "best in both respects"]
    scores = amounts(np.array(routes)) / NOTABLE
    return [
        first if first and index == 0 else _reason(scores, index, ids)
        for index in range(len(routes))
    ]


def _reason(scores: Vector, index: int, ids: Sequence[str]) -> str:
    """Best of all in a column, if it is; else its clearest lead over the earliest route."""
    leads = scores - scores[index]
    leads[index] = np.inf
    over_all = leads.min(axis=0)
    rival = int(index == 0)
    # Of the columns that it wins, the one where it most differs from its rival.
    wins = (over_all[:SHOWN] >= _VISIBLE_LEAD) * leads[rival, :SHOWN]
    if over_all[0] >= _VISIBLE_LEAD:
        return RESPECTS[0].least
    if wins.any():
        won = int(wins.argmax())
        respect = RESPECTS[won]
        return respect.least if scores[index, won] else respect.none
    clearest = int(leads[rival].argmax())
    highway = RESPECTS.index(HIGHWAYS)
    if -leads[rival, highway] > max(leads[rival, clearest], _VISIBLE_LEAD):
        return f"more highway than {ids[rival]}"
    if leads[rival, clearest] > _ROUNDING:
        return f"{RESPECTS[clearest].less} than {ids[rival]}"
    return "another way"

"""Why each route is on offer, in a few words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from engine.features import Vector
from tui.wording.respects import HIGHWAYS, NOTABLE, RESPECTS, SHOWN, amounts
from tui.wording.tweaks import improved

if TYPE_CHECKING:
    from engine.route import Route
    from profiles.plan import Offer, Plan

VIA = ", via "  # between the reason and the main road
# Leads are measured in notable differences. Below this one, the table may not show them.
_VISIBLE_LEAD = 0.25
_ROUNDING = 1e-9


def whys(plan: Plan) -> list[str]:
    """For each offer, its reason and its main road: `fewest turns, via Demminer Straße`."""
    first, *others = plan.offers
    found = reasons([offer.route.features for offer in plan.offers], first.id)
    return [
        _with_main_road("best for these weights" if plan.explicit else "best for you", first.route),
        *(
            _with_main_road(_as_asked(plan, offer) or reason, offer.route)
            for offer, reason in zip(others, found, strict=True)
        ),
    ]


def curve_whys(routes: Sequence[Route], a: str, b: str) -> list[str]:
    """For the routes of a trade-off, from the best for `a` to the best for `b`."""
    found = [_least(a), *["in between"] * (len(routes) - 2), _least(b)]
    named = found if len(routes) > 1 else ["best for both"]
    return list(map(_with_main_road, named, routes, strict=True))


def reasons(routes: Sequence[Vector], first_id: str) -> list[str]:
    """What each route after the first has over the others.

    Every claim is true of the routes given, so ask again when one is added.
    """
    if len(routes) == 1:
        return []
    scores = amounts(np.array(routes)) / NOTABLE
    return [_reason(scores, index, first_id) for index in range(1, len(routes))]


def _as_asked(plan: Plan, offer: Offer) -> str | None:
    """A route that a tweak added is there for what was asked of it."""
    if offer.want is None or offer.parent is None:
        return None
    changes = amounts(offer.route.features - plan.offer(offer.parent).route.features)
    wanted = improved(offer.want, changes)
    respect = RESPECTS[wanted]
    return f"{respect.less if changes[wanted] < 0 else f'more {respect.noun}'} than {offer.parent}"


def _least(name: str) -> str:
    return f"{'fewest' if name.endswith('s') else 'least'} {name}"


def _with_main_road(reason: str, route: Route) -> str:
    return reason + VIA + route.main_road if route.main_road else reason


def _reason(scores: Vector, index: int, first_id: str) -> str:
    """Best of all in a column, if it is; else its clearest lead over the first route."""
    leads = scores - scores[index]
    leads[index] = np.inf
    over_all = leads.min(axis=0)
    # Of the columns that it wins, the one where it most differs from the first route.
    wins = (over_all[:SHOWN] >= _VISIBLE_LEAD) * leads[0, :SHOWN]
    if over_all[0] >= _VISIBLE_LEAD:
        return RESPECTS[0].least
    if wins.any():
        won = int(wins.argmax())
        respect = RESPECTS[won]
        return respect.least if scores[index, won] else respect.none
    clearest = int(leads[0].argmax())
    highway = RESPECTS.index(HIGHWAYS)
    if -leads[0, highway] > max(leads[0, clearest], _VISIBLE_LEAD):
        return f"more highway than {first_id}"
    if leads[0, clearest] > _ROUNDING:
        return f"{RESPECTS[clearest].less} than {first_id}"
    return "another way"

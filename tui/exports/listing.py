"""The routes that an answer or an export holds, each with its letter and its reason."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from maps.arrays import Floats
from profiles.plan import Plan, letters
from tui.wording.measures import Measure
from tui.wording.why import curve_whys, whys

if TYPE_CHECKING:
    from engine.route import Route


class Listed(NamedTuple):
    id: str
    route: Route
    cost: float
    why: str

    @property
    def line(self) -> Floats:
        """Every shape point as [lon, lat], within ±180."""
        points = np.ascontiguousarray(self.route.geometry)
        if np.abs(points).max() <= 180:
            return points
        circles: Floats = np.round(points / 360)  # none in any latitude
        return points - 360 * circles


def listing(plan: Plan) -> list[Listed]:
    return [
        Listed(offer.id, offer.route, offer.cost, why)
        for offer, why in zip(plan.offers, whys(plan), strict=True)
    ]


def curve_listing(plan: Plan, curve: Sequence[Route], a: Measure, b: Measure) -> list[Listed]:
    """A trade-off's routes, lettered from the best for `a` to the best for `b`."""
    routes = sorted(curve, key=lambda route: float(a.weights @ route.features))
    return [
        Listed(letters(number), route, plan.cost(route), why)
        for number, (route, why) in enumerate(
            zip(routes, curve_whys(routes, a.name, b.name), strict=True)
        )
    ]

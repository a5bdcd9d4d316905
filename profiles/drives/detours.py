"""Tell a choice of route from a drive that had somewhere else to be."""

import numpy as np

from engine.features import Feature, Vector
from engine.route import Route
from engine.tracks.ends import loops
from engine.tracks.skips import Skip, Skipped
from profiles.plan import Plan

# A drive is a detour if it costs this much more than the best route offered, even to the few
# imagined drivers whom it suits best.
_MOST_EXTRA = 0.1
_FEW = 0.01


def check_is_direct(route: Route, plan: Plan, strangers: Vector) -> None:
    """Raises Skipped. `strangers` are the weights of all manner of drivers, a row each."""
    offered = [offer.route for offer in plan.offers]
    # One-way streets and banned turns make some loops the way to go.
    if loops(route).keys() - {node for each in offered for node in loops(each)}:
        raise Skipped(Skip.ERRAND, "it looks like an errand: it comes back to where it has been")
    drivers = np.vstack([plan.weights, strangers])
    features = np.array([each.features for each in offered])
    extra = drivers @ route.features / ((drivers @ features.T).min(axis=1) + 1e-9) - 1
    minutes = route.features[Feature.TIME_MIN]
    if minutes > plan.trip.longest_minutes or min(extra[0], np.quantile(extra, _FEW)) > _MOST_EXTRA:
        raise Skipped(Skip.DETOUR, "it is a detour that no taste in roads would explain")

"""Weights, worked into the form that searches need."""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from engine.features import FASTEST, Vector, ones_at
from engine.index.lanes import LANE_WEIGHTS
from engine.index.repricer import Repricer
from engine.itinerary import Ban
from engine.kernels.layout import ROUNDED_DOWN, TICKS_PER_MINUTE, Hierarchy, Mix, Prices
from engine.kernels.mixing import fit_mix
from engine.pricing import FOLDING, prices_for
from maps.arrays import Floats
from maps.errors import BadRequest

# Weights are scaled so that the largest is 1. This charge then outweighs any real cost, and is
# never part of a cost that is reported.
BANNED_PER_KM = 1e5
_LARGEST_WEIGHT = 1e100
# Times the smallest weight, so that ties go to the faster route and no route is beaten outright.
_TIE_BREAK = 1e-8 * (FASTEST + 1e-3)
_NOTHING_KEPT = np.zeros(0, np.float32)
_REGULARS = 2
_TRIPS_WORTH_REPRICING, _WORK_WORTH_REPRICING = 4, 100_000

NO_MIX = Mix(np.zeros(0, np.float32), 0.0, _NOTHING_KEPT)


@dataclass(slots=True, eq=False)
class Tariff:
    weights: Vector  # scaled, with bans and the tie-break
    prices: Prices
    mix: Mix
    # For these very weights. A hurried search does without it, or its route would hang on timing.
    exact_mix: Mix | None = None
    trips_begun: int = 0
    settled: int = 0  # edges, over all its searches
    is_repriced: bool = False  # or about to be


class Tariffs:
    """Those of one map. A driver's own weights, and the probes around them, keep coming back."""

    def __init__(self, hierarchy: Hierarchy, map_folder: Path) -> None:
        self._hierarchy = hierarchy
        self.repricer = Repricer(map_folder, len(hierarchy.high_scale))
        self._folded_lanes = FOLDING @ LANE_WEIGHTS[:, : len(hierarchy.lane_worth)]
        self._recent = lru_cache(maxsize=128)(self._work_out)
        self._regulars: deque[Tariff] = deque()

    def of(self, weights: Vector, bans: frozenset[Ban]) -> Tariff:
        return self._recent(tuple(weights.tolist()), bans)

    def note_first_of_a_trip(self, tariff: Tariff) -> None:
        """Weights that begin a second trip keep their arcs' costs, which then need no mixing.

        On a large map, those that go on making work get exact costs.
        """
        tariff.trips_begun += 1
        if tariff.trips_begun > 1 and tariff not in self._regulars:
            tariff.mix = tariff.mix._replace(kept=np.zeros(len(self._hierarchy.high_scale), "f4"))
            self._regulars.append(tariff)
            if len(self._regulars) > _REGULARS:
                former = self._regulars.popleft()
                former.mix, former.exact_mix = former.mix._replace(kept=_NOTHING_KEPT), None
                former.trips_begun, former.is_repriced = 0, False
        if (
            len(self._hierarchy.low_ticks)
            and tariff.trips_begun >= _TRIPS_WORTH_REPRICING
            and tariff.settled >= _WORK_WORTH_REPRICING
            and not tariff.is_repriced
        ):
            tariff.is_repriced = self.repricer.start(tariff.weights, partial(_take_exact, tariff))

    def _work_out(self, listed: tuple[float, ...], bans: frozenset[Ban]) -> Tariff:
        weights = np.array(listed, np.float64)
        largest = weights.max()
        if largest > _LARGEST_WEIGHT:
            raise BadRequest(f"A weight may be at most {_LARGEST_WEIGHT:g}.")
        scaled = weights / largest
        scaled += _TIE_BREAK * scaled[scaled > 0].min()
        for ban in bans:
            scaled += BANNED_PER_KM * ones_at(*ban.features)
        features, count = self._folded_lanes.shape
        lanes, worth = np.empty(count, np.float32), self._hierarchy.lane_worth
        table, owners = np.zeros((features + 1, count + 1)), np.empty(features + count, np.int64)
        fit_mix(self._folded_lanes, worth, FOLDING @ scaled, table, owners, lanes)
        per_tick = scaled.item(0) * ROUNDED_DOWN / TICKS_PER_MINUTE
        return Tariff(scaled, prices_for(scaled), Mix(lanes, per_tick, _NOTHING_KEPT))


def _take_exact(tariff: Tariff, costs: Floats) -> None:
    if tariff.is_repriced:
        tariff.exact_mix = tariff.mix._replace(kept=costs)
        tariff.mix = tariff.mix._replace(kept=_NOTHING_KEPT)

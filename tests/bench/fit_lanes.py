"""Fit engine/index/lanes.csv, the weights that the hierarchy is priced for.

    uv run python -m tests.bench.fit_lanes MAP... > lanes.csv

For each trip a pool of optimal routes stands in for the map, so a lane's distance is its cheapest
route in the pool. Lanes then follow the gradient of the gap between bound and true cost.
"""

import argparse
import sys

import numba
import numpy as np

from engine.features import KEYS, Feature, vector
from engine.index.lanes import LANE_WEIGHTS, LANES_OF_A_LARGE_MAP
from engine.itinerary import Itinerary
from engine.kernels.mixing import fit_mix
from engine.pricing import FOLDING
from engine.router import Router
from maps.errors import NoRoute
from maps.library import open_map
from maps.place import Place
from tests.bench import weights as kinds

KINDS = (*[kinds.learned] * 3, *[kinds.tweaked] * 3, kinds.taste, kinds.sparse, *kinds.UNSEEN)
# Searches for these alone must stay quick, as must those that cannot avoid a banned kind of road.
FIXED = np.column_stack(
    [
        vector(time_min=1),
        vector(distance_km=1),
        vector(intersections=1),
        vector(toll_km=1),
        vector(ferry_km=1),
        vector(unpaved_km=1),
        vector(motorway_km=1, trunk_km=1),
    ]
)
DRAWS, BATCH, STEPS, RATE = 20_000, 256, 2000, 0.03


def pool_of(name, trips, random):
    """[trip, route, feature], from the optima of the present lanes and of random weights."""
    router, found = Router(open_map(name)), []
    points = router.road_map.graph.roads.points
    while len(found) < trips:
        start, end = (
            Place("", y, x) for x, y in points[random.integers(len(points), size=2)] / 1e7
        )
        asked = [*LANE_WEIGHTS.T, *(kind(random) for kind in KINDS * 4)]
        asked += list(np.eye(len(Feature)) + 0.02 * FIXED[:, 0])
        trip = router.trip(Itinerary(start, end))
        try:
            found.append([trip.best(weights).features for weights in asked])
        except NoRoute:
            continue
    return np.array(found)


@numba.njit
def mixes_and_prices(lanes, worth, weights):
    """For each row of weights, the best mix and what more of each weight would add to it."""
    features, count = lanes.shape
    table, owner = np.zeros((features + 1, count + 1)), np.zeros(features + count, np.int64)
    mixes, prices = np.zeros((len(weights), count), np.float32), np.zeros(weights.shape)
    for row in range(len(weights)):
        fit_mix(lanes, worth[row], weights[row], table, owner, mixes[row])
        for column in range(count):
            if owner[column] < 0:
                prices[row, -1 - owner[column]] = table[features, column]
    return mixes, prices


class Problem:
    """Pools by map, and weights. Both are folded here, so that distance is part of each class."""

    def __init__(self, pools, weights):
        pools = [np.delete(pool[pool[:, 0, 0] > 1], Feature.DISTANCE_KM, 2) for pool in pools]
        self.pools = [pool / pool[:, :, :1].min(axis=1, keepdims=True) for pool in pools]
        self.usual = np.mean([pool.mean(axis=(0, 1)) for pool in self.pools], axis=0)
        self.weights = weights @ FOLDING.T
        self.true = np.array(
            [
                np.mean([(trip @ self.weights.T).min(axis=0) for trip in pool], 0)
                for pool in self.pools
            ]
        )

    def loss(self, lanes, draws):
        """With its gradient, over these rows of weights, each on one of the maps."""
        maps = draws % len(self.pools)
        routes = np.array([self._cheapest(pool, lanes) for pool in self.pools])[maps]
        distances, true = (routes * lanes.T).sum(axis=2), self.true[maps, draws]
        mixes, prices = mixes_and_prices(lanes, distances, self.weights[draws])
        gaps = 1 - (mixes * distances).sum(axis=1) / true
        pull = mixes * ((gaps + 0.03) / true)[:, None]  # large gaps cost more than their share
        return ((gaps + 0.03) ** 2).mean(), prices.T @ pull - np.einsum("dl,dlf->fl", pull, routes)

    @staticmethod
    def _cheapest(pool, lanes):
        """The mean features of each lane's routes."""
        return pool[np.arange(len(pool))[:, None], (pool @ lanes).argmin(axis=1)].mean(axis=0)


def fit(pools, count, random):
    problem = Problem(pools, np.array([random.choice(KINDS)(random) for _ in range(DRAWS)]))
    lanes = _first_guess(problem, count, random)
    is_free = np.arange(count) >= FIXED.shape[1]
    momentum, size = np.zeros((2, *lanes.shape))
    for step in range(STEPS):
        lanes /= problem.usual @ lanes
        gradient = problem.loss(lanes, random.integers(DRAWS, size=BATCH))[1] * lanes
        momentum, size = 0.9 * momentum + 0.1 * gradient, 0.99 * size + 0.01 * gradient**2
        lanes /= np.exp(is_free * RATE * (1 - step / STEPS) * momentum / (np.sqrt(size) + 1e-12))
    lanes[is_free & (lanes * problem.usual.clip(0.05)[:, None] < 0.003)] = 0
    lanes = most_useful_first(problem, lanes)
    return np.insert(lanes / lanes.max(axis=0), Feature.DISTANCE_KM, 0, axis=0)


def most_useful_first(problem, lanes):
    """A large map keeps only the first lanes, so those that are least missed go to the back."""
    kept, dropped, draws = list(range(lanes.shape[1])), [], np.arange(4 * BATCH)

    def loss_without(lane):
        return problem.loss(lanes[:, [each for each in kept if each != lane]].copy(), draws)[0]

    while len(kept) > LANES_OF_A_LARGE_MAP:
        dropped.insert(0, min(kept[FIXED.shape[1] :], key=loss_without))
        kept.remove(dropped[0])
    return lanes[:, kept + dropped]


def _first_guess(problem, count, random):
    """Greedily, of drawn weights with their least parts cut. It settles which parts are zero."""
    options = random.choice(problem.weights, 800)
    parts = options * problem.usual.clip(0.02)
    least = parts.sum(axis=1, keepdims=True) * random.uniform(0, 0.3, (len(options), 1)) ** 1.5
    options[parts < np.minimum(least, parts.max(axis=1, keepdims=True))] = 0
    lanes, gains, draws = FOLDING @ FIXED, np.ones(len(options)), np.arange(3 * BATCH)
    while lanes.shape[1] < count:
        now, tried = problem.loss(lanes, draws)[0], set()
        while (best := gains.argmax()) not in tried:  # an option's gain seldom grows
            gains[best] = now - problem.loss(np.column_stack([lanes, options[best]]), draws)[0]
            tried.add(best)
        lanes = np.column_stack([lanes, options[best]])
    return lanes


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="+", help="names of imported maps")
    parser.add_argument("--trips", type=int, default=30, help="on each map")
    arguments, random = parser.parse_args(), np.random.default_rng(0)
    pools = [pool_of(name, arguments.trips, random) for name in arguments.maps]
    lanes = fit(pools, LANE_WEIGHTS.shape[1], random)
    np.savetxt(sys.stdout, lanes.T, "%.3g", ",", header=",".join(KEYS), comments="")


if __name__ == "__main__":
    main()

"""Random trips beside both peers: how many Byway routes, and how its lengths and times compare.

uv run --python 3.12 --group bench python -m tests.bench.agreement MAP... [--list]
"""

import argparse
import random
from pathlib import Path
from typing import NamedTuple

import numpy as np

from maps.geometry import distances_m
from tests.bench.outside import plan_request, session_on
from tests.bench.peers import add_cache_option, both_peers
from tests.bench.rulebook import STREETS, UNITS, Rulebook

LENGTH_MARGIN = 0.2
TIME_MARGIN = 0.15
# A peer that ends further than this from where it was asked to has routed some other trip.
ELSEWHERE_M = 1000


class Trip(NamedTuple):
    start: tuple
    end: tuple
    answer: dict
    peers: list  # each peer's best route

    @property
    def is_routed(self):
        return "routes" in self.answer

    @property
    def peers_went_elsewhere(self):
        asked = np.array([self.start, self.end])
        gaps = (distances_m(asked, route.geometry[[0, -1]]).max() for route in self.peers)
        return max(gaps) > ELSEWHERE_M

    @property
    def length_ratio(self):
        return self._beyond("distance_km", [route.km for route in self.peers])

    @property
    def time_ratio(self):
        return self._beyond("time_min", [route.minutes for route in self.peers])

    def _beyond(self, feature, theirs):
        """Byway's figure over the nearest one in the range that the peers span."""
        ours = self.answer["routes"][0]["features"][feature]
        nearest = min(max(ours, min(theirs)), max(theirs))
        return ours / nearest if nearest else 1.0


def random_ends(rulebook, count, seed):
    """Pairs of nodes of streets, whatever their access."""
    streets = (way for way in rulebook.ways.values() if way.highway in STREETS)
    points = sorted({point for way in streets for point in way.points if point})
    rng = random.Random(seed)
    return [[(x / UNITS, y / UNITS) for x, y in rng.sample(points, 2)] for _ in range(count)]


def trips_that_both_peers_route(source, ends, cache):
    peers = both_peers(source, cache)
    with session_on(source) as ask:
        for start, end in ends:
            theirs = [route for peer in peers for route in peer.routes(start, end)]
            if len(theirs) == len(peers):
                request = plan_request(start, end, weights={"time_min": 1}, routes=1)
                yield Trip(start, end, ask(request), theirs)


def report(name, trips, in_full):
    routed = [trip for trip in trips if trip.is_routed]
    missed = [trip for trip in trips if not trip.is_routed]
    lengths = np.array([trip.length_ratio for trip in routed])
    times = np.array([trip.time_ratio for trip in routed])
    print(
        f"{name}: routed {len(routed)} of {len(trips)} ({len(routed) / len(trips):.1%});"
        f" a peer went elsewhere in {sum(trip.peers_went_elsewhere for trip in missed)} of the rest;"
        f" {(lengths > 1 + LENGTH_MARGIN).sum()} longer, {(lengths < 1 - LENGTH_MARGIN).sum()}"
        f" shorter; time within {TIME_MARGIN:.0%}: {(abs(times - 1) <= TIME_MARGIN).mean():.1%}"
        f" (median {np.median(times):.2f}, 5% {np.quantile(times, 0.05):.2f},"
        f" 95% {np.quantile(times, 0.95):.2f})",
        flush=True,
    )
    for trip in trips if in_full else ():
        if not trip.is_routed or abs(trip.length_ratio - 1) > LENGTH_MARGIN:
            request = plan_request(trip.start, trip.end)
            outcome = f"x {trip.length_ratio:.2f}" if trip.is_routed else "no route"
            theirs = " and ".join(f"{route.km:.1f}" for route in trip.peers)
            print(f"  {request['from']} {request['to']}: {outcome}; the peers {theirs} km")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--trips", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="show each trip that stands out")
    add_cache_option(parser)
    arguments = parser.parse_args()
    for source in arguments.maps:
        ends = random_ends(Rulebook(source), arguments.trips, arguments.seed)
        trips = list(trips_that_both_peers_route(source, ends, arguments.cache))
        report(source.name, trips, arguments.list)


if __name__ == "__main__":
    main()

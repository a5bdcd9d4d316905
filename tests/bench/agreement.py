"""Random trips beside both peers: how many Byway routes, and how its lengths and times compare.

uv run --group bench python -m tests.bench.agreement MAP... [--list]
"""

import argparse
import json
import zlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from maps.geometry import distances_m
from tests.bench.legality import faults, nodes_driven
from tests.bench.outside import plan_request, session_on
from tests.bench.peers import PeerRoute, add_cache_option, both_peers
from tests.bench.rulebook import Rulebook

LENGTH_MARGIN = 0.2
TIME_MARGIN = 0.15
# Routes that start or end further apart than this are not quite of the same trip.
ELSEWHERE_M = 3


class Trip(NamedTuple):
    start: tuple
    end: tuple
    answer: dict
    peers: list  # each peer's best route
    shortest_km: float  # by Byway's rules

    @property
    def is_routed(self):
        return "routes" in self.answer

    @property
    def ends_elsewhere(self):
        ours = np.array(self.answer["routes"][0]["geometry"])[[0, -1]]
        gaps = (distances_m(ours, np.array(route.geometry)).max() for route in self.peers)
        return min(gaps) > ELSEWHERE_M

    @property
    def length_ratio(self):
        return self._beyond("distance_km", [route.km for route in self.peers])

    @property
    def time_ratio(self):
        return self._beyond("time_min", [route.minutes for route in self.peers])

    def cause(self, rulebook):
        """Of a length unlike the peers'."""
        route = self.answer["routes"][0]
        if self.ends_elsewhere:
            return "other ends"
        if self.length_ratio > 1:
            is_open = self.shortest_km <= 1.05 * max(peer.km for peer in self.peers)
            return "longer, for speed" if is_open else "longer, as their way is closed"
        if any(faults(rulebook, nodes_driven(rulebook, route["geometry"]))):
            return "ILLEGAL"
        if any("access only" in step["text"] for step in route["steps"]):
            return "shorter, by an ends-only road"
        return "shorter, by a U-turn" if route["features"]["u_turns"] else "shorter, on open roads"

    def _beyond(self, feature, theirs):
        """Byway's figure over the nearest one in the range that the peers span."""
        ours = self.answer["routes"][0]["features"][feature]
        nearest = min(max(ours, min(theirs)), max(theirs))
        return ours / nearest if nearest else 1.0


def answers_of(peer, ends):
    """Its best route, if any, for each pair; only the ends of a line are kept."""
    saved = peer.folder.with_suffix(f".answers-{zlib.crc32(repr(ends).encode()):08x}")
    if not saved.exists():
        answers = [
            [(minutes, km, line[[0, -1]].tolist()) for minutes, km, line in peer.routes(*pair)]
            for pair in ends
        ]
        saved.write_text(json.dumps(answers))
    return [[PeerRoute(*route) for route in routes] for routes in json.loads(saved.read_text())]


def trips_that_both_peers_route(source, ends, cache):
    answers = [answers_of(peer, ends) for peer in both_peers(source, cache)]
    with session_on(source) as ask:
        for (start, end), one, other in zip(ends, *answers, strict=True):
            if one and other:
                fastest, shortest = (
                    ask(plan_request(start, end, weights={key: 1}, routes=1))
                    for key in ("time_min", "distance_km")
                )
                km = shortest["routes"][0]["cost"] if "routes" in shortest else np.inf
                yield Trip(start, end, fastest, one + other, km)


def report(name, trips, rulebook, in_full):
    routed = [trip for trip in trips if trip.is_routed]
    unlike = [trip for trip in routed if abs(trip.length_ratio - 1) > LENGTH_MARGIN]
    causes = Counter(trip.cause(rulebook) for trip in unlike)
    times = np.array([trip.time_ratio for trip in routed])
    print(
        f"{name}: routed {len(routed)} of {len(trips)} ({len(routed) / len(trips):.1%});"
        f" time within {TIME_MARGIN:.0%}: {(abs(times - 1) <= TIME_MARGIN).mean():.1%}"
        f" (median {np.median(times):.2f}); of another length: {dict(causes)}",
        flush=True,
    )
    for trip in [trip for trip in trips if not trip.is_routed] + (unlike if in_full else []):
        request = plan_request(trip.start, trip.end)
        outcome = trip.answer.get("error", {}).get("code") or (
            f"x {trip.length_ratio:.2f}, {trip.cause(rulebook)}"
        )
        theirs = " and ".join(f"{route.km:.1f}" for route in trip.peers)
        print(f"  {request['from']} {request['to']}: {outcome}; the peers {theirs} km")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--trips", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="show each trip of another length")
    add_cache_option(parser)
    arguments = parser.parse_args()
    for source in arguments.maps:
        rulebook = Rulebook(source)
        ends = rulebook.random_ends(arguments.trips, arguments.seed)
        trips = list(trips_that_both_peers_route(source, ends, arguments.cache))
        report(source.name, trips, rulebook, arguments.list)


if __name__ == "__main__":
    main()

"""How often a simulated recording of a known route is matched to that route.

uv run python -m tests.bench.matching MAP... [--trips N]     (the names of imported maps)
"""

import argparse
from collections import Counter
from itertools import islice

import numpy as np

from engine.tracks.ends import loops, trimmed
from engine.tracks.matching import Matcher
from engine.tracks.skips import Skipped
from engine.tracks.splitting import check_is_a_drive, stretches
from profiles.advisor import Advisor
from profiles.plan import Request
from profiles.study.trips import random_trips
from tests.drawn import MONDAY_NOON
from tests.recordings import noisy, recorded

# Seconds between fixes, metres of error, and the share of wild fixes.
RECORDERS = {
    "phone, 1 s, 5 m": (1, 5, 0.002),
    "phone, 1 s, 15 m": (1, 15, 0.01),
    "tracker, 15 s, 10 m": (15, 10, 0.01),
    "tracker, 30 s, 10 m": (30, 10, 0.01),
}
SAME_SHARE = 0.95


def outcome(matcher, route, track):
    try:
        part = max(stretches(track), key=len)
        check_is_a_drive(part)
        matched = trimmed(matcher.match(part, route.itinerary.depart))
    except Skipped as skipped:
        return skipped.code.value
    if loops(matched).keys() - loops(route).keys():
        return "errand"
    return "right" if min(matched.overlap(route), route.overlap(matched)) >= SAME_SHARE else "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("maps", nargs="+")
    parser.add_argument("--trips", type=int, default=40)
    arguments = parser.parse_args()
    counts = {name: Counter() for name in RECORDERS}
    for map_name in arguments.maps:
        advisor, random = Advisor(map_name, "a stranger"), np.random.default_rng(1)
        matcher = Matcher(advisor.road_map)
        for ends in islice(random_trips(advisor, random), arguments.trips):
            route = advisor.plan(Request(*ends, depart=MONDAY_NOON)).offers[-1].route
            halts = [(random.random(), random.uniform(10, 60)) for _ in range(3)]
            for name, (every_s, metres, wild_share) in RECORDERS.items():
                track = recorded(route.geometry, every_s, halts=halts)
                counts[name][outcome(matcher, route, noisy(track, metres, random, wild_share))] += 1
    for name, count in counts.items():
        shares = (f"{kind} {n / count.total():.1%}" for kind, n in count.most_common())
        print(f"{name:20} {', '.join(shares)}")


if __name__ == "__main__":
    main()

"""Trips aimed across a file's restrictions, one-ways and barriers; every route offered is judged.

uv run python -m tests.bench.legality MAP... [--trips 100]
"""

import argparse
import random
import sys
from collections import Counter, defaultdict
from itertools import groupby, pairwise, starmap
from pathlib import Path

from tests.bench.outside import plan_request, session_on
from tests.bench.rulebook import CLOSED, PRIVATE, UNITS, Rulebook

# A new driver's weights, and the shortest way, which is the most tempted to cheat.
DRIVERS = ({}, {"weights": {"distance_km": 1}})
# How far a route's end may lie off its hop, in OSM's units of about a centimetre.
OFF_THE_HOP = 50


def aimed_trips(rulebook):
    """By kind of rule, pairs of hops whose straightest connection breaks one."""
    trips = defaultdict(list)

    def hops_from(point, but):
        hops = ((point, near) for near in sorted(rulebook.neighbours[point] - {but}))
        return [hop for hop in hops if rulebook.hops[hop] < CLOSED]

    for first, rules in rulebook.restrictions.items():
        for rule in rules:
            lasts = [rule.path[-2:]]
            if rule.only:
                lasts = [hop for a, b in pairwise(rule.path[:-1]) for hop in hops_from(b, a)]
            trips[rule.kind] += [(first, last) for last in lasts]
    for a, b in rulebook.hops:
        if rulebook.hops[a, b] >= PRIVATE:
            kind = "one-way" if rulebook.is_one_way((a, b)) else "closed or private road"
            trips[kind] += [(out, on) for out in hops_from(a, b)[:1] for on in hops_from(b, a)[:1]]
    for point in rulebook.barriers:
        trips["barrier"] += pairwise(hops_from(point, None))
    return trips


def middle_of(hop):
    return tuple((a + b) / 2 / UNITS for a, b in zip(*hop, strict=True))


def nodes_driven(rulebook, geometry):
    """The route's points, with an end part-way along a hop moved out to that hop's far node."""
    points = [(round(lon * UNITS), round(lat * UNITS)) for lon, lat in geometry]
    points = [point for point, _ in groupby(points)]
    for end, inner in ((0, 1), (-1, -2)) if len(points) > 2 else ():
        spot, node = complex(*points[end]), complex(*points[inner])
        gaps = {
            far: abs(spot - node - (complex(*far) - node) * min(abs(spot - node) / length, 1))
            for far in rulebook.neighbours[points[inner]]
            if (length := abs(complex(*far) - node))
        }
        if gaps and min(gaps.values()) < OFF_THE_HOP:
            points[end] = min(gaps, key=gaps.get)
    return points


def faults(rulebook, points):
    """Each illegal move, as (what, where)."""
    if len(points) == 2 and tuple(points) not in rulebook.hops:
        points = rulebook.hop_along(*points)
    hops = list(pairwise(points))
    for at, hop in enumerate(hops):
        if hop not in rulebook.hops:
            yield "off the road", hop[0]
        elif rulebook.hops[hop] == CLOSED:
            yield "against a one-way" if rulebook.is_one_way(hop) else "on a closed road", hop[0]
        if at and rulebook.barriers.get(hop[0]) == CLOSED and points[at - 1] != hop[1]:
            yield "through a barrier", hop[0]
        for rule in rulebook.restrictions.get(hop, ()):
            if rule.forbids(points[at:]):
                yield f"against relation {rule.id}", hop[1]
    stretches = [list(run) for _, run in groupby(hops, rulebook.is_private)]
    for before, run, after in zip(stretches, stretches[1:], stretches[2:], strict=False):
        # A lane that only a car park's aisles lead to is part of the car park, so look both ways.
        ends = (before[0], after[-1])
        if rulebook.is_private(run[0]) and all(
            starmap(rulebook.has_public_way, (ends, ends[::-1]))
        ):
            yield "a private shortcut", run[0][0]


def judged_trips(rulebook, ask, count, seed):
    """For each trip its kind, its request, and the faults of each route offered."""
    rng = random.Random(seed)
    trips = {
        kind: [tuple(map(middle_of, hops)) for hops in rng.sample(pairs, min(count, len(pairs)))]
        for kind, pairs in aimed_trips(rulebook).items()
    }
    trips["random"] = rulebook.random_ends(count, seed)
    for kind, ends in trips.items():
        for number, (start, end) in enumerate(ends):
            request = plan_request(start, end, **DRIVERS[number % len(DRIVERS)])
            answer = ask(request)
            if answer.get("error", {}).get("code") not in (None, "no_route", "off_map"):
                raise RuntimeError(f"{request}: {answer}")
            lines = (route["geometry"] for route in answer.get("routes", ()))
            yield kind, request, [[*faults(rulebook, nodes_driven(rulebook, x))] for x in lines]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--trips", type=int, default=100, help="of each kind, on each map")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    is_legal = True
    for source in arguments.maps:
        kinds, routes, illegal = Counter(), 0, 0
        with session_on(source) as ask:
            judged = judged_trips(Rulebook(source), ask, arguments.trips, arguments.seed)
            for kind, request, verdicts in judged:
                kinds[kind] += 1
                routes += len(verdicts)
                illegal += sum(map(bool, verdicts))
                for what, (x, y) in {fault for found in verdicts for fault in found}:
                    print(f"  {request['from']} {request['to']}: {what} at {y / UNITS},{x / UNITS}")
        aimed = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
        print(f"{source.name}: {illegal} of {routes} routes illegal; trips: {aimed}", flush=True)
        is_legal &= not illegal
    sys.exit(not is_legal)


if __name__ == "__main__":
    main()

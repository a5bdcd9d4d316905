"""Time `byway session`, pipe and JSON included, beside Valhalla and OSRM in process.

    uv run --group bench python -m tests.bench.speed MAP... [--trips N]

Each trip is put to Byway and a peer in turn. Trips and weights are new on each run. They are shared
among a few simulated drivers, who have made 20 choices each.
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import orjson

from engine.features import KEYS, by_key
from engine.wants import Want
from maps.geometry import UNITS_PER_DEGREE
from maps.library import open_map
from profiles.study import drivers
from tests.bench import weights as kinds
from tests.bench.outside import BYWAY
from tests.bench.peers import add_cache_option, both_peers

DRIVERS = 5
WARM_UP_TRIPS = 8
CHOICES = 20
ROWS = (
    ("one route, unseen weights", "valhalla"),
    *((f"  {kind.__name__}", "valhalla") for kind in kinds.UNSEEN),
    ("plan of four", "valhalla, 2 alternates"),
    ("own route, no detail", "osrm, no detail"),
    ("  after a pause", "osrm, after a pause"),
    ("tweak", "valhalla"),
    ("tweak that finds a route", "valhalla"),
)


class Session:
    def __init__(self, map_name):
        self.process = subprocess.Popen(
            [BYWAY, "--map", map_name, "session"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def ask(self, **request):
        self.process.stdin.write(orjson.dumps(request) + b"\n")
        self.process.stdin.flush()
        return orjson.loads(self.process.stdout.readline())

    def plan(self, trip, **options):
        start, end = (f"{lat:.6f},{lon:.6f}" for lon, lat in trip)
        return self.ask(do="plan", to=end, **{"from": start}, **options)

    def close(self):
        """Its peak resident memory in MB, mapped pages included."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.process.communicate()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def random_trips(map_name, random):
    """Between junctions anywhere on the map, as (lon, lat)."""
    roads = open_map(map_name).graph.roads
    while True:
        segments = random.integers(len(roads.point_start) - 1, size=2)
        yield (roads.points[roads.point_start[segments]] / UNITS_PER_DEGREE).tolist()


def train(session, trips, random):
    session.ask(do="use", driver=f"simulated-{random.integers(1 << 32):x}")
    hidden, chosen = drivers.common(random), 0
    while chosen < CHOICES:
        if routes := session.plan(next(trips), detail=False).get("routes"):
            costs = [hidden @ [route["features"][key] for key in KEYS] for route in routes]
            session.ask(do="select", route=routes[np.argmin(costs)]["id"])
            chosen += 1


class Stopwatch(dict):
    """Seconds, by the name of the request."""

    def __call__(self, name, ask, *arguments, **options):
        started = time.perf_counter()
        answer = ask(*arguments, **options)
        self[name] = time.perf_counter() - started
        return answer


def time_own_route(session, osrm, trip, names=("own route, no detail", "osrm, no detail")):
    """Seconds for each request, or None if either has no route."""
    timed = Stopwatch()
    ours = timed(names[0], session.plan, trip, routes=1, detail=False).get("to")
    return timed if timed(names[1], osrm.ask, *trip, detail=False) and ours else None


def time_trip(session, valhalla, osrm, trip, weights, want):
    """As `time_own_route`, for all else. Byway's process sleeps while Valhalla works."""
    timed = Stopwatch()
    answers = [
        timed("valhalla", valhalla.ask, *trip),
        timed("one route, unseen weights", session.plan, trip, routes=1, weights=weights).get("to"),
        timed("valhalla, 2 alternates", valhalla.ask, *trip, alternatives=2),
        # The way back, so that no earlier request has brought its roads into the caches.
        own := time_own_route(
            session, osrm, trip[::-1], ("  after a pause", "osrm, after a pause")
        ),
        timed("plan of four", session.plan, trip).get("to"),
    ]
    if not all(answers):
        return None
    if timed("tweak", session.ask, do="tweak", route="A", want=want)["added"]:
        timed["tweak that finds a route"] = timed["tweak"]
    return timed | own


def compare(source, count, cache):
    name, random = source.name.partition(".")[0], np.random.default_rng()
    if subprocess.run([BYWAY, "map", "info", name], capture_output=True).returncode:
        subprocess.run([BYWAY, "map", "import", source], capture_output=True, check=True)
    (valhalla, osrm), trips = both_peers(source, cache), random_trips(name, random)
    session, by_request = Session(name), defaultdict(list)

    def all_else():
        for trip, kind, want in zip(trips, cycle(kinds.UNSEEN), cycle(Want), strict=False):
            if timed := time_trip(session, valhalla, osrm, trip, by_key(kind(random)), want.value):
                yield timed | {f"  {kind.__name__}": timed["one route, unseen weights"]}

    own_routes = filter(None, (time_own_route(session, osrm, trip) for trip in trips))
    passes = (all_else(), own_routes)
    for _ in range(DRIVERS):
        train(session, trips, random)
        for times in passes:
            for seconds in islice(times, WARM_UP_TRIPS, WARM_UP_TRIPS + count // DRIVERS):
                for request, value in seconds.items():
                    by_request[request].append(1000 * value)

    print(f"{name}: {count} trips, {session.close():.0f} MB resident at most")
    print(f"{'':28}{'ms, median / p95':>18}{'peer':>18}{'speed against it':>18}")
    for request, peer in ROWS:
        ours, theirs = (np.percentile(by_request[key], [50, 95]) for key in (request, peer))
        cells = (f"{a:.2f} / {b:.2f}" for a, b in (ours, theirs, theirs / ours))
        print(f"{request:28}", *(f"{cell:>17}" for cell in cells), f" {peer}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--trips", type=int, default=300)
    parser.add_argument("--home", help="a BYWAY_HOME to keep the imported maps in")
    add_cache_option(parser)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BYWAY_HOME"] = arguments.home or scratch
        for source in arguments.maps:
            compare(source, arguments.trips, arguments.cache)


if __name__ == "__main__":
    main()

"""Time whole commands against `python -c "import numba"`, and the first run of all.

uv run python -m tests.bench.commands MAP... [--runs 5] [--first-run]

A MAP is the name of an imported map. The driver is new, and is removed afterwards.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from maps.geometry import UNITS_PER_DEGREE
from maps.graph import Trait
from maps.library import open_map
from tests.bench.outside import BYWAY

CONNECTED = Trait.CAN_LEAVE | Trait.CAN_ARRIVE
YARDSTICK = [sys.executable, "-c", "import numba"]
DRIVER = "timed by tests.bench.commands"
SCRIPT = "expect Inters.\npress t down d down esc + 0 enter u\n"


def seconds(command, environment=None):
    started = time.perf_counter()
    subprocess.run(command, env=environment, capture_output=True, check=True)
    return time.perf_counter() - started


def commands_on(name, scratch, random):
    """Each with a trip of its own."""
    roads = open_map(name).graph.roads
    reached = np.flatnonzero(roads.segment_traits & CONNECTED == CONNECTED)

    def places(count):
        points = roads.points[roads.point_start[random.choice(reached, count)]] / UNITS_PER_DEGREE
        return [f"{lat:.6f},{lon:.6f}" for lon, lat in points]

    def trip(*options, vias=0):
        return ["route", *places(2), *(f"--via={via}" for via in places(vias)), *options]

    start, end = places(2)
    (script := Path(scratch, "script.play")).write_text(SCRIPT)
    return {
        "--help": ["--help"],
        "profile show": ["profile", "show"],
        "map info": ["map", "info"],
        "find": ["find", "s"],
        "route --json": trip("--json"),
        "route": trip(),
        "route --gpx": trip("--gpx", Path(scratch, "trip.gpx")),
        "route, an avoid and a ban": trip("--avoid", *places(1), "--ban", "toll"),
        "route, 3 stops": trip(vias=3),
        "route, 10 stops in the best order": trip("--best-order", "--routes", "1", vias=10),
        "route --tradeoff": trip("--tradeoff", "time,turns"),
        "play: plan, tweak, steps, select, undo": ["play", script, "--from", start, "--to", end],
    }


def time_map(name, runs, scratch):
    random, found = np.random.default_rng(), {}
    for _ in range(runs):
        for label, words in commands_on(name, scratch, random).items():
            command = [BYWAY, "--map", name, "--driver", DRIVER, *words]
            found.setdefault(label, []).append(seconds(command))
            if label.endswith(("json", "show")):
                found.setdefault("import numba", []).append(seconds(YARDSTICK))
    medians = {label: np.median(times) for label, times in found.items()}
    print(name)
    for label, median in medians.items():
        print(f"  {label:40} {median:6.2f} s {median / medians['import numba']:6.1f}x", flush=True)


def time_first_run(scratch):
    fresh = os.environ | {"XDG_CACHE_HOME": f"{scratch}/cache", "BYWAY_HOME": f"{scratch}/home"}
    taken = seconds([BYWAY, "route", "Stargarder Straße 8", "Klinikum"], fresh)
    print(f"The first route, with the sample and every kernel still to compile: {taken:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="*")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--first-run", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.first_run:
            time_first_run(scratch)
        for name in arguments.maps:
            time_map(name, arguments.runs, scratch)
            seconds([BYWAY, "profile", "remove", DRIVER, "--purge", "--yes"])


if __name__ == "__main__":
    main()

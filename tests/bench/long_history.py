"""What a long history costs: a driver with 5,000 choices, against one with 100.

uv run python -m tests.bench.long_history [MAP_FILE] [--choices 5000]

The simulated driver has one taste on weekdays and another at weekends, so has contexts to keep up.
"Cold" is the first use in a process, once its libraries are loaded. Times are CPU time.
"""

import argparse
import os
import statistics
import tempfile
import time
from datetime import timedelta
from itertools import cycle, islice
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from msgspec.structs import replace

from maps.importer import import_map
from maps.library import DEFAULT_MAP
from maps.place import Place
from profiles import transfer
from profiles.advisor import Advisor
from profiles.driver import Driver
from profiles.learning.crowd import sifted
from profiles.plan import Request
from profiles.portrait import portrait
from profiles.study.drivers import Habits
from profiles.study.simulation import Simulated
from profiles.study.trips import random_trips
from tests.profiles.made_up import HATES_HIGHWAYS, HATES_SIGNALS, MONDAY

SHORT = 100
REPEATS = 5


def drive(advisor, trips):
    random = np.random.default_rng(1)
    for day, trip in enumerate(islice(trips, SHORT)):
        hidden = HATES_HIGHWAYS if day % 7 > 4 else HATES_SIGNALS
        Simulated(advisor, hidden, Habits(), random, MONDAY + timedelta(days=day)).drive(trip)


def lengthened(driver, choices, file):
    """The same choices over and over, as if on other trips."""
    file.write_bytes(transfer.exported(driver))
    profile, history = transfer.read_profile(file), []
    for number, entry in enumerate(islice(cycle(profile.history), choices), 1):
        north = (choices - number) // SHORT / 100
        places = tuple(
            Place(place.label, place.lat + north, place.lon) for place in entry.decision.places
        )
        history.append(
            replace(entry, number=number, decision=replace(entry.decision, places=places))
        )
    long = Driver("long")
    transfer.install(
        replace(profile, history=history, models_before=[profile.model] * choices), long
    )
    return long


def timings(advisor, name, trips):
    times = {}

    def timed(label, action, *arguments):
        began = time.process_time()
        action(*arguments)
        times.setdefault(label, []).append(1000 * (time.process_time() - began))

    for first, second in zip(trips[::2], trips[1::2], strict=True):
        timed("show", portrait, Driver(name), advisor.occasion())
        advisor.driver = Driver(name)
        sifted.cache_clear()
        timed("cold plan", advisor.plan, Request(*first, depart=MONDAY))
        timed("cold select", advisor.select, "A")
        timed("plan after a select", advisor.plan, Request(*second, depart=MONDAY))
        timed("plan", advisor.plan, Request(*second, depart=MONDAY))
        timed("select", advisor.select, "A")
        timed("undo", advisor.undo)
        advisor.undo()
        timed("export", transfer.exported, advisor.driver)
    return {label: statistics.median(each) for label, each in times.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", nargs="?", type=Path)
    parser.add_argument("--choices", type=int, default=5000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["BYWAY_HOME"] = home
        advisor = Advisor(
            import_map([arguments.map]).name if arguments.map else DEFAULT_MAP, "short"
        )
        trips = random_trips(advisor, np.random.default_rng(0))
        drive(advisor, trips)
        print("contexts:", ", ".join(advisor.driver.contexts()) or "none")
        lengthened(advisor.driver, arguments.choices, Path(home) / "short.json")
        timed_trips = list(islice(trips, 2 * REPEATS))
        short, long = (timings(advisor, name, timed_trips) for name in ("short", "long"))
        print(f"{'ms':20} {SHORT:>8} {arguments.choices:>8}    ratio")
        for label, few in short.items():
            print(f"{label:20} {few:8.1f} {long[label]:8.1f} {long[label] / few:8.1f}")


if __name__ == "__main__":
    main()

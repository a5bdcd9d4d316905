"""Time per keystroke on a synthetic index of a million addresses, against a small one.

uv run python -m tests.bench.places_typing
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import numpy as np

from maps.geometry import Bounds
from maps.osm.extract import Extract
from maps.places.build import build_places
from maps.places.index import PlaceIndex
from tests.bench.places_accuracy import slipped

HOUSES_ON_A_STREET = 25
STREETS_IN_A_TOWN = 80
SYLLABLES = [a + b + c for a in "bdfghklmnprstw" for b in "aeiou" for c in ("", "n", "r", "l")]
TYPES = [" Street", " Road", " Avenue", " Lane", "straße", "weg"]


def made_up(rng):
    return "".join(rng.choices(SYLLABLES, k=rng.randint(2, 3))).title()


def synthetic_country(houses, rng):
    """An extract and its addresses. A third of the streets have names that many towns share."""
    common = [made_up(rng) + rng.choice(TYPES) for _ in range(STREETS_IN_A_TOWN // 3)]
    points, node_tags, ways, addresses, tag_sets = [], [], [], [], [b"T"]

    def tag_set(tags):
        tag_sets.append(("T" + tags.replace(" ", "%20%")).encode())
        return len(tag_sets) - 1

    def node(lon, lat, tags=""):
        points.append((lon, lat))
        node_tags.append(tag_set(tags) if tags else 0)
        return len(points) - 1

    for number in range(houses // (HOUSES_ON_A_STREET * STREETS_IN_A_TOWN)):
        town, west, south = made_up(rng), 6 + number % 25 * 0.1, 50 + number // 25 * 0.1
        node(west, south, f"place=town,name={town}")
        own = [made_up(rng) + rng.choice(TYPES) for _ in range(STREETS_IN_A_TOWN - len(common))]
        for row, street in enumerate(common + own):
            lat = south + row * 0.0004
            ends = [node(west, lat), node(west + 0.008, lat)]
            ways.append((ends, tag_set(f"highway=residential,name={street}")))
            node(west, lat, f"shop=bakery,name={made_up(rng)} Bakery")
            for house in range(1, HOUSES_ON_A_STREET + 1):
                address = f"addr:street={street},addr:housenumber={house},addr:city={town}"
                node(west + house * 0.0003, lat, f"{address},addr:postcode={10000 + number}")
                addresses.append((street, house, town))
    extract = Extract(
        np.arange(len(points)), np.array(points), np.array(node_tags),
        np.arange(len(ways)), np.arange(len(ways) + 1) * 2,
        np.array([ends for ends, _ in ways]).ravel(), np.array([tags for _, tags in ways]),
        [], tag_sets,
    )  # fmt: skip
    return extract, addresses


def keystroke_times_ms(index, addresses, rng):
    times = []
    for street, house, town in rng.sample(addresses, 150):
        typed = slipped(street, rng) if rng.random() < 1 / 3 else street
        text = rng.choice([f"{typed} {house}, {town}", f"{house} {typed} {town}"])
        for length in range(1, len(text) + 1):
            start = time.process_time()
            index.find(text[:length])
            times.append((time.process_time() - start) * 1000)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--houses", type=int, nargs="+", default=[10_000, 1_000_000])
    medians = []
    for houses in parser.parse_args().houses:
        rng = random.Random(1)
        extract, addresses = synthetic_country(houses, rng)
        with tempfile.TemporaryDirectory() as folder:
            file, start = Path(folder, "places"), time.process_time()
            counts = build_places(extract, file)
            seconds, megabytes = time.process_time() - start, file.stat().st_size / 1e6
            print(f"{counts}: built in {seconds:.1f} s of CPU, {megabytes:.0f} MB")
            times = keystroke_times_ms(PlaceIndex(file, Bounds(6, 50, 9, 53)), addresses, rng)
        median, p95, p99, worst = np.percentile(times, [50, 95, 99, 100])
        medians.append(median)
        print(
            f"  {len(times)} keystrokes, CPU ms: median {median:.1f}, p95 {p95:.1f}, p99 {p99:.1f},"
            f" worst {worst:.0f}; the median is {median / medians[0]:.1f} times the first index's"
        )


if __name__ == "__main__":
    main()

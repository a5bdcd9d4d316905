"""Predicted against driven times, on GPX drives split into a half to fit on and a half to report.

uv run --group bench python -m tests.bench.drive_times porto.osm.pbf porto-taxi.gpx
"""

import argparse
from pathlib import Path

import numpy as np

from tests.bench.drives import read_drives
from tests.bench.outside import plan_request, session_on
from tests.bench.peers import add_cache_option, both_peers


def byways_first_routes(source, drives):
    with session_on(source) as ask:
        for drive in drives:
            for route in ask(plan_request(*drive.ends, routes=1)).get("routes", ()):
                yield drive, route["features"]["time_min"], np.array(route["geometry"])


def peers_first_routes(peer, drives):
    for drive in drives:
        for route in peer.routes(*drive.ends):
            yield drive, route.minutes, route.geometry


def report(name, first_routes):
    followed = [(drive, minutes) for drive, minutes, line in first_routes if drive.follows(line)]
    for half, is_held_out in ("fitted", False), ("held out", True):
        ratios = np.array(
            [time / drive.minutes for drive, time in followed if drive.is_held_out == is_held_out]
        )
        print(
            f"{name:9} {half:9} follows {len(ratios):3} drives;"
            f" median error {np.median(abs(ratios - 1)):.1%};"
            f" median of predicted over driven {np.median(ratios):.2f}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("map", type=Path)
    parser.add_argument("gpx", type=Path)
    add_cache_option(parser)
    arguments = parser.parse_args()
    drives = read_drives(arguments.gpx)
    print(f"{len(drives)} drives")
    report("byway", byways_first_routes(arguments.map, drives))
    for peer in both_peers(arguments.map, arguments.cache):
        report(peer.name, peers_first_routes(peer, drives))


if __name__ == "__main__":
    main()

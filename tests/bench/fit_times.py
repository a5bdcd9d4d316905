"""Fit the town values of maps/compiler/times.py to half of a file's drives.

uv run python -m tests.bench.fit_times porto.osm.pbf porto-taxi.gpx

Routes are found with the values in the code, so copy the result there and run this again.
"""

import argparse
import os
import tempfile
from pathlib import Path
from unittest import mock

import numpy as np
from scipy.optimize import least_squares

from engine.itinerary import Itinerary
from engine.priors import default_weights
from engine.router import Router
from maps.compiler import times
from maps.errors import NoRoute, OffMap
from maps.geometry import distances_m
from maps.importer import import_map
from maps.library import open_map
from maps.place import Place
from tests.bench.drives import read_drives

# Where each value starts, and what the drives must pull it away from: one city cannot tell these
# apart well enough to set them alone.
BELIEFS = {
    "CITY_SLOWDOWN": 0.2,
    "SIGNAL_SECONDS": 10,
    "ROUNDABOUT_SECONDS": 4,
    "CROSSING_SECONDS": 1.5,
    "KERB_SIDE_SECONDS": 3,
    "ACROSS_SECONDS": 6,
}
# How far a value may be expected to lie from its belief, as a logarithm; and the time of a
# drive of TYPICAL_MINUTES from the usual one, as a share. Shorter drives vary more.
BELIEF_SPREAD = 0.5
DRIVE_SPREAD = 0.25
TYPICAL_MINUTES = 6
FEWEST_POINTS = 5
# A route that passes near all of a drive may still add a loop of its own.
LENGTH_MARGIN = 0.15


class Model:
    """An imported map, whose routes can be timed again under other values."""

    def __init__(self, source):
        with (
            mock.patch.object(times, "side_minutes", wraps=times.side_minutes) as sides,
            mock.patch.object(times, "turn_minutes", wraps=times.turn_minutes) as turns,
        ):
            self.router = Router(open_map(import_map([source]).name))
        self._sides, self._turns = sides.call_args.args, turns.call_args.args

    def minutes(self, routes, values):
        with mock.patch.multiple(times, **values):
            sides, turns = times.side_minutes(*self._sides), times.turn_minutes(*self._turns)
        return np.array([r.shares @ sides[r.sides] + turns[r.turns[1:]].sum() for r in routes])


def driven_routes(router, drives):
    """The route and the minutes of each drive, or if none follows it, of each half in turn."""
    weights = default_weights(router.road_map.info.drives_on_left)
    for drive in drives:
        start, end = (Place("", lat, lon) for lon, lat in drive.ends)
        try:
            route = router.trip(Itinerary(start, end)).best(weights)
        except NoRoute, OffMap:
            continue
        km = distances_m(drive.points[:-1], drive.points[1:]).sum() / 1000
        if drive.follows(route.geometry) and abs(route.km.sum() - km) < LENGTH_MARGIN * km:
            yield route, drive.minutes
        elif len(drive.points) >= 2 * FEWEST_POINTS:
            yield from driven_routes(router, drive.halves())


def fit(model, routes, minutes):
    def values_at(shifts):
        return dict(zip(BELIEFS, np.exp(shifts) * list(BELIEFS.values()), strict=True))

    def misfits(shifts):
        # Between the plain ratio, whose fit is optimistic, and its logarithm.
        errors = 2 * (np.sqrt(model.minutes(routes, values_at(shifts)) / minutes) - 1)
        spreads = DRIVE_SPREAD * np.sqrt(np.divide(TYPICAL_MINUTES, minutes))
        return np.append(errors / spreads, shifts / BELIEF_SPREAD)

    # Times are stored in single precision, which the default step would not move.
    found = least_squares(misfits, np.full(len(BELIEFS), 0.1), diff_step=0.01, loss="soft_l1")
    return values_at(found.x)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("map", type=Path)
    parser.add_argument("gpx", type=Path)
    arguments = parser.parse_args()
    drives = [drive for drive in read_drives(arguments.gpx) if not drive.is_held_out]
    with tempfile.TemporaryDirectory() as os.environ["BYWAY_HOME"]:
        model = Model(arguments.map)
        routes, minutes = zip(*driven_routes(model.router, drives), strict=True)
        values = fit(model, routes, minutes)
        for name, value in values.items():
            print(f"{name} = {value:.3g}  # now {getattr(times, name)}")
        error = np.median(abs(model.minutes(routes, values) / minutes - 1))
        print(f"Median error on the {len(routes)} stretches fitted: {error:.1%}")


if __name__ == "__main__":
    main()

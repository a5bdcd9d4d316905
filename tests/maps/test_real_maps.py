"""What must hold for any route, tried on seeded trips across the samples."""

import random
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import maps
from engine.features import FASTEST, by_key, vector
from engine.itinerary import Itinerary, Via
from engine.router import Router
from maps import arrays
from maps.compiler.assembly import compile_graph
from maps.errors import NoRoute
from maps.library import SAMPLES, open_map
from maps.manifest import Report
from maps.osm.reader import read_extract
from maps.place import Place
from maps.progress import silently
from tests.bench.legality import aimed_trips, faults, middle_of, nodes_driven
from tests.bench.rulebook import UNITS, Rulebook
from tests.drawn import MONDAY_NOON, osm_xml, positions, restriction

SOURCES = {name: Path(maps.__file__).parent / "samples" / f"{name}.osm.pbf" for name in SAMPLES}
WEIGHTS = [FASTEST, vector(distance_km=1), vector(time_min=1, left_turns=2, signals=1)]
COUNTED = {
    "left": "left_turns", "right": "right_turns", "u_turn": "u_turns", "roundabout": "roundabouts",
}  # fmt: skip


@cache
def rulebook_of(name):
    return Rulebook(SOURCES[name])


def routes_on(name, trips):
    """A route for each list of (lon, lat) that has one, by each of WEIGHTS in turn."""
    router = Router(open_map(name))
    for number, points in enumerate(trips):
        start, *stops, end = (Place("here", lat, lon) for lon, lat in points)
        vias = tuple(Via(stop, stop=number % 2 == 0) for stop in stops)
        try:
            yield router.trip(Itinerary(start, end, vias, MONDAY_NOON)).best(WEIGHTS[number % 3])
        except NoRoute:
            continue


@pytest.mark.parametrize("name", SAMPLES)
def test_the_counts_are_what_the_steps_tell(name):
    pairs = rulebook_of(name).random_ends(300, seed=1)
    trips = pairs[:200] + [[*pair, pair[0]] for pair in pairs[200:]]
    routes = list(routes_on(name, trips))
    assert len(routes) >= 290
    for route in routes:
        features, told = by_key(route.features), Counter(step.kind for step in route.steps)
        assert {kind: told[kind] for kind in COUNTED} == {
            kind: features[key] for kind, key in COUNTED.items()
        }
        metres, minutes = np.sum([(step.distance_m, step.time_min) for step in route.steps], 0)
        assert (metres, minutes) == pytest.approx(
            (1000 * features["distance_km"], features["time_min"]), rel=1e-5
        )


@pytest.mark.parametrize("name", SAMPLES)
def test_trips_aimed_across_the_rules_keep_them(name):
    rulebook, rng = rulebook_of(name), random.Random(1)
    aimed = [rng.sample(pairs, min(40, len(pairs))) for pairs in aimed_trips(rulebook).values()]
    routes = list(routes_on(name, [map(middle_of, hops) for pairs in aimed for hops in pairs]))
    assert len(routes) >= 100
    for route in routes:
        assert not list(faults(rulebook, nodes_driven(rulebook, route.geometry.tolist())))


def test_the_outside_check_sees_each_kind_of_illegal_move(tmp_path):
    drawing = "a.b.c.d.e.f\n\n..g.h.i.j"
    ways = {name: {} for name in ("ab", "bc", "de", "ef", "bg", "gh", "hi", "ch", "di")}
    ways |= {"cd": {"access": "private"}, "ij": {"oneway": "yes"}, "je": {"highway": "path"}}
    bans = [restriction("no_right_turn", "ab", "b", "bg")]
    bans += [restriction("only_straight_on", "bg", "gh", "hi")]
    source = tmp_path / "town.osm"
    source.write_text(osm_xml(drawing, ways, {"e": {"barrier": "bollard"}}, bans), "utf-8")
    rulebook, at = Rulebook(source), positions(drawing)

    def verdict(letters):
        points = [tuple(round(round(axis, 7) * UNITS) for axis in at[it]) for it in letters]
        return [what for what, _ in faults(rulebook, points)]

    expected = {
        "abchide": [], "abcd": [], "abg": ["against relation 1"], "bghc": ["against relation 2"],
        "jih": ["against a one-way"], "ije": ["on a closed road"], "def": ["through a barrier"],
        "abcde": ["a private shortcut"], "abh": ["off the road"],
    }  # fmt: skip
    assert {letters: verdict(letters) for letters in expected} == expected


def test_the_size_of_a_block_does_not_change_the_graph(monkeypatch):
    extract = read_extract([SOURCES["monaco"]])
    whole = compile_graph(extract, None, Report(), silently).graph
    monkeypatch.setattr(arrays, "_BLOCK", 333)
    in_blocks = compile_graph(extract, None, Report(), silently).graph
    for part, same in zip(whole, in_blocks, strict=True):
        for array, other in zip(part, same, strict=True):
            np.testing.assert_allclose(array, other, rtol=1e-6)

import itertools

import numpy as np
import pytest

from engine.alternatives import offer_routes
from engine.features import FASTEST, Feature, vector
from engine.priors import default_weights, detour_rows, prior_rows
from engine.probes import probes, tastes
from profiles.advisor import Advisor
from profiles.plan import Request
from profiles.study.trips import random_trips
from tests.drawn import MONDAY_NOON, Drawn
from tests.engine.random_maps import random_weights
from tui.wording.why import reasons

USUAL = default_weights(drives_on_left=False)
TWO_WAYS = """
    s.a.....m.....b.t
    .................
    ....x.......y....
"""
SIGNAL = {"m": {"highway": "traffic_signals"}}


def paths(drawn, weights=USUAL, count=4, crowd=None):
    routes = offer_routes(drawn.trip("st"), weights, count, crowd)
    return [drawn.letters_on(route) for route in routes]


def two_ways(straight, round_about, nodes=None, drawing=TWO_WAYS, **options):
    return Drawn(
        drawing, {"sa": {}, "amb": straight, "axyb": round_about, "bt": {}}, nodes, **options
    )


@pytest.mark.parametrize("weights", [USUAL, FASTEST, vector(distance_km=1000)])
def test_a_second_route_is_shown_for_a_single_advantage(weights):
    assert paths(two_ways({}, {}, SIGNAL), weights) == ["sambt", "saxybt"]


def test_a_second_route_is_shown_though_no_usual_taste_would_pick_it():
    drawn = two_ways({"highway": "tertiary"}, {"highway": "unclassified"})
    assert paths(drawn) == ["sambt", "saxybt"]


def test_a_route_that_is_beaten_on_every_feature_is_not_shown():
    assert paths(two_ways({}, {})) == ["sambt"]


def test_a_long_way_round_is_not_shown():
    far = TWO_WAYS.replace("\n    ....x", "\n    ." * 60 + "\n    ....x")
    assert paths(two_ways({}, {}, SIGNAL, far)) == ["sambt"]


@pytest.mark.parametrize(("approach", "expected"), [(150, 2), (400, 1)])
def test_a_small_variation_is_shown_only_at_a_pinch_and_a_tiny_one_never(approach, expected):
    indent = "." * approach
    drawing = f"s{indent}a.....m.....b.t\n.\n{indent}...x.......y"
    drawn = two_ways({"toll": "yes"}, {}, drawing=drawing, metres=20)
    assert len(paths(drawn, vector(distance_km=1))) == expected


def test_a_trip_that_goes_nowhere_has_one_route():
    assert len(offer_routes(two_ways({}, {}, SIGNAL).trip("ss"), USUAL, 4)) == 1


def test_the_crowd_decides_which_trade_off_is_shown():
    drawing = "....v.......w....\n.\n" + TWO_WAYS.replace(" ", "").strip()
    toll = {"toll": "yes"}
    ways = {"sa": {}, "amb": toll, "axyb": toll, "avwb": {}, "bt": {}}
    signals = dict.fromkeys("mvw", SIGNAL["m"])
    drawn, shortest = Drawn(drawing, ways, signals), vector(distance_km=1)
    for dislike, path in ((vector(toll_km=9), "savwbt"), (vector(signals=3), "saxybt")):
        assert paths(drawn, shortest, 2, np.array([FASTEST + dislike])) == ["sambt", path]


@pytest.mark.parametrize("on_left", [False, True])
def test_probes_keep_to_the_priors(on_left):
    probed = default_weights(on_left) + tastes(on_left)
    assert (probed @ np.vstack([prior_rows(on_left), detour_rows(on_left)]).T >= -1e-9).all()


def test_a_plan_probes_at_most_ten_weights():
    assert len(probes(USUAL, np.full(len(Feature), 10.0), drives_on_left=False)) == 10


@pytest.mark.parametrize("name", ["neubrandenburg", "monaco"])
def test_what_a_route_promises_on_the_samples(name):
    advisor, random, counts = Advisor(name), np.random.default_rng(3), []
    for number, ends in zip(range(30), random_trips(advisor, random, min_km=1), strict=False):
        trip = advisor.plan(Request(*ends, routes=1, depart=MONDAY_NOON)).trip
        weights, count = (random_weights(random), 8) if number % 3 == 0 else (USUAL, 4)
        first, *others = routes = offer_routes(trip, weights, count)
        assert first.same_as(trip.best(weights)) and len(routes) <= count
        assert all(route.features[Feature.TIME_MIN] <= trip.longest_minutes for route in others)
        for one, other in itertools.permutations(routes, 2):
            assert (one.features < other.features).any()
            assert min(one.overlap(other), other.overlap(one)) <= (0.9 if others[1:] else 0.95)
        assert "another way" not in reasons([route.features for route in routes], "A")
        counts.append(len(routes))
    assert np.mean(np.array(counts) > 1) > 0.85 and max(counts) > 4

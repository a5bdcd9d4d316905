import itertools

import numpy as np
import pytest

from engine.features import FASTEST, TURNS, Feature, ones_at, vector
from engine.itinerary import Itinerary
from engine.priors import default_weights
from engine.router import Router
from engine.tradeoff import tradeoff
from engine.tweaks import tweak
from engine.wants import Want
from maps.library import open_map
from tests.drawn import ENGLAND, MONDAY_NOON, Drawn
from tests.engine.random_maps import random_place

USUAL = default_weights(False)
THREE_WAYS = """
    s..a...m...b..t
    ...x.......y...
    ...............
    ...v.......w...
"""


def three_ways(straight, near=None, far=None, nodes=None, **options):
    ways = {"sa": {}, "amb": straight, "axyb": near or {}, "xvwy": far or {}, "bt": {}}
    return Drawn(THREE_WAYS, ways, nodes, **{"metres": 100} | options)


def presses(drawn, want, weights=FASTEST):
    trip = drawn.trip("st")
    route, paths = trip.best(weights), []
    while route:
        paths.append(drawn.letters_on(route))
        route = tweak(trip, weights, route, want)
    return paths


@pytest.mark.parametrize(
    ("want", "tags"),
    [
        (Want.LESS_HIGHWAY, {"highway": "trunk"}),
        (Want.LESS_TOLL, {"toll": "yes"}),
        (Want.LESS_UNPAVED, {"surface": "compacted"}),
        (Want.LESS_FERRY, {"route": "ferry", "motorcar": "yes", "duration": "0:00:10"}),
    ],
)
def test_less_of_a_kind_of_road(want, tags):
    drawn = three_ways(tags, metres=1500 if want is Want.LESS_FERRY else 100)
    assert presses(drawn, want) == ["sambt", "saxybt"]


def test_pressed_again_it_goes_further():
    signal = {"highway": "traffic_signals"}
    drawing = THREE_WAYS.replace("a...m...b", "a.k.m.n.b").replace("x.......y", "x...z...y")
    drawn = Drawn(drawing, "sa akmnb axzyb xvwy bt", dict.fromkeys("kmnz", signal), metres=200)
    assert presses(drawn, Want.FEWER_SIGNALS) == ["sakmnbt", "saxzybt", "saxvwybt"]


def test_more_highway_shorter_and_faster():
    drawn = three_ways({}, far={"highway": "trunk", "maxspeed": "40"})
    assert presses(drawn, Want.MORE_HIGHWAY) == ["sambt", "saxvwybt"]
    slow = three_ways({"maxspeed": "15"})
    assert presses(slow, Want.SHORTER) == ["saxybt", "sambt"]
    assert presses(slow, Want.FASTER, vector(time_min=1, distance_km=20)) == ["sambt", "saxybt"]


def test_nothing_absurd_is_offered():
    crawl = {"maxspeed": "5"}
    assert presses(three_ways({"toll": "yes"}, crawl, crawl), Want.LESS_TOLL) == ["sambt"]


@pytest.mark.parametrize(
    ("origin", "want", "trip"),
    [((10, 51), Want.FEWER_LEFT_TURNS, "wn"), (ENGLAND, Want.FEWER_RIGHT_TURNS, "ws")],
)
def test_a_u_turn_is_no_way_to_save_the_turn_across_traffic(origin, want, trip):
    planned = Drawn("..n..\n\nw.c.e\n\n..s..", "wce ncs", origin=origin).trip(trip)
    weights = default_weights(planned.drives_on_left)
    assert tweak(planned, weights, planned.best(weights), want) is None


@pytest.fixture
def real_trips():
    router, rng = Router(open_map("neubrandenburg")), np.random.default_rng(3)
    places = [random_place(router.road_map, rng) for _ in range(30)]
    pairs = zip(places[::2], places[1::2], strict=True)
    return [router.trip(Itinerary(start, end, depart=MONDAY_NOON)) for start, end in pairs]


@pytest.mark.parametrize("weights", [USUAL, vector(distance_km=5), vector(signals=1)])
def test_every_press_gains_noticeably_within_the_time_limit(real_trips, weights):
    gains = 0
    for trip, want in itertools.product(real_trips, Want):
        route, measure = trip.best(weights), want.measure(False)
        while better := tweak(trip, weights, route, want):
            before, after = measure @ route.features, measure @ better.features
            needed = {"faster": 0.02 * before, "shorter": 0.02 * before}.get(
                want, 0.1 * abs(before)
            )
            assert before - after >= (1 if want.endswith("turns") else needed) - 1e-9
            assert better.features[0] <= 2 * trip.best(FASTEST).features[0] + 5
            route, gains = better, gains + 1
    assert gains > 50


def test_a_tweak_skips_no_optimum(real_trips):
    turns = ones_at(*TURNS)
    for trip in real_trips:
        first = trip.best(USUAL)
        found = tweak(trip, USUAL, first, Want.FEWER_TURNS)
        sweep = (trip.best(USUAL + amount * turns) for amount in np.geomspace(0.01, 5, 30))
        better = [route for route in sweep if turns @ route.features < turns @ first.features]
        if better and better[0].features[0] <= trip.longest_minutes:
            assert USUAL @ found.features <= USUAL @ better[0].features + 1e-9


def test_the_trade_off_curve_holds_the_optimum_of_every_mix(real_trips):
    other = ones_at(Feature.INTERSECTIONS)
    for trip in real_trips:
        curve = np.array([route.features for route in tradeoff(trip, FASTEST, other)])
        assert (np.diff(curve @ FASTEST) > 0).all()
        assert (np.diff(curve @ other) < 0).all()
        for mix in (FASTEST + amount * other for amount in np.geomspace(1e-3, 100, 12)):
            assert (curve @ mix).min() == pytest.approx(trip.best(mix).features @ mix)

from dataclasses import replace

import numpy as np

from engine.features import FASTEST, vector
from engine.splices import splices
from tests.drawn import Drawn, restriction
from tests.engine.random_maps import random_itinerary, random_town, random_weights

TWO_FORKS = """
    s.a...m...b.c...n...d.t
    .......................
    ....v...w.....x...y....
"""
TOLL, GRAVEL = {"toll": "yes"}, {"surface": "gravel"}
NO_TOLLS, NO_GRAVEL = FASTEST + vector(toll_km=80), FASTEST + vector(unpaved_km=80)


def spliced_paths(weights, middle=None, relations=(), letters="st"):
    """From a route that dodges the toll, and one that dodges the gravel."""
    slow = {"maxspeed": "5"}
    ways = {"sa": {}, "amb": TOLL, "avwb": slow, "bc": middle or {}, "cnd": GRAVEL, "cxyd": slow}
    drawn = Drawn(TWO_FORKS, ways | {"dt": {}}, relations=relations)
    routes = [drawn.route(letters, each) for each in (NO_TOLLS, NO_GRAVEL)]
    assert list(map(drawn.letters_on, routes)) == ["savwbcndt", "sambcxydt"]
    return [drawn.letters_on(route) for route in splices(routes, np.array(weights))]


def test_each_driver_gets_the_halves_that_suit_them():
    assert spliced_paths([NO_TOLLS + NO_GRAVEL]) == ["savwbcxydt"]
    assert spliced_paths([FASTEST]) == ["sambcndt"]


def test_a_splice_that_nobody_prefers_is_left_out():
    assert spliced_paths([NO_TOLLS]) == []


def test_halves_that_a_restriction_keeps_apart_are_not_joined():
    banned = restriction("no_straight_on", "amb", "bc", "cnd")
    assert spliced_paths([FASTEST], relations=[banned]) == []


def test_no_splice_is_made_on_a_road_for_access_only():
    assert spliced_paths([FASTEST], middle={"access": "destination"}) == []


def test_a_trip_with_a_stop_has_none():
    assert spliced_paths([FASTEST], letters="sbt") == []


def test_splices_on_random_towns_are_whole_legal_routes():
    made = 0
    for seed in range(12):
        drawn, banned = random_town(seed)
        road_map, rng = drawn.router.road_map, np.random.default_rng(seed)
        network = road_map.graph.network
        crowd = np.array([random_weights(rng) for _ in range(200)])
        for _ in range(15):
            trip = drawn.router.trip(replace(random_itinerary(road_map, rng), vias=()))
            if not trip.has_a_route():
                continue
            routes = [trip.best(weights) for weights in crowd[:8]]
            least = np.min([crowd @ route.features for route in routes], axis=0)
            for route in splices(routes, crowd):
                made += 1
                edges, turns = route.edges, route.turns[1:]
                assert (network.turn_to[turns] == edges[1:]).all()
                assert (network.turn_start.searchsorted(turns, "right") - 1 == edges[:-1]).all()
                assert not any(path in drawn.letters_on(route) for path in banned)
                assert (crowd @ route.features < least).any()
    assert made >= 10

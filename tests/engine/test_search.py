import itertools
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from engine import trip as trips
from engine.features import CLASSES, FASTEST, Feature, vector
from engine.index import building
from engine.itinerary import Avoid
from engine.router import Router
from engine.searcher import Searcher
from maps.errors import BadRequest, NoRoute
from maps.geometry import distances_m
from maps.importer import import_map
from maps.library import open_map
from maps.progress import silently
from tests.drawn import Drawn
from tests.engine.random_maps import (
    networkx_cost,
    random_itinerary,
    random_place,
    random_town,
    random_weights,
)

SAMPLES = Path(__file__).parents[2] / "maps" / "samples"


def cost_of(trip, weights):
    try:
        return float(trip.best(weights).features @ weights)
    except NoRoute:
        return np.inf


def needs_any_of(trip, segments):
    """An avoided road that is the only way to leave or reach a place is shunned, not removed."""
    first, *rest = trip.waypoints
    edge_side = trip.road_map.graph.network.edge_side
    return any(
        {edge_side[edge] >> 1 for edge, _ in spots} <= segments
        for spots in (first.departures, *(waypoint.arrivals for waypoint in rest))
    )


@pytest.mark.parametrize("seed", range(25))
def test_costs_equal_networkx_on_random_towns(seed):
    drawn, banned = random_town(seed)
    road_map, rng = drawn.router.road_map, np.random.default_rng(seed)
    routed = 0
    for _ in range(12):
        itinerary, weights = random_itinerary(road_map, rng), random_weights(rng)
        if rng.random() < 0.3:
            itinerary = replace(itinerary, avoids=(Avoid(random_place(road_map, rng)),))
        trip = drawn.router.trip(itinerary)
        removed = {segment for avoided in trip.avoided for segment in avoided.segments.tolist()}
        if needs_any_of(trip, removed) or any(
            one.is_at(other) for one, other in itertools.pairwise(trip.waypoints)
        ):
            continue
        expected = networkx_cost(trip, weights, removed)
        assert cost_of(trip, weights) == pytest.approx(expected, rel=1e-7, abs=1e-7 * weights.max())
        if expected < np.inf and not itinerary.vias:
            routed += 1
            driven = drawn.letters_on(trip.best(weights))
            assert not any(path in driven for path in banned)
    assert routed


@pytest.mark.parametrize("name", ["neubrandenburg", "monaco"])
def test_bounds_change_no_cost_on_real_maps(name):
    router, rng = Router(open_map(name)), np.random.default_rng(0)
    work = {True: 0, False: 0}
    for _ in range(150):
        itinerary, weights = random_itinerary(router.road_map, rng), random_weights(rng)
        weights[Feature.TIME_MIN] += weights.max() * rng.integers(2)
        if rng.random() < 0.3:
            itinerary = replace(itinerary, avoids=(Avoid(random_place(router.road_map, rng)),))
        costs = []
        for uses_bounds in work:
            router.searcher.uses_bounds, router.searcher.settled = uses_bounds, 0
            costs.append(cost_of(router.trip(itinerary), weights))
            work[uses_bounds] += router.searcher.settled
        assert costs[0] == pytest.approx(costs[1], rel=1e-7, abs=1e-9)
    assert work[True] < work[False] * 0.7


def test_a_large_maps_coarser_bounds_change_no_cost(monkeypatch):
    monkeypatch.setattr(building, "_SMALL_MAP_NODES", 0)
    monkeypatch.setattr(building, "_HIGH_ABOVE", 20)
    monkeypatch.setattr(building, "_SHARES_A_STATION", 100)
    usual, coarse = (Router(open_map("neubrandenburg")) for _ in range(2))
    hierarchy = building.build_hierarchy(usual.road_map.graph, silently)
    assert len(hierarchy.low_ticks) > len(hierarchy.high_scale) > 0
    for array in hierarchy:
        array.flags.writeable = False
    coarse.searcher = Searcher(usual.road_map, hierarchy)
    usual.searcher.uses_bounds, rng = False, np.random.default_rng(2)
    for _ in range(150):
        itinerary, weights = random_itinerary(usual.road_map, rng), random_weights(rng)
        expected = cost_of(usual.trip(itinerary), weights)
        assert cost_of(coarse.trip(itinerary), weights) == pytest.approx(expected, rel=1e-7)
    assert coarse.searcher.settled < 0.7 * usual.searcher.settled


def test_weights_that_keep_their_arc_costs_find_the_same_routes():
    router, rng = Router(open_map("neubrandenburg")), np.random.default_rng(4)
    drivers = [random_weights(rng) for _ in range(5)]  # more than are kept at once
    for weights in np.repeat(drivers * 2, 8, axis=0):
        itinerary = random_itinerary(router.road_map, rng)
        expected = cost_of(Router(router.road_map).trip(itinerary), weights)
        assert cost_of(router.trip(itinerary), weights) == expected
    assert router.searcher.tariffs.of(weights, frozenset()).mix.kept.any()


def test_a_regular_on_a_large_map_gets_exact_bounds_that_change_no_cost(monkeypatch):
    monkeypatch.setattr(building, "_SMALL_MAP_NODES", 0)
    monkeypatch.setattr(building, "_HIGH_ABOVE", 3)
    monkeypatch.setattr("engine.tariffs._WORK_WORTH_REPRICING", 1000)
    road_map = open_map(import_map([SAMPLES / "monaco.osm.pbf"], "large").name)
    router, rng = Router(road_map), np.random.default_rng(6)
    weights, repricer = 0.1 + rng.random(19), router.searcher.tariffs.repricer
    itineraries = [random_itinerary(road_map, rng) for _ in range(60)]

    def costs_and_work():
        router.searcher.settled = 0
        return [cost_of(router.trip(it), weights) for it in itineraries], router.searcher.settled

    with monkeypatch.context() as busy:
        busy.setattr(repricer, "start", lambda *_: False)
        expected, work = costs_and_work()
    cost_of(router.trip(itineraries[0]), weights)
    repricer.job.join()
    assert router.searcher.tariffs.of(weights, frozenset()).exact_mix
    costs, less_work = costs_and_work()
    assert costs == pytest.approx(expected, rel=1e-7)
    assert less_work < work


def test_a_searcher_whose_labels_have_run_out_numbers_them_afresh():
    router, rng = Router(open_map("monaco")), np.random.default_rng(5)
    asked = [(random_itinerary(router.road_map, rng), random_weights(rng)) for _ in range(60)]
    expected = [cost_of(router.trip(itinerary), weights) for itinerary, weights in asked]
    counter = router.searcher._labels.counter
    counter[1] = 2**31 - len(router.searcher._labels.edge_label) - 500
    assert [cost_of(router.trip(itinerary), weights) for itinerary, weights in asked] == expected
    assert counter[1] < 2**30


def test_a_search_in_a_hurry_settles_less_for_a_route_that_is_nearly_as_good(monkeypatch):
    monkeypatch.setattr(trips, "_PATIENCE", 20)
    router, rng = Router(open_map("neubrandenburg")), np.random.default_rng(3)
    ratios, work = [], np.zeros(2)
    while len(ratios) < 100:
        trip, weights = router.trip(random_itinerary(router.road_map, rng)), 0.1 + rng.random(19)
        if 0 < cost_of(trip, FASTEST) < np.inf:
            costs = []
            for kind, search in enumerate((trip.good, trip.best)):
                router.searcher.settled = 0
                costs.append(search(weights).features @ weights)
                work[kind] += router.searcher.settled
            ratios.append(costs[0] / costs[1])
    assert min(ratios) > 1 - 1e-7
    assert np.mean(ratios) < 1.02
    assert work[0] < 0.8 * work[1]


def test_features_geometry_and_steps_agree_on_a_real_map():
    router, rng = Router(open_map("monaco")), np.random.default_rng(1)
    for _ in range(100):
        trip = router.trip(random_itinerary(router.road_map, rng))
        weights = random_weights(rng)
        if cost_of(trip, weights) == np.inf:
            continue
        route = trip.best(weights)
        features, steps, line = route.features, route.steps, route.geometry
        metres = 1000 * features[Feature.DISTANCE_KM]
        assert 1000 * features[[*CLASSES, Feature.FERRY_KM]].sum() == pytest.approx(metres)
        assert distances_m(line[:-1], line[1:]).sum() == pytest.approx(metres, rel=1e-4, abs=0.05)
        assert line[[0, -1]].ravel() == pytest.approx(
            [*trip.snaps[0][3:], *trip.snaps[-1][3:]], abs=1e-7
        )
        assert sum(step.distance_m for step in steps) == pytest.approx(metres)
        assert sum(step.time_min for step in steps) == pytest.approx(features[Feature.TIME_MIN])
        kinds = [step.kind for step in steps]
        told = [kinds.count(kind) for kind in ("left", "right", "u_turn", "roundabout")]
        assert told == features[[2, 3, 4, 7]].tolist()
        assert kinds.count("stop") == sum(via.stop for via in trip.itinerary.vias)


TWO_WAYS = "s.a.......b.t\n\n..x.......y"


@pytest.mark.parametrize("scale", [1e-300, 1, 1e90])
def test_ties_go_to_the_faster_route_at_any_scale(scale):
    ways = {"sa": {}, "ab": {"maxspeed": "5"}, "axyb": {}, "bt": {}}
    drawn = Drawn(TWO_WAYS, ways)
    assert drawn.path("st", vector(signals=scale)) == "saxybt"
    assert drawn.path("st", vector(distance_km=scale)) == "sabt"
    assert drawn.path("st", vector(distance_km=scale / 1e9, ferry_km=scale)) == "sabt"


def test_a_weight_whose_cost_would_overflow_is_refused():
    with pytest.raises(BadRequest, match="at most"):
        Drawn("a.b", "ab").route("ab", FASTEST * 1e308)

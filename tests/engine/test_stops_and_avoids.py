import itertools
from dataclasses import replace

import numpy as np
import pytest

from engine.features import FASTEST, by_key, vector
from engine.itinerary import Avoid, Ban
from engine.priors import default_weights
from engine.router import Router
from maps.errors import BadRequest, NoRoute
from maps.library import open_map
from tests.drawn import Drawn
from tests.engine.random_maps import random_itinerary

LADDER = """
    s..a..p..b..q..c..t
    ...................
    ...d.....e.....f...
"""
HIGH_STREET = {"name": "High Street", "highway": "primary"}


def ladder(first=None, second=None, lower=None):
    ways = {"sa": {}, "apb": HIGH_STREET | (first or {}), "bqc": HIGH_STREET | (second or {})}
    return Drawn(LADDER, ways | {"ct": {}, "adefc": lower or {}, "be": {}})


def test_a_car_may_turn_round_at_a_stop_but_not_where_it_passes_through():
    drawn = ladder()
    stopping = drawn.route("sps")
    assert drawn.letters_on(stopping) == "sapas"
    assert [by_key(leg)["u_turns"] for leg in stopping.legs] == [0, 1]
    assert [step.kind for step in stopping.steps] == [
        "depart",
        "continue",
        "stop",
        "u_turn",
        "arrive",
    ]
    assert drawn.path("sps", stop=False).startswith("sapb")
    assert drawn.path("sps", vector(time_min=1, u_turns=30)) in ("sapbedas", "sadebpas")


def test_legs_add_up():
    route = ladder().route("sets")
    assert len(route.legs) == 3
    assert route.legs.sum(axis=0) == pytest.approx(route.features)


def test_an_avoid_removes_a_stretch_from_junction_to_junction_both_ways():
    drawn = ladder()
    avoids = (Avoid(drawn.place("p")),)
    assert "p" not in drawn.path("st", avoids=avoids) + drawn.path("ts", avoids=avoids)
    assert drawn.path("bt", avoids=avoids) == "bqct"
    assert drawn.trip("st", avoids=avoids).avoided[0].name == "High Street"


def test_an_avoid_by_name_removes_the_whole_road_but_not_its_namesake_far_away():
    drawn = ladder()
    avoids = (Avoid(drawn.place("p", street="High Street"), whole_road=True),)
    assert drawn.path("st", vector(distance_km=1), avoids=avoids) == "sadefct"

    towns = Drawn("ab......cd", {"ab": HIGH_STREET, "bc": {}, "cd": HIGH_STREET}, metres=500)
    avoids = (Avoid(towns.place("a", street="High Street"), whole_road=True),)
    assert len(towns.trip("bc", avoids=avoids).avoided[0].segments) == 1


def test_an_avoided_road_is_used_as_little_as_possible_to_reach_a_place_on_it():
    drawn = ladder()
    avoids = (Avoid(drawn.place("p", street="High Street"), whole_road=True),)
    assert "p" not in drawn.path("sq", avoids=avoids)


def test_no_route_names_the_avoid_and_never_takes_a_private_road_instead():
    drawn = ladder(lower={"access": "private"})
    with pytest.raises(NoRoute, match="avoids High Street"):
        drawn.route("st", avoids=(Avoid(drawn.place("p")),))


@pytest.mark.parametrize(
    ("ban", "tags"),
    [
        (Ban.TOLL, {"toll": "yes"}),
        (Ban.HIGHWAY, {"highway": "trunk"}),
        (Ban.UNPAVED, {"surface": "compacted"}),
    ],
)
def test_a_ban_holds_or_gives_the_least_of_it(ban, tags):
    shortest, bans = vector(distance_km=1), frozenset({ban})
    assert ladder(tags, tags).path("st", shortest, bans=bans) == "sadefct"
    unavoidable = ladder(tags, None, tags).route("st", FASTEST, bans=bans)
    assert unavoidable.features[list(ban.features)].sum() == pytest.approx(0.3, rel=1e-3)


@pytest.mark.parametrize("seed", range(8))
def test_the_best_order_beats_every_other(seed):
    router, rng = Router(open_map("neubrandenburg")), np.random.default_rng(seed)
    weights = default_weights(False) + vector(u_turns=seed)
    itinerary = random_itinerary(router.road_map, rng)
    while len(itinerary.vias) < 4:
        itinerary = replace(
            itinerary, vias=itinerary.vias + random_itinerary(router.road_map, rng).vias[:1]
        )
    if seed % 2:
        itinerary = replace(
            itinerary, end=itinerary.start, vias=itinerary.vias[:3] + itinerary.vias[:1]
        )

    def cost(vias):
        return router.trip(replace(itinerary, vias=vias)).best(weights).features @ weights

    ordered = router.in_best_order(itinerary, weights).vias
    assert sorted(ordered, key=str) == sorted(itinerary.vias, key=str)
    assert cost(ordered) == pytest.approx(min(map(cost, itertools.permutations(itinerary.vias))))


def test_at_most_ten_stops_are_ordered():
    drawn = ladder()
    ordered = drawn.router.in_best_order(drawn.itinerary("sqbptcapqbct"), FASTEST)
    assert "".join(via.place.label for via in ordered.vias) == "appbbqqcct"
    with pytest.raises(BadRequest, match="At most 10"):
        drawn.router.in_best_order(drawn.itinerary("s" + "pq" * 6 + "t"), FASTEST)

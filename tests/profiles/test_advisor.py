import subprocess
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from engine.features import FASTEST, Feature
from engine.itinerary import Avoid, Ban
from engine.wants import Want
from maps.errors import BadRequest, NotFound, OffMap
from maps.library import DEFAULT_MAP
from maps.locations import profiles_file
from maps.place import Place
from profiles.advisor import Advisor
from profiles.driver import Driver
from profiles.plan import Request, letters
from profiles.study.trips import random_trips
from tests.profiles.made_up import HATES_SIGNALS, MONDAY, teach

TRIP = Request("53.5450,13.2450", "53.5750,13.2900", depart=MONDAY)
ELSEWHERE = Place("Harbour Road", -33.9, 18.4, "street", street="Harbour Road")


@pytest.fixture
def advisor():
    return Advisor(DEFAULT_MAP, "anna")


def ids(plan):
    return [offer.id for offer in plan.offers]


def halfway(route):
    """A point between two junctions in the middle of the route."""
    middle = len(route.geometry) // 2
    lon, lat = route.geometry[middle : middle + 2].mean(axis=0)
    return Place("here", float(lat), float(lon))


def test_route_a_is_the_cheapest_and_comes_first(advisor):
    early = []
    plan = advisor.plan(TRIP, early.append)
    assert ids(plan) == list("ABCD")[: len(plan.offers)] and len(plan.offers) > 1
    assert plan.offers[0].cost == min(offer.cost for offer in plan.offers)
    assert [each.offers for each in early] == [plan.offers[:1]]
    assert advisor.explain("B", "A").sum() == pytest.approx(
        plan.offers[1].cost - plan.offers[0].cost
    )


def test_selecting_teaches_once_and_undo_lets_the_driver_choose_again(advisor):
    plan = advisor.plan(TRIP)
    lesson = advisor.select("B")
    gap = plan.offers[1].route.features - plan.offers[0].route.features
    assert lesson.after @ gap < lesson.before @ gap
    assert np.array_equal(Advisor(DEFAULT_MAP, "anna").weights(), lesson.after)
    with pytest.raises(BadRequest, match="has been selected"):
        advisor.select("A")
    assert np.array_equal(advisor.undo().after, lesson.before)
    assert advisor.select("A").choices == 1


def becomes_route_a(advisor, request, route_id):
    favourite = advisor.plan(request).offer(route_id).route
    for _ in range(2):
        advisor.plan(request)
        advisor.select(advisor.add(favourite).id)
    return advisor.plan(request).offers[0].route.overlap(favourite) > 0.9


@pytest.mark.parametrize("route_id", "BCD")
def test_a_route_that_is_taken_again_and_again_becomes_route_a(advisor, route_id):
    assert becomes_route_a(advisor, TRIP, route_id)


def test_taking_a_route_twice_is_mostly_enough(advisor):
    """Not always: the new weights may favour a route that was never shown."""
    followed = []
    for number, ends in enumerate(islice(random_trips(advisor, np.random.default_rng(0)), 30)):
        advisor.use(driver_name=f"driver {number}")
        request = Request(*ends, depart=MONDAY)
        if "B" in ids(advisor.plan(request)):
            followed.append(becomes_route_a(advisor, request, "B"))
    assert len(followed) > 20 and np.mean(followed) > 0.8


def test_nothing_is_learned_from_cancel_just_this_once_or_explicit_weights(advisor):
    advisor.plan(TRIP)
    advisor.cancel()
    with pytest.raises(BadRequest, match="no trip"):
        advisor.select("A")
    advisor.plan(TRIP)
    assert advisor.select("B", learn=False).entry is None
    advisor.plan(replace(TRIP, weights=FASTEST))
    assert np.array_equal(advisor.select("A").after, advisor.weights())
    assert not profiles_file().exists()


def test_a_failed_plan_or_another_driver_ends_the_trip(advisor):
    advisor.plan(TRIP)
    with pytest.raises(OffMap):
        advisor.plan(replace(TRIP, end=ELSEWHERE))
    assert advisor.current is None
    plan = advisor.plan(TRIP)
    with pytest.raises(NotFound):
        advisor.use("no such map", "ben")
    advisor.use(DEFAULT_MAP, "anna", "auto")
    assert advisor.current is plan
    advisor.use(driver_name="ben")
    assert advisor.current is None


def test_a_tweak_adds_a_route_once(advisor):
    plan = advisor.plan(replace(TRIP, routes=1, weights=FASTEST))
    added = advisor.tweak("A", Want.FEWER_SIGNALS)
    assert (added.id, added.parent) == ("B", "A")
    assert advisor.tweak("A", Want.FEWER_SIGNALS) is added and ids(plan) == ["A", "B"]
    assert (added.route.features - plan.offers[0].route.features)[Feature.SIGNALS] <= -1


def test_an_avoid_withdraws_the_routes_and_their_ids(advisor):
    first = advisor.plan(TRIP)
    usual = first.offers[0].route
    second = advisor.avoid(halfway(usual))
    assert not set(ids(first)) & set(ids(second))
    assert not any(offer.route.same_as(usual) for offer in second.offers)
    with pytest.raises(BadRequest, match="no route 'A'"):
        advisor.select("A")
    assert advisor.select(ids(second)[0]).entry.decision.ids == tuple(ids(second))
    advisor.undo()

    third = advisor.avoid(halfway(usual), remove=True)
    assert third.offers[0].route.same_as(usual) and third.offers[0].id > ids(second)[-1]
    with pytest.raises(NotFound):
        advisor.avoid(halfway(usual), remove=True)


def test_ids_go_on_past_z():
    assert [letters(n) for n in (0, 25, 26, 27, 701, 702)] == ["A", "Z", "AA", "AB", "ZZ", "AAA"]


def test_a_street_is_avoided_whole(advisor):
    def streets(plan):
        return {step.road: step for offer in plan.offers for step in offer.route.steps}

    step = streets(advisor.plan(TRIP))["Ravensburgstraße"]
    street = Place(step.road, step.lat, step.lon, "street", street=step.road)
    assert step.road not in streets(advisor.plan(replace(TRIP, avoid=[street])))


def test_lasting_avoids_and_bans_apply_on_their_own_map(advisor):
    usual = advisor.plan(TRIP).offers[0].route
    # As if from another process.
    Driver("anna").add_avoid(Avoid(halfway(usual)))
    Driver("anna").add_avoid(Avoid(ELSEWHERE, whole_road=True))
    Driver("anna").add_bans([Ban.HIGHWAY])
    plan = advisor.plan(replace(TRIP, ban=["toll"]))
    assert plan.itinerary.avoids == (Avoid(halfway(usual)),)
    assert plan.itinerary.bans == {Ban.HIGHWAY, Ban.TOLL} and plan.unmet_bans == []
    assert not plan.offers[0].route.same_as(usual)


def test_a_saved_place_wins_unless_it_is_off_the_map(advisor):
    hospital = advisor.resolve("Klinikum")
    advisor.driver.save_place("Klinikum", Place("x", 53.55, 13.26))
    advisor.driver.save_place("home", ELSEWHERE)
    assert advisor.resolve("klinikum").lat == advisor.find("klin")[0].lat == 53.55 != hospital.lat
    assert "saved" not in [place.kind for place in advisor.find("home")]
    with pytest.raises(OffMap, match="saved place 'home'"):
        advisor.resolve("home")


def test_stops_are_put_in_order_and_remembered(advisor):
    near, far = "53.5530,13.2560", "53.5700,13.2800"
    errands = replace(TRIP, vias=[(far, True), (near, True)])
    as_given = advisor.plan(errands).offers[0].cost
    plan = advisor.plan(replace(errands, best_order=True))
    assert plan.offers[0].cost < as_given and len(plan.offers[0].route.legs) == 3
    advisor.select("A")
    assert [via.place.lat for via in advisor.driver.recent_trips()[0].vias] == [53.553, 53.57]


@pytest.mark.parametrize(
    "fault",
    [
        {"routes": 0}, {"routes": 9}, {"routes": True}, {"routes": 2.0}, {"start": "x" * 2001},
        {"end": 5}, {"vias": [("x", True)] * 26}, {"avoid": [None]}, {"ban": ["bridges"]},
        {"vias": [("x", True)] * 11, "best_order": True},
    ],
)  # fmt: skip
def test_a_request_past_the_limits_is_refused(fault):
    with pytest.raises(BadRequest):
        replace(TRIP, **fault)


def test_another_process_plans_the_same_without_the_solver(advisor, random):
    teach(advisor.driver, HATES_SIGNALS, 6, random)
    script = (
        "import sys; from tests.profiles.test_advisor import *;"
        "print([offer.cost for offer in Advisor(DEFAULT_MAP, 'anna').plan(TRIP).offers]);"
        "assert 'highspy' not in sys.modules"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2])
    assert printed.decode().strip() == str([offer.cost for offer in advisor.plan(TRIP).offers])
    assert advisor.current.weights[Feature.SIGNALS] > 0.3

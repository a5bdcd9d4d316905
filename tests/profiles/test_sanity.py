"""Whatever a driver chooses, the routes that they are then given make sense."""

import numpy as np
import pytest

from engine.alternatives import offer_routes
from engine.features import FASTEST, Feature
from engine.loops import loops
from maps.library import DEFAULT_MAP
from profiles.advisor import Advisor
from profiles.learning import anchored, margins
from profiles.plan import Request
from profiles.records import Tuning
from profiles.study.trips import random_trips
from profiles.tastes import mirrored
from profiles.tuning import prior_for
from tests.drawn import ENGLAND, GERMANY, MONDAY_NOON, Drawn
from tests.profiles.made_up import choice, routes

MILE_KM = 1.609


@pytest.fixture(scope="module")
def fanatics():
    """Weights learned from drivers who give any time at all to shun or to seek a few features."""
    random, prior, learned = np.random.default_rng(0), prior_for(Tuning()), []
    alone = np.eye(len(Feature))[1:]
    mixed = random.choice([-1, 0, 0, 1], (14, len(Feature)))
    for dislikes in (*alone, *-alone, *mixed):
        made = []
        for _ in range(20):
            taken, passed = shown = routes(random, 1).repeat(2, axis=0)
            amounts = dislikes * random.uniform(0.5, 3)
            passed += np.maximum(amounts, 0)
            taken += np.maximum(-amounts, 0) + FASTEST * random.uniform(0, 15)
            made.append(choice(shown, 0))
        program = anchored.program(made, prior)
        # Once as shipped, and once with the LP made to believe every word.
        credulous = program._replace(penalties=np.full(len(made), 1e4))
        learned += [margins.solve(each).weights for each in (program, credulous)]
    return np.array(learned)


def test_weights_stay_within_the_priors(fanatics):
    prior = prior_for(Tuning())
    assert (fanatics[:, Feature.TIME_MIN] == 1).all()
    assert ((fanatics >= 0) & (fanatics <= prior.high)).all()
    assert (fanatics @ prior.rows.T >= -1e-6).all()
    assert fanatics[:, Feature.LEFT_TURNS].max() > 3, "the limits were never put to the test"


def test_nobody_drives_fifty_miles_to_dodge_one(fanatics):
    drawing = "s.a.b.t\n" + ".\n" * 50 + "..x.y"
    motorway = {"highway": "motorway", "oneway": "no", "maxspeed": "130"}
    worst = {"highway": "unclassified", "toll": "yes", "surface": "gravel"}
    ways = {"sa": motorway, "ab": worst, "axyb": motorway, "bt": motorway}
    trip = Drawn(drawing, ways, metres=1000 * MILE_KM / 2).trip("st")
    assert all(trip.best(w).features[Feature.DISTANCE_KM] < 4 * MILE_KM for w in fanatics)


@pytest.mark.parametrize("on_left", [False, True])
def test_nobody_circles_a_block_to_dodge_the_turn_across(fanatics, on_left):
    rows = ["....n.p", ".......", "t...j.e", ".......", "....s.."]
    drawing = "\n".join(row[::-1] if on_left else row for row in rows)
    drawn = Drawn(drawing, "sjn tje npe", metres=40, origin=ENGLAND if on_left else GERMANY)
    assert drawn.info.drives_on_left == on_left
    trip, learned = drawn.trip("st"), mirrored(fanatics, on_left)
    assert any(loops(trip.best(w)) for w in learned), "nobody was tempted"
    for w in learned:
        assert [drawn.letters_on(route) for route in offer_routes(trip, w, 4, learned)] == ["sjt"]


@pytest.mark.parametrize("on_left", [False, True])
def test_nobody_turns_the_other_way_and_then_round(fanatics, on_left):
    row, origin = "t...j.e", ENGLAND if on_left else GERMANY
    drawing = f"{row[::-1]}\n.\n..s" if on_left else f"{row}\n.\n....s"
    drawn = Drawn(drawing, "sj tje", metres=10, origin=origin)
    assert {drawn.path("st", w) for w in mirrored(fanatics, on_left)} == {"sjt"}


def test_no_route_on_the_sample_loops_unless_the_fastest_must(fanatics):
    advisor = Advisor(DEFAULT_MAP)
    for weights, ends in zip(
        fanatics, random_trips(advisor, np.random.default_rng(1)), strict=False
    ):
        trip = advisor.plan(Request(*ends, routes=1, depart=MONDAY_NOON)).trip
        for route in offer_routes(trip, weights, 4, fanatics):
            assert loops(trip.best(FASTEST)) or not loops(route)

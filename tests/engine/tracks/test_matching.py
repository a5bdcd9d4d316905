"""Matching simulated recordings to synthetic maps, and to the sample."""

import numpy as np
import pytest

from engine.features import Feature, by_key
from engine.tracks.ends import trimmed
from engine.tracks.matching import Matcher, look_alike
from engine.tracks.skips import Skip, Skipped
from engine.tracks.splitting import stretches
from profiles.advisor import Advisor
from profiles.plan import Request
from tests.drawn import GERMANY, MONDAY_NOON, Drawn
from tests.recordings import noisy, recorded, untimed
from tests.tui.scripting import END, START

GRID = """
    S-a---b---c-E    Y
      |   |   |
      d---e---f
      |   |   |
      g---h---i-Z

          X
    """
STREETS = {name: {} for name in ("SabcE", "def", "ghiZ", "adg", "beh", "cfi")}


def drive(town, letters, **options):
    line = np.array([town.positions[letter] for letter in letters])
    line[:, 0] = np.unwrap(line[:, 0], period=360)
    return recorded(line, **options)


def matched(town, track):
    (part,) = stretches(track)
    return trimmed(Matcher(town.router.road_map).match(part, MONDAY_NOON))


def junctions(town, route):
    return "".join(filter(str.islower, town.letters_on(route)))


@pytest.mark.parametrize("origin", [GERMANY, (179.992, -17.0)], ids=["Germany", "across 180°"])
def test_the_roads_and_turns_driven_are_found_whatever_the_recorder(origin):
    town, random = Drawn(GRID, STREETS, metres=100, origin=origin), np.random.default_rng(0)
    for every_s, metres in (1, 0), (1, 5), (1, 15), (15, 10):
        track = drive(town, "SadehiZ", every_s=every_s, halts=[(0.45, 60)])
        track = noisy(track, metres, random, wild_share=0.01 * (every_s == 1))
        for route in matched(town, track), matched(town, untimed(track)):
            features = by_key(route.features)
            assert junctions(town, route) == "adehi"
            assert [features[f"{kind}_turns"] for kind in ("left", "right", "u")] == [2, 2, 0]
            assert features["distance_km"] == pytest.approx(1.6, abs=0.1)


def test_a_divided_road_is_told_apart_by_direction():
    drawing = f"""
        {"S" + " " * 10}a{" " * 60}b{" " * 10}E
        {" " * 12}c{" " * 58}d
        """
    one_way = {"oneway": "yes"}
    town = Drawn(drawing, {"Sa": {}, "ab": one_way, "bdca": one_way, "bE": {}}, metres=15)
    assert junctions(town, matched(town, drive(town, "SacdbE"))) == "ab"
    assert junctions(town, matched(town, drive(town, "ES"))) == "bdca"


def test_only_the_part_on_the_map_counts():
    town = Drawn(GRID, STREETS, metres=100)
    route = matched(town, drive(town, "SabcEY"))
    assert route.features[Feature.DISTANCE_KM] == pytest.approx(1.2, abs=0.06)


def test_turning_round_to_set_off_or_to_park_is_no_part_of_the_choice():
    town = Drawn(GRID, STREETS, metres=100)
    for track in drive(town, "aSabcE")[3:], drive(town, "SabcEc")[:-3]:
        route = matched(town, track)
        assert route.features[Feature.U_TURNS] == 0 and "b" in junctions(town, route)
    assert matched(town, drive(town, "gdaSabcE")).features[Feature.U_TURNS] == 1


def test_a_track_that_would_have_to_be_guessed_is_skipped():
    town = Drawn(GRID, STREETS | {"SabcE": {"oneway": "yes"}}, metres=100)
    cases = [
        (drive(town, "XZ")[:50], Skip.OFF_MAP),
        (drive(town, "SadgXicE"), Skip.OFF_MAP),
        (drive(town, "EcbaS"), Skip.NO_MATCH),
        (drive(town, "SadehiZ", every_s=90), Skip.TOO_SPARSE),
    ]
    for track, code in cases:
        with pytest.raises(Skipped) as raised:
            matched(town, track)
        assert raised.value.code is code


def test_each_route_of_a_real_plan_is_told_from_the_others():
    advisor, random = Advisor("neubrandenburg"), np.random.default_rng(0)
    routes = [offer.route for offer in advisor.plan(Request(START, END)).offers]
    matcher = Matcher(advisor.road_map)
    assert len(routes) > 1
    for route in routes:
        for every_s in 1, 15:
            track = noisy(recorded(route.geometry, every_s), 6, random)
            found = trimmed(matcher.match(track, MONDAY_NOON))
            again = advisor.plan(Request(found.itinerary.start, found.itinerary.end, routes=1))
            assert max(routes, key=found.overlap) is route and found.overlap(route) > 0.97
            assert look_alike(found, again.offers[0].route) == (route is routes[0])

"""Ends-only roads, barriers, timed closures and ferries, on drawn maps."""

from datetime import datetime

import pytest

from engine.features import vector
from maps.errors import NoRoute
from tests.drawn import Drawn

SHORTEST = vector(distance_km=1)
# The straight way from s to t is shorter and faster than the way round.
BYPASS = """
    s..a..p..m..q..b..t
    ...................
    ...................
    ...................
    ...x...........y...
"""
STRAIGHT, ROUND = "sapmqbt", "saxybt"


def bypass(middle=None, node=None, **options):
    ways = {"sa": {}, "apm": middle or {}, "mqb": middle or {}, "bt": {}, "axyb": {}}
    return Drawn(BYPASS, ways, nodes={"m": node or {}}, **options)


@pytest.mark.parametrize("tags", [{"access": "destination"}, {"highway": "track"}])
def test_ends_only_roads_serve_the_ends_and_are_never_a_shortcut(tags):
    drawn = bypass(tags)
    assert drawn.path("st", SHORTEST) == ROUND
    assert drawn.path("ab", SHORTEST) == "axyb"
    assert drawn.path("sq", SHORTEST) == "sapmq"
    assert drawn.path("pt", SHORTEST) == "pmqbt"
    assert drawn.path("smt", SHORTEST) == STRAIGHT
    assert drawn.route("sq", SHORTEST).features @ SHORTEST == pytest.approx(0.6, rel=1e-3)


def test_a_private_road_is_used_where_it_is_the_only_way_in_and_no_other_is():
    drawing = "s..a.....b..c..d..t\n\n...x.....y"
    private = {"access": "private"}
    drawn = Drawn(drawing, {"sa": {}, "ab": private, "axyb": {}, "bc": {}, "cd": private, "dt": {}})
    assert drawn.path("st", SHORTEST) == "saxybcdt"
    assert "(access only)" not in drawn.directions("sc")[0]


def test_a_bollard_blocks_in_mid_way_and_both_sides_stay_reachable():
    drawn = Drawn(BYPASS, "sa apmqb bt axyb", nodes={"m": {"barrier": "bollard"}})
    assert drawn.path("st") == ROUND
    assert drawn.path("sp") == "sap"
    assert drawn.path("pq") == "paxybq"
    assert drawn.path("sm") == "sapm"


def test_a_gate_delays_and_a_private_gate_is_ends_only():
    free = bypass().features("pq")["time_min"]
    gated = bypass(node={"barrier": "gate"})
    assert gated.features("pq")["time_min"] - free == pytest.approx(0.5)
    private = bypass(node={"barrier": "gate", "access": "private"})
    assert private.path("st", SHORTEST) == ROUND
    assert private.path("sq", SHORTEST) == "sapmq"


def test_one_ways_hold():
    drawn = bypass({"oneway": "-1"})
    assert (drawn.path("st"), drawn.path("ts")) == (ROUND, STRAIGHT[::-1])


@pytest.mark.parametrize(
    ("condition", "depart", "expected"),
    [
        ("Mo-Su 01:00-07:00", "2027-01-04T03:00", ROUND),
        ("Mo-Su 01:00-07:00", "2027-01-04T00:59", ROUND),
        ("Mo-Su 01:00-07:00", "2027-01-04T00:30", STRAIGHT),
        ("Mo-Su 01:00-07:00", "2027-01-04T07:00", STRAIGHT),
        ("22:00-06:00", "2027-01-04T02:00", ROUND),
        ("Su,PH", "2027-01-02T23:59", ROUND),
        ("Su,PH", "2027-01-01T12:00", ROUND),
        ("Su,PH", "2027-01-04T12:00", STRAIGHT),
        ("winter", "2027-01-04T12:00", ROUND),
        ("winter", "2027-07-05T12:00", STRAIGHT),
        ("sunset-sunrise", "2027-01-04T17:30", ROUND),
        ("sunset-sunrise", "2027-07-05T17:30", STRAIGHT),
    ],
)
def test_a_timed_closure_holds_if_it_can_be_in_force_during_the_trip(condition, depart, expected):
    drawn = bypass({"motor_vehicle:conditional": f"no @ ({condition})"})
    when = datetime.fromisoformat(depart)
    assert drawn.path("st", depart=when) == expected
    assert (condition in " ".join(drawn.directions("st", depart=when))) == (expected == STRAIGHT)
    assert drawn.path("sq", SHORTEST, depart=when) == "sapmq"


def test_a_gate_can_be_closed_at_times():
    drawn = bypass(node={"barrier": "entrance", "access:conditional": "no @ (20:00-06:00)"})
    assert drawn.path("st") == STRAIGHT
    assert drawn.path("st", depart=datetime(2027, 1, 4, 23)) == ROUND


def ferry(**tags):
    ways = {"sa": {}, "amb": {"route": "ferry", "name": "Sound Line", **tags}, "bt": {}, "mx": {}}
    return Drawn("s.a....m....b.t\n\n.......x", ways, metres=500)


def test_a_ferry_has_its_own_distance_its_duration_and_one_wait():
    drawn = ferry(motorcar="yes", duration="00:40")
    whole, half = drawn.features("st"), drawn.features("sx")
    assert whole["ferry_km"] == pytest.approx(5, rel=1e-3)
    assert whole["distance_km"] == pytest.approx(whole["ferry_km"] + whole["residential_km"])
    assert whole["time_min"] - half["time_min"] == pytest.approx(20, abs=0.2)
    assert 40 + 5 <= whole["time_min"] <= 40 + 20
    assert drawn.directions("st")[1:3] == ["Take the ferry Sound Line", "Leave the ferry"]


def test_a_ferry_with_no_duration_makes_15_kmh_and_one_for_walkers_is_no_route():
    timed = ferry(motorcar="yes", duration="20").features("st")["time_min"]
    assert ferry(motorcar="yes").features("st")["time_min"] == pytest.approx(timed, abs=0.05)
    with pytest.raises(NoRoute):
        ferry(foot="yes").route("st")


def test_tolls_and_unpaved_roads_also_count_in_their_class():
    drawn = bypass({"highway": "primary", "toll:forward": "yes", "surface": "gravel"})
    there, back = drawn.features("pq"), drawn.features("qp")
    assert there["toll_km"] == there["unpaved_km"] == there["primary_km"] == there["distance_km"]
    assert back["toll_km"] == 0
    assert drawn.directions("pq")[0] == "Head east (toll; unpaved)"


def test_speed_follows_the_limit_and_the_surface():
    def kmh(**tags):
        features = Drawn("a....b", {"ab": {"highway": "primary", **tags}}, metres=500).features(
            "ab"
        )
        return 60 * features["distance_km"] / features["time_min"]

    assert 0.7 * 50 <= kmh(maxspeed="50") <= 50 < kmh(maxspeed="100") <= 100
    assert kmh(maxspeed="100", surface="gravel") == pytest.approx(40, rel=1e-3)
    assert kmh(maxspeed="signals") == kmh() > kmh(oneway="alternating")

import numpy as np
import pytest

from engine.itinerary import Itinerary
from maps.errors import NoRoute, OffMap
from maps.geometry import UNITS_PER_DEGREE
from maps.kernels.shapes import draw_line
from maps.place import Place
from maps.snapping import snap
from tests.drawn import Drawn, restriction


def test_a_point_lands_on_the_edge_and_part_edges_count_by_length():
    drawn = Drawn("....p.......q.......\na..................b", "ab", metres=100)
    assert drawn.trip("pq").snaps[0].gap_m == pytest.approx(100, rel=0.01)
    for trip in ("pq", "qp"):
        assert drawn.features(trip)["distance_km"] == pytest.approx(0.8, rel=1e-3)
    assert drawn.features("pq")["time_min"] == pytest.approx(
        drawn.features("ab")["time_min"] * 8 / 19, rel=1e-3
    )


def test_an_end_behind_the_start_on_a_one_way_goes_round_the_block():
    drawn = Drawn("a.p..q.b\n\nd......c", {"ab": {"oneway": "yes"}, "bcda": {}})
    assert (drawn.path("pq"), drawn.path("qp")) == ("pq", "qbcdap")


@pytest.mark.parametrize("trip", ["pp", "bb", "aa", "ppp"])
def test_the_same_point_twice_is_a_route_of_no_length(trip):
    route = Drawn("a.p.b...c\n\n....d", "abc bd").route(trip)
    assert not route.features.any()
    assert len(route.geometry) == 2
    assert route.steps[-1].kind == "arrive"


FRAGMENT = """
    a.............b.............c
    ..........~~~~~~~~...........
    ........1...........2........
    ...........x.p.q.y...........
"""


def test_a_fragment_gives_way_to_the_network_unless_both_ends_are_on_it():
    drawn = Drawn(FRAGMENT, "ab bc xy", metres=30)
    assert drawn.trip("ap").snaps[1].gap_m == pytest.approx(90, rel=0.01)
    assert drawn.trip("pa").snaps[0].gap_m == pytest.approx(90, rel=0.01)
    assert drawn.path("pq") == "pq"


def test_a_one_way_with_no_way_out_is_no_place_to_start():
    drawn = Drawn("a...b...c\n....p....\n....q....", {"ab": {}, "bc": {}, "bq": {"oneway": "yes"}})
    assert drawn.path("ap") == "abp"
    assert drawn.path("pa") == "ba"


def test_a_junction_whose_only_public_exit_is_a_trap_is_left_by_a_private_road():
    one_way, private = {"oneway": "yes"}, {"access": "private"}
    ways = {"ab": {}, "bc": private, "cd": {}, "de": one_way, "fd": one_way, "gf": one_way}
    ways |= {"ag": one_way}
    bans = [restriction("no_u_turn", "cd", "d", "cd")]
    assert Drawn("a.b.c.d.e\n\ng.....f", ways, relations=bans).path("ca") == "cba"


def test_a_trip_never_jumps_across_water():
    ways = {"ab": {}, "bc": {}, "xy": {}, "12": {"natural": "coastline"}}
    with pytest.raises(NoRoute):
        Drawn(FRAGMENT, ways, metres=30).route("ap")
    with pytest.raises(NoRoute):
        Drawn(FRAGMENT, "ab bc xy", metres=500).route("ap")


LAKE = {"natural": "water"}


def test_a_far_fragment_gives_way_only_where_the_map_shows_dry_land_between():
    drawing = "a.b.c..56\n1...2..87\n4...3\n\n.xpy"
    roads = {"ab": {}, "bc": {}, "xy": {}}
    dry = Drawn(drawing, roads | {"56785": LAKE}, metres=500)
    assert dry.trip("ap").snaps[1].gap_m == pytest.approx(2000, rel=0.01)
    for ways, metres in [({"12341": LAKE}, 500), ({"12341": LAKE}, 50), ({"56785": LAKE}, 1300)]:
        with pytest.raises(NoRoute):
            Drawn(drawing, roads | ways, metres=metres).route("ap")


@pytest.mark.parametrize(
    "nearer",
    [
        {"highway": "motorway"},
        {"highway": "primary_link"},
        {"bridge": "yes"},
        {"tunnel": "yes"},
        {"route": "ferry", "motorcar": "yes"},
    ],
)
@pytest.mark.parametrize(("metres", "gap"), [(20, 60), (80, 80)])
def test_a_street_close_by_beats_a_road_with_no_stopping(nearer, metres, gap):
    drawn = Drawn("a.......b\n....p....\n\n\nc.......d", {"ab": nearer, "cd": {}}, metres=metres)
    assert snap(drawn.router.road_map, drawn.place("p")).gap_m == pytest.approx(gap, rel=0.01)


def test_an_address_prefers_its_own_street():
    ways = {"ab": {"name": "Back Lane"}, "cd": {"name": "Front Street"}}
    drawn = Drawn("a.......b\n....p....\n\n\nc.......d", ways, metres=20)
    for street, gap in (("Front Street", 60), ("Back Lane", 20), ("Other Road", 20)):
        place = drawn.place("p", street=street)
        assert snap(drawn.router.road_map, place).gap_m == pytest.approx(gap, rel=0.01)


def test_far_from_any_road_is_off_the_map_with_the_distance():
    drawn = Drawn("a.b\n.p.\n.q.\n", "ab", metres=900)
    assert drawn.trip("ap").snaps[1].gap_m == pytest.approx(900, rel=0.01)
    with pytest.raises(OffMap, match=r"1\.8 km|2\.0 km"):
        drawn.trip("aq")
    with pytest.raises(OffMap, match=r"4,3\d\d\.\d km"):
        drawn.router.trip(Itinerary(drawn.place("a"), Place("the pole", 90, 0)))


@pytest.mark.parametrize("share", [0.0, 1.0])
def test_a_line_of_no_length_at_either_end_of_a_bent_segment_has_its_point(share):
    roads = Drawn("a.b....e\n...c.d", "abcde", metres=37).router.road_map.graph.roads
    for side in (0, 1):
        line, corners = np.empty((8, 2)), np.empty(1, np.int32)
        sides, spans = np.array([side], np.int32), np.full((1, 2), share)
        assert draw_line(roads.points, roads.point_start, sides, spans, line, corners) == 1
        assert line[0] * UNITS_PER_DEGREE == pytest.approx(roads.points[-(side != share)], abs=1)

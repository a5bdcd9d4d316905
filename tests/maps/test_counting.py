"""Turns, intersections, signals and roundabouts as a driver counts them, and as steps tell them."""

from collections import Counter

import pytest

from tests.drawn import ENGLAND, Drawn, restriction

ONE_WAY = {"highway": "primary", "oneway": "yes"}
SIGNAL = {"highway": "traffic_signals"}
SHORT = {
    "left_turns": "L", "right_turns": "R", "u_turns": "U",
    "intersections": "i", "signals": "s", "roundabouts": "o",
}  # fmt: skip


def counts(drawn, trip, **fields):
    """Such as "Lii" for a left turn and two intersections. The steps must agree."""
    features = drawn.features(trip, **fields)
    told = Counter(step.kind for step in drawn.route(trip, **fields).steps)
    assert [told[kind] for kind in ("left", "right", "u_turn", "roundabout")] == [
        features[key] for key in ("left_turns", "right_turns", "u_turns", "roundabouts")
    ]
    return "".join(letter * int(features[key]) for key, letter in SHORT.items())


def test_bends_and_changes_of_name_are_nothing():
    drawn = Drawn("a....b\n\n\nd....c", {"ab": {"name": "Ash Road"}, "bcd": {"name": "Elm Road"}})
    assert counts(drawn, "ad") == ""
    assert drawn.directions("ad") == [
        "Head east on Ash Road", "Continue onto Elm Road", "Arrive at d",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("side_road", "expected"),
    [
        ({}, "i"),
        ({"oneway": "-1"}, "i"),
        ({"highway": "service"}, "i"),
        ({"highway": "footway"}, ""),
        ({"highway": "service", "service": "driveway"}, ""),
        ({"highway": "service", "service": "parking_aisle"}, ""),
    ],
)
def test_what_makes_an_intersection(side_road, expected):
    assert counts(Drawn("a...b...c\n\n....d", {"abc": {}, "bd": side_road}), "ac") == expected


def test_a_bridge_overhead_is_no_intersection():
    drawn = Drawn("..n..\na...b\n..s..", {"ab": {}, "ns": {"bridge": "yes"}})
    assert counts(drawn, "ab") == ""


def test_angles():
    drawing = """
        ....p....l...m.....
        ..................n
        ...................
        a........c........s
        ...................
        u..................
        .........r.........
    """
    drawn = Drawn(drawing, "ac cp cl cm cn cs cr cu")
    found = {end: counts(drawn, "a" + end) for end in "plmnsru"}
    assert found == {"p": "Li", "l": "Li", "m": "i", "n": "i", "s": "i", "r": "Ri", "u": "Ui"}
    assert drawn.directions("ap")[1] == "Turn sharp left"


def test_heading_is_taken_over_20_metres():
    drawing = "a.........bk.........\n..........j..........c\n\n\n\n\n..........d"
    assert counts(Drawn(drawing, "ab bjc bd", metres=4), "ac") == "i"


def test_following_the_main_road_round_a_corner_is_no_turn():
    main = {"highway": "primary", "name": "High Street"}
    drawn = Drawn("a...b...c\n\n\n....d", {"abd": main, "bc": {"name": "Mill Lane"}})
    assert [counts(drawn, trip) for trip in ("ad", "ac", "cd")] == ["i", "i", "Li"]
    assert drawn.directions("ad")[1] == "Follow High Street to the right"
    assert drawn.directions("ac")[1] == "Continue onto Mill Lane"


def test_a_fork_and_a_merge_are_no_turns():
    drawing = "..........l\na...b......\n..........r"
    drawn = Drawn(drawing, {"ab": {}, "bl": {"name": "North Road"}, "br": {"name": "South Road"}})
    assert [counts(drawn, trip) for trip in ("al", "ar", "la")] == ["i"] * 3
    assert drawn.directions("al")[1] == "Keep left onto North Road"
    assert drawn.directions("ar")[1] == "Keep right onto South Road"


def test_motorway_exits_and_entries():
    drawing = """
        a.......b...............c.......d
        ............e.......f............
        ................g................
    """
    motorway = {"highway": "motorway", "ref": "A 4"}
    ramp = {"highway": "motorway_link", "oneway": "yes"}
    ways = {
        "abcd": motorway,
        "be": ramp | {"destination": "Ely;March", "destination:ref": "B 1"},
        "egf": {"name": "Fen Road"},
        "fc": ramp,
    }
    drawn = Drawn(drawing, ways, nodes={"b": {"highway": "motorway_junction", "ref": "12"}})
    assert drawn.directions("ad") == ["Head east on A 4", "Arrive at d"]
    assert drawn.directions("ag")[1] == "Take exit 12 on the right toward B 1: Ely, March"
    assert drawn.directions("gd")[1:3] == ["Take the ramp toward A 4", "Merge onto A 4"]
    assert (counts(drawn, "ag"), counts(drawn, "gd")) == ("i", "i")


@pytest.mark.parametrize("slip", ["pxyq", "pzq"], ids=["gentle", "two corners"])
def test_a_slip_lane_is_one_turn(slip):
    drawing = """
        a.......p.......c.......e
        ............x............
        .........................
        ..........z..............
        ...............y.........
        .........................
        .........................
        .........................
        ................q........
        .........................
        .........................
        .........................
        ................s........
    """.replace("..........z.", "........z..." if slip == "pzq" else "............")
    road = {"highway": "primary"}
    ways = {"apce": road, "cqs": road | {"name": "South Road"}}
    ways[slip] = {"highway": "primary_link", "oneway": "yes"}
    drawn = Drawn(
        drawing, ways, relations=[restriction("no_right_turn", "apce", "c", "cqs")], metres=8
    )
    assert drawn.path("as") == f"a{slip}s"
    assert counts(drawn, "as").rstrip("i") == "R"
    assert drawn.directions("as")[1] == "Turn right onto South Road"


ROUNDABOUT = """
    ........n........
    .................
    .................
    ........1..p.....
    .........5.......
    w.....2...4.....e
    .................
    ........3........
    .................
    .................
    ........s........
"""


@pytest.mark.parametrize("rings", [["123451"], ["12", "234", "451"]])
def test_a_roundabout_is_one_and_names_its_exit(rings):
    ways = {ring: {"junction": "roundabout"} for ring in rings}
    ways |= {"w2": {}, "s3": {"oneway": "yes"}, "4e": {"name": "East Road"}, "1n": {}}
    ways["5p"] = {"highway": "service", "service": "driveway"}
    drawn = Drawn(ROUNDABOUT, ways, metres=12)
    assert counts(drawn, "we") == counts(drawn, "wn") == "o"
    assert drawn.directions("we")[1:] == [
        "At the roundabout, take the 1st exit onto East Road", "Arrive at e",
    ]  # fmt: skip
    assert drawn.directions("wn")[1] == "At the roundabout, take the 2nd exit"
    assert drawn.directions("sw")[1] == "At the roundabout, take the 3rd exit"


@pytest.mark.parametrize(("origin", "exits"), [((10, 51), "sen"), (ENGLAND, "nes")])
def test_a_mini_roundabout(origin, exits):
    nodes = {"c": {"highway": "mini_roundabout"}}
    drawn = Drawn("...n...\n\nw..c..e\n\n...s...", "wce ncs", nodes, origin=origin)
    for end, number in zip(exits, ("1st", "2nd", "3rd"), strict=True):
        assert counts(drawn, "w" + end) == "o"
        assert drawn.directions("w" + end)[1] == f"At the roundabout, take the {number} exit"


DIVIDED = """
    ..........n..........
    .....................
    .....................
    .....................
    ..........y..........
    b.......k.1.j.......a
    .....................
    c.......h.2.i.......d
    ..........z..........
    .....................
    .....................
    .....................
    ..........s..........
"""


def divided(nodes=None, metres=10, **options):
    ways = {"aj1kb": ONE_WAY, "ch2id": ONE_WAY, "ny12zs": {"highway": "primary"}}
    return Drawn(DIVIDED, ways, nodes, metres=metres, **options)


def test_a_divided_road_is_one_intersection():
    drawn = divided()
    found = {trip: counts(drawn, trip) for trip in ("sn", "sb", "sd", "cn", "cd", "cb")}
    assert found == {"sn": "i", "sb": "Li", "sd": "Ri", "cn": "Li", "cd": "i", "cb": "Ui"}
    assert drawn.directions("cb")[1] == "Make a U-turn"


def test_carriageways_far_apart_are_two_junctions():
    assert counts(divided(metres=25), "cb") == "LLii"


def test_a_ban_on_the_u_turn_across_a_median_holds():
    ways = {"aj1": ONE_WAY, "1kb": ONE_WAY, "ch2": ONE_WAY, "2id": ONE_WAY}
    ways |= {"ny1": {}, "12": {}, "2zs": {}}
    ban = restriction("no_u_turn", "ch2", "12", "1kb")
    drawn = Drawn(DIVIDED, ways, relations=[ban], metres=10)
    assert "h21k" not in drawn.path("cb")
    assert drawn.path("cn") == "ch21yn"


def test_a_row_of_side_streets_is_not_one_intersection():
    drawing = "a....b...c....d...e....f...g....h\n\n\n.....1...2....3...4....5...6"
    drawn = Drawn(drawing, "abcdefgh b1 c2 d3 e4 f5 g6", metres=5.5)
    assert counts(drawn, "ah") == "iii"


@pytest.mark.parametrize("signals", ["12", "hjyz", "hijkyz12"])
def test_signals_at_one_junction_are_one(signals):
    drawn = divided(dict.fromkeys(signals, SIGNAL))
    assert [counts(drawn, trip).count("s") for trip in ("sn", "sb", "cn", "cd", "cb")] == [1] * 5


def test_signals_count_apart_and_only_when_faced():
    nodes = {"b": SIGNAL, "c": SIGNAL | {"traffic_signals:direction": "forward"}}
    nodes["d"] = SIGNAL | {"direction": "forward"}
    drawn = Drawn("a..b..c..d..e", "abcde", nodes)
    assert (counts(drawn, "ae"), counts(drawn, "ea")) == ("sss", "s")


def test_cars_turn_back_only_at_junctions_and_dead_ends():
    drawn = Drawn("a.p.q.b...c...d\n\n..........x", "apqb bcd cx")
    assert drawn.path("pqp", stop=False) == "pqbcbqp"
    assert counts(drawn, "pqp", stop=False) == "Ui"
    assert counts(drawn, "cdc", stop=False) == "U"


@pytest.mark.parametrize(("origin", "dearer"), [((10, 51), "wn"), (ENGLAND, "ws")])
def test_the_turn_across_traffic_takes_longer(origin, dearer):
    drawn = Drawn("...n...\n\nw..c..e\n\n...s...", "wce ncs", origin=origin)
    assert counts(drawn, "wn") == "Li"
    assert max(("wn", "ws"), key=lambda trip: drawn.features(trip)["time_min"]) == dearer


def test_the_side_of_arrival():
    drawn = Drawn("......l..\na.......b\n......r..", "ab", metres=20)
    assert drawn.directions("al")[-1] == "Arrive at l, on the left"
    assert drawn.directions("ar")[-1] == "Arrive at r, on the right"

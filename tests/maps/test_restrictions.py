"""Turn restrictions, on drawn maps."""

import pytest

from tests.drawn import Drawn, restriction

CROSS = """
    .....n....x
    ...........
    w....c....e
    ...........
    .....s.....
"""
ARMS = "wc ce nc cs nxe"
LADDER = """
    a....b....c....d....e
    .....................
    .....f....g....h.....
    .....................
    .....i.........j.....
"""
RUNGS = "ab bc cd de bf cg dh fijh"


def test_no_turn_bans_that_pair_alone():
    drawn = Drawn(CROSS, ARMS, relations=[restriction("no_left_turn", "wc", "c", "nc")])
    assert drawn.path("wn") == "wcscn"
    assert drawn.path("nw") == "ncw"
    assert drawn.path("sn") == "scn"


def test_the_members_decide_and_not_the_word():
    drawn = Drawn(CROSS, ARMS, relations=[restriction("no_right_turn", "wc", "c", "nc")])
    assert drawn.path("wn") == "wcscn"
    assert drawn.path("ws") == "wcs"


def test_a_timed_ban_holds_at_any_hour():
    timed = {"restriction:conditional": "no_left_turn @ (Mo-Fr 07:00-09:00)"}
    drawn = Drawn(CROSS, ARMS, relations=[restriction("", "wc", "c", "nc", **timed)])
    assert drawn.path("wn") == "wcscn"


def test_only_turn_bans_every_other_exit_and_turning_back():
    drawn = Drawn(
        CROSS.replace("w....c", "w..p.c"),
        "wpc ce nc cs nxe",
        relations=[restriction("only_straight_on", "wpc", "c", "ce")],
    )
    assert drawn.path("ws") == "wpcexncs"
    assert drawn.path("wcp", stop=False) == "wpcexncp"


@pytest.mark.parametrize(
    ("kind", "froms", "tos", "banned"),
    [("no_entry", "wc cs", "nc", ["wn", "sn"]), ("no_exit", "wc", "nc cs", ["wn", "ws"])],
)
def test_several_froms_or_tos(kind, froms, tos, banned):
    drawn = Drawn(CROSS, ARMS, relations=[restriction(kind, froms, "c", tos)])
    for start, end in banned:
        assert f"{start}c{end}" not in drawn.path(start + end)


def test_no_u_turn_on_one_way_bans_turning_back_but_not_driving_on():
    drawing = "w..p..c..e\n\n......s"
    ban = [restriction("no_u_turn", "wpce", "c", "wpce")]
    assert Drawn(drawing, "wpce cs").path("wcp", stop=False) == "wpcp"
    drawn = Drawn(drawing, "wpce cs", relations=ban)
    assert drawn.path("we") == "wpce"
    assert not drawn.path("wcp", stop=False).startswith("wpcp")


@pytest.mark.parametrize(
    ("ways", "via"), [(RUNGS, "bc cd"), (RUNGS, "cd bc"), (RUNGS.replace("bc", "cb"), "cb cd")]
)
def test_via_ways_ban_only_the_whole_sequence(ways, via):
    drawn = Drawn(LADDER, ways, relations=[restriction("no_straight_on", "ab", via, "de")])
    assert "abcde" not in drawn.path("ae")
    assert drawn.path("ah") == "abcdh"
    assert drawn.path("ag") == "abcg"
    assert drawn.path("fe") == "fbcde"
    assert drawn.path("ge") == "gcde"
    assert drawn.path("ea") == "edcba"


def test_only_with_via_ways_bans_every_branch_for_cars_that_came_along_from():
    drawn = Drawn(LADDER, RUNGS, relations=[restriction("only_straight_on", "ab", "bc cd", "de")])
    for end in "fgh":
        assert drawn.path("a" + end).startswith("abcde")
    assert drawn.path("fg") == "fbcg"


def test_overlapping_restrictions_all_hold():
    drawn = Drawn(
        LADDER,
        RUNGS,
        relations=[
            restriction("no_straight_on", "ab", "bc cd", "de"),
            restriction("no_right_turn", "bc", "cd", "dh"),
            restriction("no_right_turn", "bc", "c", "cg"),
            restriction("no_u_turn", "bf", "bc", "cg"),
        ],
    )
    for trip in ("ae", "ah", "ag", "fh", "fg"):
        assert not any(banned in drawn.path(trip) for banned in ("abcde", "bcdh", "bcg"))
    assert drawn.path("fe") == "fbcde"
    assert drawn.path("gh") == "gcdh"


def test_it_holds_from_a_start_on_from_to_an_end_on_to_and_through_a_via():
    drawing = LADDER.replace("a....b....c....d....e", "a.p..b..v.c....d..q.e")
    drawn = Drawn(drawing, RUNGS, relations=[restriction("no_straight_on", "ab", "bc cd", "de")])
    assert "pbcdq" not in drawn.path("pq")
    assert "pbvcdq" not in drawn.path("pvq")
    assert drawn.path("vq") == "vcdq"


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        (("wc", "c", "zz"), "a member is missing from the file"),
        (("wc", "c", "nxe"), "members do not touch"),
        (("wc", "", "ce"), "no from, via or to"),
        (("wc", "c", "cx"), "a member is closed to cars"),
        (("wc", "c", "sc"), "a one-way already rules it out"),
    ],
)
def test_a_broken_restriction_is_counted_and_seals_nothing(members, reason):
    ways = {name: {} for name in ("wc", "ce", "nc", "nxe")}
    ways |= {"cx": {"highway": "footway"}, "sc": {"oneway": "yes"}}
    drawn = Drawn(CROSS, ways, relations=[restriction("only_straight_on", *members)])
    assert drawn.info.report.skipped[f"turn restrictions: {reason}"] == 1
    assert (drawn.path("wn"), drawn.path("we")) == ("wcn", "wce")

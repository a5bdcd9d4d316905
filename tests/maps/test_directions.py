"""How steps name roads. test_counting.py has the manoeuvres."""

from tests.drawn import Drawn


def test_another_spelling_is_the_same_road():
    ways = {"ab": {"name": "Triq L-Imġarr"}, "bc": {"name": "Triq l-Imgarr"}}
    assert len(Drawn("a....b....c", ways).directions("ac")) == 2


def test_a_numbered_road_gets_a_step_only_for_a_name_that_lasts():
    names = {"ab": "Ash Road", "bc": "High Street", "cd": "Elm Road", "de": "Oak Road"}
    ways = {way: {"name": name, "ref": "B640"} for way, name in names.items()}
    assert Drawn("a..b..c...........d..e", ways, metres=100).directions("ae")[1:-1] == [
        "Continue onto Elm Road (B640)", "Continue onto Oak Road (B640)",
    ]  # fmt: skip


def test_a_turn_names_the_road_beyond_a_nameless_stub():
    drawing = "a..b..c\n...d\n\n\n...e"
    ways = {"abc": {}, "bd": {}, "de": {"ref": "7"}}
    assert Drawn(drawing, ways).directions("ae")[1:-1] == ["Turn right onto route 7"]
    assert Drawn(drawing, ways, metres=200).directions("ae")[1:-1] == [
        "Turn right", "Continue onto route 7",
    ]  # fmt: skip


def test_an_exit_named_after_the_road_it_leaves_says_where_it_leads():
    ring = {"name": "Ring Road", "oneway": "yes"}
    ways = {"abc": ring | {"highway": "trunk"}, "bd": ring | {"highway": "trunk_link"}}
    drawn = Drawn("a....b.......c\n..........d...e", ways | {"de": {"name": "Mill Lane"}})
    assert drawn.directions("ae")[1] == "Take the exit on the right toward Mill Lane"

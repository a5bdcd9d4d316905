import json
import random

import pytest

from engine.features import KEYS
from engine.wants import Want
from tests.tui.scripting import END, PLAN, START, STOP, byway, code, session
from tui.cli.session_requests import MAX_LINE_BYTES, REQUESTS

PROFILE = {"do": "profile"}
BRIEF = PLAN | {"detail": False, "depart": "2027-01-04T08:00"}


def test_a_plan_is_the_same_as_from_the_route_command():
    (plan,) = session(PLAN | {"depart": "2027-01-04T08:00"})
    assert plan == byway("route", START, END, "--depart", "2027-01-04T08:00", "--json").json


def test_no_detail_leaves_out_geometry_and_steps_for_that_trip_and_nothing_else():
    tweak = {"do": "tweak", "route": "A", "want": "shorter"}
    *brief, full, full_tweaked = session(BRIEF, tweak, BRIEF | {"detail": None}, tweak)
    for route in full["routes"] + full_tweaked["routes"]:
        assert route.pop("geometry")
        assert route.pop("steps")
    assert brief == [full, full_tweaked]


def test_a_tweak_adds_a_better_route_or_says_that_there_is_none():
    plan, fewer, toll = session(
        BRIEF | {"routes": 1, "weights": {"distance_km": 1}},
        {"do": "tweak", "route": "A", "want": "faster"},
        {"do": "tweak", "route": "A", "want": "less_toll"},
    )
    old, new = fewer["routes"]
    assert (fewer["added"], new["id"], [old]) == ("B", "B", plan["routes"])
    assert new["features"]["time_min"] < old["features"]["time_min"]
    assert new["why"].startswith("faster than A, via ")
    assert (toll["added"], toll["message"]) == (None, "A already has no toll road.")


def test_select_learns_once_and_undo_takes_it_back_exactly():
    select = {"do": "select", "route": "B"}
    before, _, learned, again = session(PROFILE, BRIEF, select, select)
    assert learned["weights"] != before["weights"]
    assert code(again) == "bad_request"
    stored, undone = session(PROFILE, {"do": "undo"})
    assert stored == {"weights": learned["weights"], "choices": 1}
    assert undone == before


@pytest.mark.parametrize(
    ("plan", "ending"),
    [
        (BRIEF, {"do": "cancel"}),
        (BRIEF, {"do": "select", "route": "B", "learn": False}),
        (BRIEF | {"weights": {"time_min": 1}}, {"do": "select", "route": "A"}),
    ],
)
def test_some_endings_teach_nothing(plan, ending):
    before, _, ended, after = session(PROFILE, plan, ending, PROFILE)
    assert (code(ended), after) == (None, before)


def test_the_gap_adds_up_to_the_difference_in_cost():
    plan, answer = session(BRIEF, {"do": "explain", "route": "A", "against": "B"})
    a, b, *_ = plan["routes"]
    assert tuple(answer["gap"]) == KEYS
    assert sum(answer["gap"].values()) == pytest.approx(a["cost"] - b["cost"])


def test_an_avoid_reroutes_under_fresh_ids_until_it_is_lifted():
    first = session(PLAN)[0]["routes"]
    lon, lat = first[0]["geometry"][len(first[0]["geometry"]) // 2]
    avoid = {"do": "avoid", "place": f"{lat},{lon}"}
    _, avoided, lifted = session(PLAN, avoid, avoid | {"remove": True})
    assert len(avoided["avoid"]) == 1
    assert avoided["routes"][0]["cost"] > first[0]["cost"]
    assert lifted["routes"][0]["geometry"] == first[0]["geometry"]
    ids = [route["id"] for route in first + avoided["routes"] + lifted["routes"]]
    assert len(set(ids)) == len(ids)


def test_a_via_is_a_stop_unless_it_says_otherwise():
    (plan,) = session(BRIEF | {"via": [STOP, {"place": START, "stop": False}, {"place": STOP}]})
    assert [via["stop"] for via in plan["via"]] == [True, False, True]


def test_use_changes_all_that_it_names_or_nothing():
    changed, refused, kept, cleared = session(
        {"do": "use", "map": "monaco", "driver": "anna", "context": "commute"},
        {"do": "use", "map": "atlantis", "driver": "ben"},
        {"do": "use"},
        {"do": "use", "context": None},
    )
    assert changed == {"map": "monaco", "driver": "anna", "context": "commute", "new_driver": True}
    assert (code(refused), kept, cleared) == ("not_found", changed, changed | {"context": None})


def test_find_is_the_same_as_the_command():
    assert session({"do": "find", "text": START}) == [byway("find", START, "--json").json]


BAD_LINES = [
    b"",
    b"plan",
    b"[1]",
    b'{"do": "find", "text": "Stra\xdfe"}',
    b'{"do": "find", "text": "\\ud800"}',
    b'{"do": "plan", "from": "a", "to": "b", "weights": {"time_min": NaN}}',
    b'{"do": "plan", "from": "a", "to": "b", "weights": {"time_min": 1e999}}',
    b"[" * 100_000,
    b"x" * MAX_LINE_BYTES,
    b"x" * (MAX_LINE_BYTES + 1),
    b"x" * (3 * MAX_LINE_BYTES),
    {},
    {"do": "_shown"},
    {"do": ["plan"]},
    {"do": "plan", "from": START},
    {"do": "cancel", "now": True},
    {"do": "tweak", "route": "A", "want": "prettier"},
    {"do": "select", "route": "Z"},
    {"do": "select", "route": "A", "learn": "no"},
    {"do": "find", "text": START, "limit": 0},
    *(
        PLAN | fault
        for fault in [
            {"form": START},
            {"from": None},
            {"from": "x" * 2001},
            {"routes": 0},
            {"routes": 9},
            {"routes": True},
            {"routes": "2"},
            {"weights": {}},
            {"weights": {"time_min": 0}},
            {"weights": {"time_min": -1}},
            {"weights": {"scenery": 1}},
            {"via": STOP},
            {"via": [STOP] * 26},
            {"via": [{"place": STOP, "halt": False}]},
            {"avoid": [3]},
            {"ban": ["bridges"]},
            {"ban": [["toll"]]},
            {"depart": "soon"},
        ]
    ),
]


def test_bad_lines_are_refused_and_leave_the_trip_as_it_was():
    _, *refusals, tweaked = session(
        BRIEF, *BAD_LINES, {"do": "tweak", "route": "A", "want": "faster"}
    )
    assert [code(answer) for answer in refusals] == ["bad_request"] * len(BAD_LINES)
    assert "geometry" not in tweaked["routes"][0]


def test_a_whole_number_may_have_a_point():
    assert len(session(PLAN | {"routes": 1.0, "detail": False})[0]["routes"]) == 1


def test_lines_saved_on_windows_read_the_same():
    line = json.dumps(PROFILE).encode()
    clean, marked = session(line, b"\xef\xbb\xbf" + line + b"\r")
    assert marked == clean


GOOD = {
    "from": [START, STOP], "to": [END, STOP], "place": [STOP, "Stargarder Straße"], "text": [END],
    "route": ["A", "B"], "against": ["A"], "want": list(Want), "routes": [1, 8], "limit": [3],
    "via": [[STOP], [{"place": END, "stop": False}]], "avoid": [[STOP]], "ban": [["highway"]],
    "weights": [{"signals": 1}, {"time_min": 1e-300}, {"distance_km": 1e300, "u_turns": 1e308}],
    "depart": ["sat 8:00", "0001-01-01T00:00", "9999-12-31T23:59"],
    "map": ["neubrandenburg"], "driver": ["anna", "../o'neil"], "context": ["commute"],
    "detail": [False], "best_order": [True], "remove": [True], "learn": [False],
}  # fmt: skip
ODD = [None, True, -1, 2**70, 0.5, "", " ", "\x00\x1b[2J", "nan,nan", "0,0", "%", [], [None], {}]


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_requests_gets_proper_answers(seed):
    chance = random.Random(seed)

    def request():
        action = chance.choice([*REQUESTS, "plan", "plan", "tweak", "tweak"])
        required, optional = REQUESTS[action]
        keys = [*required, *(key for key in optional if chance.random() < 0.3)]
        values = {key: chance.choice(GOOD[key] if chance.random() < 0.9 else ODD) for key in keys}
        return {"do": action, **values}

    requests = [request() for _ in range(120)]
    answers = session(*requests)
    for asked, answer in zip(requests, answers, strict=True):
        assert code(answer) in (
            None,
            "bad_request",
            "not_found",
            "ambiguous",
            "off_map",
            "no_route",
        ), (asked, answer)
        assert all(route["cost"] >= 0 for route in answer.get("routes", ())), asked
    assert sum("routes" in answer for answer in answers) > 10

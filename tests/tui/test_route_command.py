import pytest

from engine.features import KEYS
from maps.locations import profiles_file
from tests.tui.scripting import END, START, STOP, byway


def route(*options):
    return byway("route", START, END, *options)


def test_a_plan_has_what_scripts_are_promised():
    plan = route("--json").json
    assert plan["attribution"] == "© OpenStreetMap contributors"
    assert plan["from"].keys() >= {"label", "lat", "lon", "snap_m"}
    assert "via" not in plan
    assert "".join(each["id"] for each in plan["routes"]) in ("AB", "ABC", "ABCD")
    assert min(plan["routes"], key=lambda each: each["cost"])["id"] == "A"
    for each in plan["routes"]:
        assert tuple(each["features"]) == KEYS
        assert ", via " in each["why"]
        assert each["geometry"][0] == pytest.approx(
            [plan["from"]["lon"], plan["from"]["lat"]], abs=0.002
        )
        driven_km = sum(step["distance_m"] for step in each["steps"]) / 1000
        assert driven_km == pytest.approx(each["features"]["distance_km"])
    assert not profiles_file().exists()


def test_given_weights_set_the_cost():
    (only,) = route("--weights", "distance_km=2, left_turns=0.5", "--routes", 1, "--json").json[
        "routes"
    ]
    features = only["features"]
    assert only["cost"] == pytest.approx(2 * features["distance_km"] + 0.5 * features["left_turns"])


def test_stops_and_passes_keep_the_order_typed_and_have_legs():
    plan = route("--via", STOP, "--through", START, f"--via={STOP}", "--json").json
    assert [via["stop"] for via in plan["via"]] == [True, False, True]
    for each in plan["routes"]:
        totals = {key: sum(leg[key] for leg in each["legs"]) for key in KEYS}
        assert totals == pytest.approx(each["features"])


def test_the_best_order_saves_going_back():
    stops = ("--via", END, "--via", START, "--json")
    typed, ordered = route(*stops).json, route(*stops, "--best-order").json
    assert ordered["via"] == typed["via"][::-1]
    assert ordered["routes"][0]["cost"] < typed["routes"][0]["cost"] / 2


def test_a_tradeoff_gives_up_one_measure_for_the_other():
    plan = route("--tradeoff", "time,intersections", "--json").json
    points = [[r["features"]["time_min"], r["features"]["intersections"]] for r in plan["routes"]]
    assert plan["tradeoff"] == {"features": ["time_min", "intersections"], "points": points}
    times, intersections = zip(*points, strict=True)
    assert len(points) > 1
    assert (list(times), list(intersections)) == (sorted(times), sorted(intersections)[::-1])


def test_plain_output_has_the_table_the_map_and_the_directions_of_the_pick():
    second = route("--via", STOP, "--json").json["routes"][1]
    out = route("--via", STOP, "--pick", "b").out
    header = next(line.split() for line in out.splitlines() if "Inters." in line)
    assert header[:7] == ["Time", "Inters.", "L", "R", "U", "Dist", "Hwy"]
    assert any("\u2800" < character <= "\u28ff" for character in out)
    assert all(step["text"] in out for step in second["steps"])
    assert "Leg 2: " in out
    assert "OpenStreetMap contributors" in out
    assert "\x1b" not in out


def test_ascii_output_is_ascii():
    out = route("--ascii").out
    assert out.isascii()
    assert "Stargarder Strasse" in out


def test_an_unknown_driver_is_announced_but_not_created():
    assert "anna is a new driver" in route("--driver", "anna", "--json").err
    assert not profiles_file().exists()


@pytest.mark.parametrize(
    ("arguments", "failure"),
    [
        ([START, "Qqqqzzzz"], (1, "not_found")),
        (["-33.92,18.42", "--via", "-33.9,-18.4", "-33.9, 18.5"], (1, "off_map")),
        ([START, END, "--map", "atlantis"], (1, "not_found")),
        ([START, END, "--pick", "Z"], (1, "not_found")),
        ([START, END, "--gpx", "/no/such/folder/trip.gpx"], (1, "bad_file")),
        ([START], (2, "bad_request")),
        ([START, END, "--fast"], (2, "bad_request")),
        ([START, END, "--routes", "9"], (2, "bad_request")),
        ([START, END, "--ban", "bridges"], (2, "bad_request")),
        ([START, END, "--depart", "soon"], (2, "bad_request")),
        ([START, END, "--tradeoff", "time"], (2, "bad_request")),
        ([START, END, "--tradeoff", "time,time_min"], (2, "bad_request")),
        *(
            ([START, END, "--weights", weights], (2, "bad_request"))
            for weights in ["", "time_min", "time_min=nan", "time_min=0,5", "signals=1,signals=2"]
        ),
    ],
)
def test_failures_have_a_status_and_a_code(arguments, failure):
    assert byway("route", *arguments, "--json").failure == failure
    plain = byway("route", *arguments)
    assert (plain.status, plain.out) == (failure[0], "")
    assert "Error: " in plain.err

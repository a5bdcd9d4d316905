from datetime import datetime

import numpy as np
import pytest

from engine.features import Feature, vector
from engine.priors import TYPICAL_TRIP
from engine.wants import Want
from maps.errors import BadRequest
from tui.wording.columns import lined_up
from tui.wording.language import in_ascii
from tui.wording.measures import measure_named
from tui.wording.respects import RESPECTS
from tui.wording.table import compare
from tui.wording.times import clock, duration, parse_departure
from tui.wording.tweaks import no_better_route, tweak_outcome, want_name
from tui.wording.units import Units, units_for
from tui.wording.weights import after_select, weight_in_words
from tui.wording.why import reasons

KM, MILES = Units.METRIC, Units.IMPERIAL
MONDAY_NOON = datetime(2027, 1, 4, 12, 0, 30)
USUAL = vector(
    time_min=12, distance_km=9, left_turns=2, right_turns=3, intersections=31, signals=4,
    trunk_km=4, secondary_km=3, residential_km=2,
)  # fmt: skip


@pytest.mark.parametrize(
    ("minutes", "in_table", "in_sentence"),
    [
        (0, "0:00", "0 s"),
        (0.005, "0:00", "0.3 s"),
        (50 / 60, "0:50", "50 s"),
        (2.5, "2:30", "2.5 min"),
        (12 + 40 / 60, "12:40", "13 min"),
        (59.999, "1:00:00", "1 h"),
        (65.4, "1:05:24", "1 h 5 min"),
    ],
)
def test_durations(minutes, in_table, in_sentence):
    assert (clock(minutes), duration(minutes)) == (in_table, in_sentence)


@pytest.mark.parametrize(
    ("km", "units", "in_table", "in_sentence"),
    [
        (0.004, KM, "<0.1 km", "4 m"),
        (0.347, KM, "0.3 km", "350 m"),
        (0.999, KM, "1.0 km", "1.0 km"),
        (124.4, KM, "124 km", "124 km"),
        (0.122, MILES, "0.1 mi", "400 ft"),
        (16.09, MILES, "10.0 mi", "10.0 mi"),
    ],
)
def test_distances(km, units, in_table, in_sentence):
    assert (units.length(km), units.distance(km)) == (in_table, in_sentence)


def test_units_follow_the_country_unless_the_driver_has_chosen():
    assert [units_for(country) for country in ("US", "GB", "MT", "")] == [MILES, MILES, KM, KM]
    assert (units_for("US", "metric"), units_for("DE", "imperial")) == (KM, MILES)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2027-03-01T08:00", "2027-03-01 08:00"),
        ("2027-03-01T08:00:00", "2027-03-01 08:00"),
        (" 2027-03-01 8:00 ", "2027-03-01 08:00"),
        ("17:30", "2027-01-04 17:30"),
        ("12:00", "2027-01-04 12:00"),
        ("8:00", "2027-01-05 08:00"),
        ("today 8:00", "2027-01-04 08:00"),
        ("Tomorrow at 12am", "2027-01-05 00:00"),
        ("sat 10:00", "2027-01-09 10:00"),
        ("Saturday, 5:15 pm", "2027-01-09 17:15"),
        ("mon 8", "2027-01-11 08:00"),
    ],
)
def test_departures(typed, meant):
    assert parse_departure(typed, MONDAY_NOON) == datetime.fromisoformat(meant)


@pytest.mark.parametrize(
    "typed", ["", "soon", "25:00", "13pm", "xyz 8:00", "01/02/2027 8:00", "2027-01-04T08:00Z"]
)
def test_unclear_departures_are_refused(typed):
    with pytest.raises(BadRequest):
        parse_departure(typed, MONDAY_NOON)


def test_the_table_marks_the_best_and_adds_only_columns_that_differ():
    table = compare([USUAL, USUAL + vector(time_min=-1, left_turns=3, toll_km=2)], KM)
    headers = [column.header for column in table.columns]
    assert headers == ["Time", "Inters.", "L", "R", "U", "Dist", "Hwy", "Toll"]
    assert [[cell.text + "*" * cell.best for cell in row] for row in table.rows] == [
        ["12:00", "31", "2*", "3", "0", "9.0 km", "4.0 km", "-*"],
        ["11:00*", "31", "5", "3", "0", "9.0 km", "4.0 km", "2.0 km"],
    ]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (vector(time_min=-1, left_turns=3), "fastest"),
        (vector(time_min=1, distance_km=-2), "shortest"),
        (vector(time_min=1, left_turns=-1, right_turns=-2), "fewest turns"),
        (vector(time_min=1, trunk_km=-4), "no highway"),
        (vector(time_min=1, residential_km=-1.5, secondary_km=1.5), "less side street than A"),
        (vector(time_min=1, trunk_km=3, secondary_km=-1), "more highway than A"),
    ],
)
def test_a_route_names_its_advantage(change, reason):
    assert reasons([USUAL, USUAL + change], "A") == [reason]


@pytest.mark.parametrize("seed", range(40))
def test_every_reason_is_true(seed):
    routes = np.round(TYPICAL_TRIP * np.random.default_rng(seed).uniform(0, 2, (5, len(Feature))))
    for index, reason in enumerate(reasons(list(routes), "A"), 1):
        claims = {}
        for respect in RESPECTS:
            amounts = routes[:, respect.features].sum(axis=1)
            claims[respect.least] = amounts[index] < np.delete(amounts, index).min()
            claims[respect.none] = amounts[index] == 0
            claims[f"{respect.less} than A"] = amounts[index] < amounts[0]
            claims[f"more {respect.noun} than A"] = amounts[index] > amounts[0]
        assert claims[reason]


@pytest.mark.parametrize(
    ("want", "change", "told"),
    [
        (
            Want.FEWER_TURNS,
            vector(time_min=50 / 60, distance_km=0.4, left_turns=-1, right_turns=-2),
            "3 fewer turns, but 50 s slower and 400 m longer",
        ),
        (
            Want.FEWER_LEFT_TURNS,
            vector(distance_km=-1, left_turns=-1, right_turns=2),
            "1 fewer left turn and 1.0 km shorter, but 2 more right turns",
        ),
        (Want.FEWER_LEFT_TURNS, vector(u_turns=-1), "1 fewer U-turn"),
        (
            Want.MORE_HIGHWAY,
            vector(time_min=2, trunk_km=3),
            "3.0 km more highway, but 2 min slower",
        ),
    ],
)
def test_a_tweak_says_what_it_gained_and_cost(want, change, told):
    assert tweak_outcome(want, "E", USUAL + change, "A", USUAL, KM) == f"E against A: {told}."


def test_a_tweak_that_finds_nothing_says_why():
    assert no_better_route(Want.LESS_TOLL, "B", USUAL) == "B already has no toll road."
    assert no_better_route(Want.FASTER, "B", USUAL).startswith(
        "No sensible route is noticeably faster than B"
    )


@pytest.mark.parametrize("want", Want)
def test_every_tweak_has_a_name(want):
    assert want_name(want).startswith(want.replace("_", " "))


def test_weights_read_as_driving_time():
    assert weight_in_words(Feature.LEFT_TURNS, 25 / 60, KM) == "a left turn = 25 s"
    assert weight_in_words(Feature.INTERSECTIONS, 0.005, KM) == "an intersection = 0.3 s"
    assert weight_in_words(Feature.MOTORWAY_KM, 0.5, MILES) == "a mile of motorway = 48 s"


def test_select_names_the_change_that_matters_most():
    before = vector(time_min=1, left_turns=9 / 60, u_turns=0.6)
    after = before + vector(left_turns=16 / 60, u_turns=0.5)
    assert after_select(before, after, KM) == "A left turn is now worth 25 s to you (was 9 s)."
    assert "fits" in after_select(before, before + 1e-9, KM)
    assert "for weekends and weekdays" in after_select(before, after, KM, ["weekends", "weekdays"])


def test_measures_go_by_key_with_or_without_the_unit():
    assert measure_named("Time") == measure_named("time_min")
    assert measure_named("turns").weights @ USUAL == 5
    with pytest.raises(BadRequest, match="scenery"):
        measure_named("scenery")


def test_columns_line_up_by_terminal_cells():
    assert lined_up([("東京", "1"), ("abcde", "22")], right=[1]) == ["東京    1", "abcde  22"]


def test_ascii_keeps_names_and_the_credit_readable():
    assert in_ascii("Straße © Гончарова") == "Strasse (c) Goncharova"

"""Comparing, tweaking, selecting and undoing."""

import re

import numpy as np

from engine.features import Feature
from engine.wants import Want
from tests.tui.app.playing import TRIP, TYPE_TRIP, highlighted, letters, picture, play, profile
from tests.tui.app.towns import town_trip
from tests.tui.scripting import END, START, STOP, byway
from tui.app.widgets.route_table import figures_width, narrowed
from tui.wording.table import compare
from tui.wording.tweaks import want_name
from tui.wording.units import Units

ANNA = ("--driver", "anna")


def turns(screen):
    """Those of the highlighted route."""
    figures = re.search(r"^▸ [A-Z]+ +\S+ +\S+ +(\d+)\*? +(\d+)\*? +(\d+)", screen, re.MULTILINE)
    return sum(map(int, figures.groups()))


def test_a_choice_of_fewer_turns_makes_the_next_trip_lean_that_way():
    first, tweaked, selected = play(
        f"{TYPE_TRIP}print\npress t t t t\nprint\npress enter\nprint\npress q", *ANNA
    )
    assert 2 <= len(letters(first)) <= 4
    assert re.search(r"Time +Inters\. +L +R +U +Dist +Hwy .*Why", first)
    assert turns(tweaked) < turns(first)
    assert re.search(r"is now worth .* to you \(was .*\)\. u undoes", selected)
    assert letters(selected) == [highlighted(tweaked)]
    assert "Head " in selected
    (again,) = play(f"{TYPE_TRIP}print", *ANNA)
    assert turns(again) < turns(first)


def test_the_table_marks_the_best_and_adds_only_columns_that_differ():
    play(
        r"""
        match ^▸ A +\d+:\d\d\* .* best for you, via Toll Way
        match ^  B +\d+:\d\d  .* km\* .* via High St
        match Hwy +Toll +Why
        absent Ferry
        """,
        *town_trip(),
    )


def test_arrows_move_the_highlight_in_the_table_and_on_the_map():
    play("press down\nmatch ^▸ B\nexpect [B]\npress up up\nmatch ^▸ A\nexpect [A]", *TRIP)


def test_a_tweak_says_what_it_gained_and_cost_until_nothing_does_better():
    play(
        r"""
        press h
        match B against A: .* less highway.* but .* slower
        match ^▸ B
        press h
        expect B already has no highway
        press f f
        expect No sensible route is noticeably faster than A
        """,
        *town_trip(),
    )


def test_the_menu_has_every_tweak():
    menu, after = play("press m\nprint\npress o\nprint", *town_trip())
    assert [want for want in Want if want_name(want) not in menu.lower()] == []
    assert "less toll road" in after


def test_the_table_scrolls_as_it_grows():
    tweaks = " ".join(f"home {key} {key} {key}" for key in "fstlriH")
    first, last = play(f"rush {tweaks} home\nprint\npress end\nprint", *TRIP, "--via", STOP)
    assert letters(first) == ["A", "B", "C", "D"]
    assert len(letters(last)) == 4
    assert highlighted(last) == letters(last)[-1] > "D"
    assert "Inters." in last


def test_tweaks_typed_ahead_queue_in_order_and_an_early_enter_is_dropped():
    typed = f"type {START}\npress tab\ntype {END}\n"
    (patient,) = play(f"{typed}press enter t down s\nprint")
    (hasty,) = play(f"{typed}rush enter enter t down s enter o\nprint")
    assert hasty == patient
    assert "0 choices" in hasty


def test_a_choice_is_stored_once_even_if_the_next_keys_follow_at_once():
    play(
        f"rush enter enter n\nexpect 1 choice\nabsent Inters.\n{TYPE_TRIP}rush enter q",
        *TRIP,
        *ANNA,
    )
    assert profile(*ANNA)["choices"] == 2


def test_cancel_and_just_this_once_learn_nothing():
    play(
        """
        press down esc
        absent Inters.
        expect Klinikum
        press enter down o
        expect Nothing was learned
        expect selected
        press n
        absent Klinikum
        """,
        *TRIP,
        *ANNA,
    )
    assert profile(*ANNA)["choices"] == 0


def test_undo_restores_the_weights_and_lets_another_route_be_chosen():
    before = profile(*ANNA)["weights"]
    play("press u\nexpect no choice that could be undone", *TRIP, *ANNA)
    play(
        "press down enter u up enter\nmatch ^▸ A .*selected\npress u\nexpect 0 choices",
        *TRIP,
        *ANNA,
    )
    assert profile(*ANNA)["weights"] == before


def test_the_gap_between_two_routes_is_explained():
    play("press down w\nmatch B is .* worse than A\nmatch [+].* time: ", *town_trip())


def test_the_map_zooms_to_where_a_route_parts_from_another():
    whole, near, again = play("press t\nprint\npress v\nprint\npress 0\nprint", *TRIP)
    assert f"Where {highlighted(whole)} parts from A" in near
    assert picture(near) != picture(whole) == picture(again)


def test_a_narrow_table_shortens_a_reason_to_keep_its_road_in_sight():
    trip = town_trip(street="Northeast Pine Avenue")
    play("match ^  B .* NE Pine Ave$\nresize 110x24\nmatch ^  B .* Northeast Pine Avenue$", *trip)


def test_directions_move_the_map_to_each_junction():
    whole, first, second, back = play(
        "press d\nprint\npress down\nprint\npress down\nprint\npress esc\nprint", *TRIP
    )
    step = byway("route", START, END, "--json").json["routes"][0]["steps"][1]["text"]
    assert f"▸ {step}" in first
    assert picture(whole) != picture(first) != picture(second)
    assert "◆" in first
    assert "◆" not in whole + back


def test_a_wide_screen_has_the_directions_beside_the_map():
    play(r"match ┐▸ Head \w+" "\nresize 80x24\nabsent Head ", *TRIP, "--size", "160x50")


def test_the_trade_off_curve_is_walked_and_its_route_added():
    first, second, table = play(
        """
        press c y
        type highway
        press enter
        print
        press right
        print
        press enter
        print
        """,
        *town_trip(),
    )
    assert re.search(r"1 of 2: time \S+, highway \d", first)
    assert re.search(r"2 of 2: time \S+, highway -", second)
    assert ("[A]" in first, "[B]" in second) == (True, True)
    assert highlighted(table) == "B"


def test_a_road_is_avoided_for_a_trip_and_allowed_again():
    play(
        """
        press a enter enter
        expect Avoiding Toll Way
        match ^▸ A .* via High St
        expect only one sensible route
        press esc
        expect Avoiding Toll Way
        press enter a enter
        absent Avoiding
        match ^▸ A .* via Toll Way
        """,
        *town_trip(),
    )


def test_a_road_with_a_name_and_a_number_is_avoided_whole_by_either():
    script = "press down a\nmatch Avoid High Street +3.3 km of B\nmatch Avoid K 7 +3.3 km of B"
    (screen,) = play(f"{script}\npress enter enter\nprint", *town_trip(number="K 7"))
    assert max(row.count("×") for row in picture(screen)) > 40


def test_every_column_fits_80():
    features = np.ones((2, len(Feature)))
    features[1] = 123.4
    table = compare(list(features), Units.METRIC)
    assert len(table.columns) == 11
    assert figures_width(narrowed(table, 77)) <= 77 - 1
    assert [cell.text for cell in narrowed(table, 77).rows[1][5:7]] == ["123 km", "247"]
    assert narrowed(table, 157) == table


def test_bans_and_avoids_for_good_are_in_sight_at_the_next_start():
    trip = (*town_trip(), *ANNA)
    play("press b down enter down enter a\ntype Back Lane\npress enter down enter", *trip)
    play(
        "expect Avoiding tolls and Back Lane\nabsent via Toll Way\npress n\nexpect Avoiding tolls",
        *trip,
    )


def test_an_export_names_its_full_path_and_asks_before_overwriting(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "route-A.gpx"
    file.write_text("mine")
    wide = (*TRIP, "--size", "200x30")
    play("press e enter enter\nexpect exists already\npress enter\nexpect Nothing was saved", *wide)
    assert file.read_text() == "mine"
    play(
        f"""
        press e enter enter y
        expect Saved {file}
        press e down down enter
        type no/such/folder.geojson
        press enter
        expect No such file or directory
        """,
        *wide,
    )
    assert "<trkpt" in file.read_text("utf-8")

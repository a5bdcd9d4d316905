"""Entering a trip: by typing, from suggestions and on the map."""

import re

from tests.tui.app.playing import TRIP, picture, play, profile
from tests.tui.app.towns import town, town_trip
from tests.tui.scripting import END, START, byway


def test_the_empty_screen_offers_an_example_that_works_and_a_way_to_ones_own_map():
    for name in ("neubrandenburg", "monaco"):
        play("expect byway map download\npress ctrl+e\nexpect Inters.", "--map", name)


def test_enter_moves_on_to_a_missing_end_and_keys_that_come_together_keep_their_order():
    play(
        """
        rush enter A l p h x backspace a enter O m e g a enter
        match From +Alpha +To +Omega
        expect Inters.
        """,
        *town(),
    )


def test_suggestions_show_town_and_kind_and_are_taken_only_when_asked_for():
    play(
        """
        type bonhoeffer klini
        match Dr.-Bonhoeffer-Klinikum +Neubrandenburg · hospital
        absent ▸
        rush k down tab
        match From +Dr.-Bonhoeffer-Klinikum
        absent hospital
        """
    )


def test_saved_places_and_recent_trips_come_first():
    play(
        """
        press enter k down enter
        type Nest
        press enter n
        match Nest +saved
        match Alpha to Omega +recent trip
        press down down enter
        expect Inters.
        press n
        type Ne
        match Nest +saved.*\\n.*Near Cafe
        """,
        *town_trip(),
    )


def test_an_ambiguous_place_is_asked_about():
    play(
        f"""
        type Dorfstraße
        press tab
        type {END}
        press enter
        expect Several places match "Dorfstraße"
        absent Inters.
        press down enter
        expect Inters.
        """
    )


def test_a_place_or_time_that_is_not_understood_is_named_and_its_field_takes_the_focus():
    play(
        """
        expect Nothing on this map matches
        press ctrl+u
        type Omega
        press tab
        type teatime
        press enter
        expect 'teatime' is not a time of departure
        press ctrl+u
        type 2027-01-09T10:30
        press enter
        expect leaving Sat 09 Jan 10:30
        """,
        *town(),
        *("--from", "Alpha", "--to", "Xyzzyplugh"),
    )


def test_a_guess_is_said_to_be_one():
    play("match Using Ihlenfelder .*guess", "--from", "Ihlenfeldre Straße 20", "--to", END)


def test_stops_are_added_moved_ordered_and_removed_and_the_ends_swapped():
    play(
        r"""
        press ctrl+n
        type Near Cafe
        press ctrl+n
        type Far Cafe
        press shift+up enter
        match Stop 1 Far Cafe\n Stop 2 Near Cafe
        press ctrl+o
        match Stop 1 Near Cafe\n Stop 2 Far Cafe
        press d
        match Stop at Near Cafe.*this leg
        press ctrl+r
        match From +Omega +Stop 1 Far Cafe
        press tab tab ctrl+x ctrl+t enter
        match From +Omega +Via 1 +Near Cafe\n To +Alpha
        expect Inters.
        """,
        *town_trip(),
    )


def test_many_stops_leave_room_for_the_map():
    vias = [word for n in range(25) for word in ("--via", ("Near Cafe", "Omega")[n % 2])]
    play(
        "expect OpenStreetMap\nexpect Inters.\npress ctrl+n\nexpect at most 25",
        *town_trip(),
        *vias,
    )


def test_the_driver_is_named_with_the_trip():
    script = f"type {START}\npress tab\ntype {END}\npress tab tab\ntype bo\npress enter enter"
    play(f"{script}\nexpect bo · 1 choice", "--driver", "anna")
    assert (profile("--driver", "bo")["choices"], profile("--driver", "anna")["choices"]) == (1, 0)


def test_driver_context_and_map_are_switched_without_leaving():
    town()
    play(
        """
        press f2
        type anna
        press enter
        expect anna is a new driver
        press f3
        type commute
        press enter enter
        expect anna · commute · 1 choice
        press f4
        type drawn
        press enter
        expect drawn · anna · commute
        type Alpha
        press tab
        type Omega
        press enter
        expect Toll Way
        """,
        *TRIP,
    )


def test_the_crosshair_sets_the_start_the_end_a_via_and_an_avoid():
    point = r"[\d.]+,[\d.]+"
    play(
        rf"""
        press ctrl+g 0
        rush {"left " * 25} s {"right " * 50} e
        match From +\S.*{point}.* To +\S.*{point}
        expect Inters.
        press x v
        match Stop 1 .*{point}
        press x up up up up a
        expect Avoiding Toll Way
        """,
        *town(),
    )


def test_the_map_pans_zooms_fits_and_fills_the_screen():
    keys = ("", "+", "shift+left", "-", "0", "z", "right", "0 esc")
    script = "".join(f"{f'press {key}' if key else ''}\nprint\n" for key in keys)
    fitted, *moved, again, full, panned, back = map(picture, play(script, *TRIP))
    assert len({tuple(rows) for rows in (fitted, *moved)}) == 4
    assert fitted == again == back
    assert len(fitted) + 5 < len(full) == len(panned)
    assert full != panned


def test_units_follow_the_country_and_then_the_driver():
    trip = town_trip(origin=(-122.3, 47.6))
    play("match Dist.*\\n.* mi\npress p m down enter esc\nmatch Dist.*\\n.* km", *trip)


def test_wrong_options_are_refused_before_there_is_a_screen():
    for options, status in ((("--map", "atlantis"), 1), (("--depart", "teatime"), 2)):
        assert byway("play", "-", *options, stdin=b"print")[:2] == (status, "")


def test_one_end_given_leaves_the_other_in_focus():
    (screen,) = play("type Omega\npress enter\nprint", *town(), "--from", "Alpha")
    (typed,) = play("type Alpha\npress tab\ntype Omega\npress enter\nprint", *town())
    assert re.search("Inters.", screen)
    assert screen == typed

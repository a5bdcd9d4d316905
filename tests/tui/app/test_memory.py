"""What the app reopens on."""

import pytest

from engine.itinerary import Ban
from engine.wants import Want
from maps.place import Place
from tests.tui.app.towns import town
from tests.tui.scripting import byway
from tui import config
from tui.app.draft import Draft, Entry
from tui.app.memory import InUse, Unfinished, keep, last_used, unfinished_trip

LAST = InUse("monaco", "anna", "commute")


def test_the_app_reopens_on_what_it_last_used_and_scripts_do_not():
    keep(LAST, None)
    assert last_used(None, None, None) == LAST
    assert last_used(None, "bo", None) == InUse("monaco", "bo")
    assert (config.default_map(), config.default_driver()) == ("neubrandenburg", "default")


def test_a_new_default_map_wins_and_a_removed_one_is_let_go():
    town()
    keep(InUse("drawn", "anna"), None)
    assert byway("map", "remove", "drawn", "--yes").status == 0
    assert last_used(None, None, None).map == "neubrandenburg"
    config.remember(map="monaco")
    assert last_used(None, None, None) == InUse("monaco", "anna")


def test_a_trip_comes_back_whole_but_only_for_its_map_and_driver():
    entries = (Entry("a"), Entry("b", stop=False), Entry("c"))
    avoid = Place("Ring", 1.5, 2.5, "street", street="Ring")
    trip = Unfinished(
        Draft(entries, "8:00", (avoid,), frozenset([Ban.TOLL])), (("A", Want.FASTER),)
    )
    keep(LAST, trip)
    assert unfinished_trip(LAST) == trip
    assert unfinished_trip(LAST._replace(driver="bo")) is None


@pytest.mark.parametrize("stored", [5, [], {"places": []}, {"tweaks": [["A", "flying"]]}])
def test_a_trip_that_cannot_be_read_is_passed_over(stored):
    keep(LAST, None)
    config.remember(app_trip=stored)
    assert unfinished_trip(LAST) is None

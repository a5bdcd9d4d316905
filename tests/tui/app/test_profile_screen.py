"""The profile screen, the help and the command palette."""

from pathlib import Path

import pytest

from tests.tui.app.playing import TRIP, play, profile
from tui.app import keys

ANNA = ("--driver", "anna")
EXPLAINED = [
    binding for section in keys.SECTIONS.values() for binding in section if binding.tooltip
]


def test_weights_are_bars_in_human_units_with_history_and_undo():
    play(
        r"""
        press down enter p
        match a left turn +[\d.]+ (s|min) █+.* observed
        match a km of ferry +\d+ s .* default
        press tab
        match #1 Mon 2027-01-04 08:00 +B of \d
        press u
        expect No choices yet
        press esc
        expect Inters.
        """,
        *TRIP,
    )


def test_a_weight_is_pinned_refused_and_unpinned():
    play(
        "press p down enter\ntype 25s\npress enter\nmatch left turn +25 s █+ +pinned", *TRIP, *ANNA
    )
    assert profile(*ANNA)["weights"]["left_turns"] == pytest.approx(25 / 60)
    play(
        """
        press esc p down enter
        type 500min
        press enter
        expect absurd detours
        press x
        absent pinned
        """,
        *ANNA,
    )
    assert profile(*ANNA)["bounds"] == {}


def test_a_pin_in_miles_is_for_a_mile():
    play(
        "press esc p m end enter enter\ntype 30s\npress enter\nmatch mile of distance +30 s", *ANNA
    )
    assert profile(*ANNA)["weights"]["distance_km"] == pytest.approx(0.5 / 1.609344)


def test_contexts_are_listed_and_a_preset_is_taken_up():
    play(
        "press enter p\nexpect Contexts: commute (1 choice)\npress s enter\nexpect is on",
        *TRIP,
        *ANNA,
        *("--context", "commute"),
    )
    assert profile(*ANNA)["presets"] == ["avoids-highways"]


def test_the_help_has_every_key_and_opens_from_a_field():
    (screen,) = play("press f1\nprint\npress f1\nabsent Help", "--size", "120x120")
    assert [binding.tooltip for binding in EXPLAINED if binding.tooltip not in screen] == []


def test_the_first_page_of_help_on_the_routes_has_the_tweaks():
    play("press ?\nmatch t +Fewer turns\nmatch H +More highway\npress end\nexpect Quit", *TRIP)


def test_the_manual_has_every_key():
    manual = (Path(__file__).parents[3] / "docs/app.md").read_text("utf-8")
    names = {name for binding in EXPLAINED for name in keys.key_name(binding).split(", ")}
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_the_palette_offers_what_applies_now_even_from_a_field():
    play(
        """
        press ctrl+p
        type export
        expect Nothing matches
        press ctrl+u
        type example
        press enter ctrl+p
        type export
        press enter
        expect GPX track
        press esc esc ctrl+p
        type profile
        press enter
        expect a left turn
        """
    )

"""The app on a real pseudo-terminal: bytes, escapes, signals and what is left afterwards."""

import itertools
import os
import re
import signal
import subprocess
import time

import pytest

from tests.tui.app.playing import TRIP, highlighted, letters, play, profile
from tests.tui.app.terminal import BYWAY, DOWN, ENTER, ESC, F1, F5, F6, LEFT, Terminal
from tests.tui.app.towns import town_trip
from tests.tui.scripting import END, START
from tui import config

CTRL_C, CTRL_Q = "\x03", "\x11"
MOUSE_ON = b"\x1b[?1003h"
COLOUR = re.compile(rb"\x1b\[(?:\d+;)*(?:3[0-8]|4[0-8]|9[0-7]|10[0-7])[;m]")


pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


@pytest.fixture(scope="module", autouse=True)
def loaded_once():
    """So that no fork has to load the app and the engine for itself."""
    play("press t enter", *TRIP)


@pytest.fixture
def stuck_in(monkeypatch):
    """Makes a function take for ever."""
    return lambda name: monkeypatch.setattr(name, lambda *_: time.sleep(999))


def route_colours(terminal):
    rows = [y for y, row in enumerate(terminal.screen.display) if letters(row)]
    return [terminal.screen.buffer[y][2].fg for y in rows]


def test_a_whole_trip_typed_ahead_is_light_on_the_wire_and_leaves_the_terminal_as_it_was():
    with Terminal() as terminal:
        terminal.wait_for("From")
        terminal.send(f"{START}\t{END}{ENTER}{ENTER}")
        terminal.wait_for("Inters.")
        terminal.drain()
        assert "0 choices" in terminal.text
        assert len(set(route_colours(terminal))) == len(letters(terminal.text)) > 1

        assert 0 < terminal.cost("t", "against A") < 8000
        assert 0 < terminal.cost("[[[[[[[[", "▸ A") < 8000
        assert 0 < terminal.cost(DOWN, "▸ B") < 8000
        hover = "".join(f"\x1b[<35;{x};{x // 3 + 1}M" for x in range(1, 70))
        assert terminal.cost(f"{hover}\x1b[O\x1b[I", "▸ B") == 0
        terminal.send("z")
        assert terminal.cost(LEFT * 30 + "?", "Help") < 5 * 8000  # not 30 frames

        terminal.send(f"?z{ENTER}")
        terminal.wait_for("1 choice")
        terminal.send("n")
        terminal.wait_for("recent trip")
        terminal.drain()
        assert terminal.read(1.2) == 0  # longer than a cursor's blink, with a field in focus
        terminal.send(CTRL_C)
        assert terminal.status() == 0
        assert terminal.is_restored
    assert MOUSE_ON in terminal.received
    assert profile()["choices"] == 1


def test_the_screen_is_up_and_answers_while_the_engine_is_not_ready(stuck_in):
    stuck_in("profiles.advisor.Advisor.prepare")
    with Terminal("--no-mouse") as terminal:
        terminal.wait_for("Loading the route engine")
        terminal.send(b"\xdf")  # not UTF-8
        terminal.send(f"\x15{START}\t{END}{ENTER}")
        terminal.wait_for("The routes will follow")
        terminal.send(f"t{F1}")
        terminal.wait_for("Help")
        terminal.send(f"{ESC}q")  # which reads as Alt+Q
        assert terminal.status() == 0
        assert terminal.is_restored
    assert MOUSE_ON not in terminal.received


def test_route_a_is_shown_at_once_and_quitting_does_not_wait_for_the_others(stuck_in):
    stuck_in("engine.alternatives.offer_routes")
    with Terminal(*TRIP) as terminal:
        terminal.wait_for("Looking for other routes")
        assert re.search(r"\[A\].*▸ A .* min, .* km; best for you", terminal.text, re.DOTALL)
        terminal.send(f"{ENTER}d")
        terminal.wait_for("Head ")
        terminal.send(CTRL_Q)
        assert terminal.status() == 0
    assert profile()["choices"] == 0


def test_a_slow_tweak_says_so_and_leaves_the_keys_working(stuck_in):
    stuck_in("profiles.advisor.Advisor.tweak")
    with Terminal(*TRIP) as terminal:
        terminal.wait_for("Inters.")
        terminal.send("t")
        terminal.wait_for("Searching")
        terminal.send("p")
        terminal.wait_for("a left turn")


def test_a_download_shows_its_progress_and_is_stopped_or_quit_at_once(services, monkeypatch):
    def endless(regions, progress):
        for megabytes in itertools.count():
            progress(f"Downloading Malta: {megabytes} MB", 0.25)
            time.sleep(0.01)

    services.publish("malta", "Malta", b"data")
    monkeypatch.setattr("tui.map_jobs.download", endless)
    with Terminal() as terminal:
        terminal.wait_for("From")
        for leave in (ESC, "q"):  # the second could not begin if the first were still going
            terminal.send(f"{F5}malta{ENTER}")
            terminal.wait_for("Download Malta?")
            terminal.send(ENTER)
            terminal.wait_for("25%")
            assert "Downloading Malta" in terminal.text
            terminal.send(leave)
            if leave == ESC:
                terminal.wait_for("Ctrl+G")
        assert terminal.status() == 0
        assert terminal.is_restored


def test_a_dropped_link_loses_neither_a_choice_nor_the_trip_in_hand():
    with Terminal(*TRIP, "--driver", "anna") as terminal:
        terminal.wait_for("Inters.")
        terminal.send(ENTER)
        terminal.wait_for("1 choice")
        terminal.send(f"n{END}\t{START}{ENTER}t")
        terminal.wait_for("against A")
        route = highlighted(terminal.text)
        terminal.hang_up()
        assert terminal.status() == 128 + signal.SIGHUP
    with Terminal() as terminal:
        terminal.wait_for("here it is again")
        terminal.wait_for(f"▸ {route}")
        assert re.search(r"anna · 1 choice.*From +Klinikum", terminal.text, re.DOTALL)
        terminal.send("q")
        assert terminal.status() == 0
    assert "app_trip" not in config.settings()


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_restores_the_terminal_and_keeps_what_was_typed(number):
    with Terminal() as terminal:
        terminal.wait_for("From")
        terminal.send("half an addr")
        terminal.wait_for("half an addr")
        os.kill(terminal.process.pid, number)
        assert terminal.status() == 128 + number
        assert terminal.is_restored
    assert config.settings()["app_trip"]["places"][0]["text"] == "half an addr"


def test_no_escape_in_a_name_reaches_the_terminal_and_no_colour_under_no_color():
    trip = town_trip(street="Evil\x9b31m\u202e Road")
    with Terminal(*trip, NO_COLOR="") as terminal:
        terminal.wait_for("Inters.")
        terminal.send(f"{DOWN}d")
        terminal.wait_for("on Evil31m Road")
        assert ("[B]" in terminal.text, "(A)" in terminal.text) == (True, True)
        terminal.send("n\x1b[200~pasted\x9b\u202e\x07 text\x1b[201~")
        terminal.wait_for("pasted text")
    assert not re.search("[\x07\x80-\x9f\u202e]", terminal.received.decode(errors="ignore"))
    assert not COLOUR.search(terminal.received)


def test_the_linux_console_gets_ascii_and_distinct_routes_in_16_colours():
    with Terminal(*TRIP, TERM="linux") as terminal:
        terminal.wait_for("Inters.")
        terminal.drain()
        assert len(set(route_colours(terminal))) == len(letters(terminal.text)) > 1
    assert terminal.received.isascii()
    assert b"38;5;" not in terminal.received


def test_the_c_locale_gets_ascii_until_the_key_is_pressed_which_is_remembered():
    with Terminal(LANG="C", command=BYWAY) as terminal:
        terminal.wait_for("(c) OpenStreetMap")
        assert terminal.received.isascii()
        terminal.send(F6)
        terminal.wait_for("© OpenStreetMap")
        terminal.send(CTRL_C)
        assert terminal.status() == 0
    assert config.settings()["ascii"] is False


def test_a_resize_redraws_even_with_columns_and_lines_exported():
    with Terminal(COLUMNS="80", LINES="24") as terminal:
        terminal.wait_for("OpenStreetMap")
        terminal.send("typed")
        terminal.resize(30, 8)
        terminal.wait_for("Too small")
        terminal.resize(120, 40)
        terminal.wait_for("typed")
        terminal.wait_for("OpenStreetMap")
        terminal.drain()
        assert "F1 help" in terminal.screen.display[39]


def test_without_a_terminal_that_can_draw_it_points_to_byway_route():
    with Terminal(TERM="dumb") as terminal:
        assert terminal.status() == 2
    assert b"byway route" in terminal.received
    assert b"\x1b" not in terminal.received
    piped = subprocess.run(BYWAY, input=b"", capture_output=True, check=False)
    assert (piped.returncode, b"byway route" in piped.stderr) == (2, True)

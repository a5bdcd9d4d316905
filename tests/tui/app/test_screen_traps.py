"""What goes wrong on terminals, as far as it can be seen without one."""

import re
from functools import cache

from rich.cells import cell_len

from profiles.advisor import Advisor
from tests.tui.app.playing import TRIP, highlighted, letters, picture, play
from tests.tui.app.towns import town_trip
from tests.tui.scripting import END, START, byway
from tui.app import keys

# Every screen and dialog, from a planned trip.
TOUR = "".join(
    f"press {keys}\nprint\n"
    for keys in (
        *("down", "d down", "esc m", "esc w", "esc ?", "esc ctrl+p", "esc c", "y", "esc esc a"),
        *("enter", "esc b", "esc k", "enter", "esc e", "enter", "esc e end enter", "esc f2"),
        *(
            "esc f3",
            "esc f4",
            "esc f5",
            "esc x",
            "z",
            "esc enter",
            "p",
            "enter",
            "esc s",
            "esc tab",
        ),
        *("esc n", "down"),
    )
)


MARKUP = "A [b] [/] [@click=app.quit]x\\"
WIDE = "東京路" * 20 + "e\u0301"


@cache
def awkward_tour():
    """One tour for several traps, as it is slow. Each screen is shrunk before it is looked at."""
    tour = TOUR.replace("print", "resize 2x2\nresize 100x30\nprint")
    trip = town_trip(street=f"{MARKUP} {WIDE}", start=f"{MARKUP} Inn", end=WIDE[30:])
    return play(tour, *trip, "--size", "100x30")


def test_names_are_never_markup():
    screens = awkward_tour()
    assert MARKUP in screens[0].partition("Inters.")[2]
    assert MARKUP in screens[1].partition("Head ")[2]
    assert sum(f"{MARKUP} Inn" in screen for screen in screens) > 15


def test_every_screen_survives_a_size_of_next_to_nothing():
    assert "recent trip" in awkward_tour()[-1]


def test_in_ascii_every_cell_of_every_screen_is_below_128():
    screens = play(TOUR, *town_trip(street="Große 東京路", start="Café Süd"), "--ascii")
    assert [screen for screen in screens if not screen.isascii()] == []
    assert re.search(r"From +Cafe Sud.*\(c\) OpenStreetMap", screens[0], re.DOTALL)
    assert "Grosse DongJingLu" in screens[1]


def test_wide_and_combining_characters_shift_no_row():
    for screen in awkward_tour():
        assert max(map(cell_len, screen.split("\n"))) <= 100
        assert {cell_len(row) for row in picture(screen)} <= {100}
    assert sum("東京路" in screen for screen in awkward_tour()) > 15


def test_everything_fits_80x24():
    (screen,) = play("print", "--from", START, "--to", END)
    rows = screen.split("\n")
    assert (len(rows), max(map(cell_len, rows))) == (24, 80)
    assert re.search(r"From.*To.*© OpenStreetMap.*Hwy.*Why.*select.*help", screen, re.DOTALL)
    assert len(picture(screen)) >= 12
    assert re.search("c trade-off.*q quit", rows[0])


def test_letters_typed_in_a_field_are_text_and_the_footer_shows_only_keys_that_work():
    in_field, outside = play("type q?p\nmatch From +q[?]p\nprint\npress esc\nprint")
    assert ("F1 help" in in_field, "q quit" in in_field, "faster" in in_field) == (
        True,
        False,
        False,
    )
    assert ("? help" in outside, "q quit" in outside, "faster" in outside) == (True, True, False)


def test_any_size_keeps_the_trip_the_highlight_and_the_text():
    sizes = ("1x1", "20x5", "60x18", "79x23", "200x60", "80x24")
    script = "".join(f"resize {size}\nprint\n" for size in sizes)
    before, _, tiny, least, small, large, after = play(
        f"press down tab end\ntype xyz\nprint\n{script}", *TRIP
    )
    assert "Too small" in tiny
    assert all("80x24" in screen and highlighted(screen) == "B" for screen in (least, small))
    assert len(picture(large)) > 40
    assert after == before


def test_no_key_needs_alt_or_the_kitty_protocol():
    bound = {
        key
        for group in vars(keys).values()
        if isinstance(group, list)
        for binding in group
        for key in binding.key.split(",")
    }
    unsafe = {"shift+enter", "ctrl+enter", "ctrl+h", "ctrl+i", "ctrl+m", "ctrl+b"}
    assert {"t", "ctrl+p"} < bound
    assert [key for key in bound if key in unsafe or "alt" in key] == []


def test_the_clipboard_is_not_promised():
    (screen,) = play("press e end enter\nprint", *TRIP)
    assert "Sent to the terminal's clipboard" in screen
    assert "Head " in screen
    assert "copied" not in screen.lower()


def test_an_error_in_a_search_is_a_message_and_the_trip_goes_on(monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(Advisor, "tweak", fail)
    (screen,) = play("press t\nexpect not enough memory\npress down\nprint", *TRIP)
    assert highlighted(screen) == letters(screen)[1]


def test_a_fault_of_byways_own_fails_a_script_without_a_traceback(monkeypatch):
    monkeypatch.setattr(Advisor, "tweak", lambda *_: 1 / 0)
    result = byway("play", "-", *TRIP, stdin=b"press t")
    assert (result.status, "ZeroDivisionError" in result.err) == (1, True)
    assert "Traceback" not in result.err

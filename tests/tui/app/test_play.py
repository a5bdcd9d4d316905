"""`byway play` itself."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rich.segment import Segment
from rich.style import Style

from maps import locations
from tests.tui.app.playing import TRIP, play, profile
from tests.tui.scripting import byway
from tui.play.svg import screen_svg

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize("check", ["expect Atlantis", "absent Byway", r"match ^Byway\d"])
def test_a_failed_check_exits_1_with_the_line_and_the_screen(check):
    result = byway("play", "-", stdin=f"# a comment\n\n{check}\nprint".encode())
    assert (result.status, result.out) == (1, "")
    assert f"Line 3, {check}" in result.err
    assert "OpenStreetMap contributors" in result.err


@pytest.mark.parametrize(
    "line", ["fly home", "press warp", "type", "resize big", "resize 0x0", "wait -1", "match ("]
)
def test_a_bad_line_is_refused_before_any_is_played(line, tmp_path):
    result = byway("play", "-", stdin=f"save {tmp_path / 'screen.txt'}\n{line}".encode())
    assert result.status == 2
    assert "Line 2" in result.err
    assert not (tmp_path / "screen.txt").exists()


def test_a_script_as_windows_saves_it_plays_or_is_refused_by_name(tmp_path):
    script = tmp_path / "trip.play"
    script.write_bytes('\ufeffTYPE Straße  \r\n\tExpect "From   Straße"\r\n'.encode())
    assert byway("play", script).status == 0
    script.write_bytes("type Straße".encode("utf-16"))
    assert "not UTF-8" in byway("play", script).err


def test_an_endless_script_is_refused():
    result = byway("play", "/dev/zero")
    assert (result.status, "at most 1,000,000 characters" in result.err) == (2, True)


def test_nothing_is_stored_unless_a_driver_is_named():
    play("press enter f6\nexpect 1 choice", *TRIP)
    assert not locations.profiles_file().exists()
    play("press enter f6", *TRIP, "--driver", "anna")
    assert profile("--driver", "anna")["choices"] == 1
    assert not locations.config_file().exists()


def test_keys_after_quitting_fail():
    result = byway("play", "-", stdin=b"press esc q\npress t")
    assert (result.status, "the app has quit" in result.err) == (1, True)


def test_the_script_in_the_manual_plays():
    (script,) = re.findall("```play\n(.*?)```", (DOCS / "play.md").read_text("utf-8"), re.DOTALL)
    (screen,) = play(script)
    assert "selected" in screen


def test_the_readmes_picture_comes_from_its_script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert byway("play", DOCS / "screen.play").status == 0
    picture = tmp_path / "docs/screen.svg"
    assert "Inters." in "".join(ElementTree.parse(picture).getroot().itertext())
    assert picture.stat().st_size < 100_000


def test_a_picture_has_text_as_text_and_dots_as_shapes_in_their_cells():
    red = Style(color="#ff0000")
    row = [Segment("東 <b>&", Style(reverse=True)), Segment("⢁▖", red)]
    shapes = list(ElementTree.fromstring(screen_svg([row], 9)).iter())
    assert [shape.text for shape in shapes if shape.tag.endswith("text")] == ["東 <b>&"]
    drawn = {shape.get("d") for shape in shapes if "#ff0000" in shape.attrib.values()}
    assert drawn == {"M58 2h0M62 14h0", "M64 8h4v8h-4z"}

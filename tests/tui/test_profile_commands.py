import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from maps.locations import home, profiles_file
from profiles.driver import Driver
from tests.profiles.made_up import HATES_SIGNALS, teach
from tests.tui.scripting import START, byway
from tests.tui.test_manual import examples


def profile(*arguments):
    result = byway("profile", *arguments, "--json")
    assert result.status == 0, result
    return result.json


def refusal(*arguments):
    return byway("profile", *arguments, "--json").failure


@pytest.fixture
def anna():
    teach(Driver("anna"), HATES_SIGNALS, 4, np.random.default_rng(1))


def test_looking_at_a_new_driver_stores_nothing():
    shown = byway("profile", "show", "nobody")
    assert "new" in shown.err and "a left turn = " in shown.out
    assert set(profile("show")["basis"].values()) == {"default"}
    assert profile("list")["drivers"] == profile("history")["choices"] == []
    assert refusal("undo") == (2, "bad_request")
    assert refusal("set", "signals=99") == (2, "bad_request")
    assert refusal("export") == refusal("reset", "--yes") == (1, "not_found")
    assert not profiles_file().exists()


def test_show_gives_weights_their_grounds_and_the_choices_that_hold_them(anna):
    shown = profile("show", "--driver", "anna")
    assert (shown["basis"]["signals"], shown["basis"]["ferry_km"]) == ("observed", "default")
    assert {*shown["held_by"]["signals"]} <= {each["number"] for each in shown["support"]}
    text = byway("profile", "show", "anna").out
    assert f"held by #{shown['held_by']['signals'][0]}" in text and "here to there" in text


def test_history_and_undo(anna):
    choices = profile("history", "anna")["choices"]
    assert [each["number"] for each in profile("history", "anna", "--limit", 2)["choices"]] == [
        3,
        4,
    ]
    assert profile("undo", "anna") == {"weights": choices[2]["weights"], "choices": 3}
    assert profile("list")["drivers"] == [{"name": "anna", "choices": 3}]


@pytest.mark.parametrize(
    ("words", "low", "high"),
    [
        ("toll_km=0.5", 0.5, 0.5),
        ("toll_km 30s", 0.5, 0.5),
        ("Toll_km = 30 s", 0.5, 0.5),
        ("signals=1,toll_km=0.5min", 0.5, 0.5),
        ("toll_km=1.609344/mi", 1, 1),
        ("toll_km=30..90s", 0.5, 1.5),
        ("toll_km=1..", 1, None),
        ("toll_km>=1 toll_km<=2", 1, 2),
        ("toll_km<=0.05", None, 0.05),
    ],
)
def test_a_weight_is_set_as_people_write_it(words, low, high):
    weight = profile("set", *words.split())["weights"]["toll_km"]
    assert profile("show")["bounds"]["toll_km"] == {"low": low, "high": high}
    assert (low or 0) <= weight <= (high or 99)
    profile("set", "toll_km=auto")
    assert "toll_km" not in profile("show")["bounds"]


@pytest.mark.parametrize(
    "words",
    [
        "toll=1", "toll_km", "toll_km=", "toll_km=nan", "toll_km=-1", "toll_km=1,5", "signals=1/km",
        "toll_km=2..1", "left_turns=2 u_turns=1", "units=furlongs", "preset=reckless",
        "units=metric signals=99", "learner=paper --context commute", "=", "units>=metric",
    ],
)  # fmt: skip
def test_a_setting_that_makes_no_sense_changes_nothing(words):
    assert refusal("set", *words.split()) == (2, "bad_request")
    assert not profiles_file().exists()


def test_pins_that_agree_with_each_other_replace_those_that_did_not():
    profile("set", "left_turns=0.2", "u_turns=0.5")
    assert profile("set", "left_turns=2", "u_turns=3")["weights"]["left_turns"] == 2


def test_presets_learner_and_units():
    profile("set", "preset=avoids highways,dreads-left-turns", "learner=paper", "units=imperial")
    shown = profile("show")
    assert shown["presets"] == ["avoids-highways", "dreads-left-turns"]
    assert shown["learner"] == "paper" and shown["weights"]["motorway_km"] > 1
    assert "a mile of motorway" in byway("profile", "show").out
    assert {*shown["presets"]} < {each["name"] for each in profile("presets")["presets"]}


def test_places_avoids_and_bans_are_added_listed_and_removed():
    (saved,) = profile("place", "add", "home", START)["places"]
    assert byway("find", "Home", "--json").json["places"][0]["lat"] == saved["lat"]
    profile("avoid", "add", "home")
    profile("avoid", "add", "Ziegelbergstraße")
    assert [each["whole_road"] for each in profile("avoid", "list")["avoids"]] == [False, True]
    assert profile("ban", "add", "toll", "ferry") == profile("ban") == {"bans": ["ferry", "toll"]}

    assert profile("ban", "remove", "toll") == {"bans": ["ferry"]}
    assert len(profile("avoid", "remove", "2")["avoids"]) == 1
    assert profile("avoid", "remove", START) == {"avoids": []}
    assert profile("place", "remove", "home") == {"places": []}
    for kind, what in (("place", "home"), ("avoid", "1"), ("ban", "toll")):
        assert refusal(kind, "remove", what) == (1, "not_found")


def test_export_then_import_gives_the_same_driver(anna, tmp_path):
    file = tmp_path / "anna.json"
    profile("export", file, "--driver", "anna")
    assert file.stat().st_mode & 0o077 == 0
    assert byway("profile", "export", "--driver", "anna").out == file.read_text()
    profile("import", file, "--driver", "ben")
    assert profile("show", "ben") == profile("show", "anna") | {"driver": "ben"}


def test_an_export_cannot_overwrite_the_store(anna):
    assert refusal("export", profiles_file(), "--driver", "anna") == (1, "bad_file")
    assert Driver("anna").choices == 4


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff\x00\x01", b"[" * 100_000, None])
def test_a_file_that_is_no_profile_is_refused(tmp_path, content):
    if content is not None:
        (tmp_path / "p.json").write_bytes(content)
    assert refusal("import", tmp_path / "p.json") == (1, "bad_file")


@pytest.mark.parametrize("command", ["reset", "remove"])
def test_erasing_asks_first_and_leaves_a_backup(anna, command):
    before = profile("show", "anna")
    assert refusal(command, "anna") == refusal(command, "anna", "--yes", "--context", "x")
    assert profile("show", "anna") == before
    backup = profile(command, "anna", "--yes")["backup"]
    assert profile("show", "anna")["choices"] == 0
    profile("import", backup, "--yes")
    assert profile("show", "anna") == before
    assert refusal("import", backup) == (2, "bad_request")


def test_a_purge_also_forgets_the_default_driver(anna):
    byway("use", "--driver", "anna")
    profile("reset", "--yes")
    profile("remove", "--purge", "--yes")
    assert not any(b"anna" in file.read_bytes() for file in home().rglob("*") if file.is_file())


def test_show_loads_neither_the_engine_nor_the_solver(anna):
    script = (
        "import sys; from tui.cli.main import run; assert run(['profile', 'show', 'anna']) == 0;"
        "assert not {'numba', 'highspy', 'scipy', 'textual'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])


def test_the_commands_in_the_manual_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in examples("profiles.md", "sh"):
        result = byway(*shlex.split(line)[1:])
        assert result.status == 0, result.err
    assert [each["name"] for each in profile("list")["drivers"]] == ["copy", "default"]

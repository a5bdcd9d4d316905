"""The shared options, errors, and the small commands."""

from importlib.metadata import version

import pytest

from maps import locations
from tests.tui.scripting import START, byway


def test_version():
    assert byway("--version").out == f"byway {version('byway')}\n"


def test_where_names_the_home():
    assert byway("where", "--json").json["home"] == str(locations.home())
    assert str(locations.profiles_file()) in byway("where").out


@pytest.mark.parametrize(
    "line",
    [
        "--json --map monaco map info",
        "map --json --map monaco info",
        "--map neubrandenburg map info --map monaco --json",
    ],
)
def test_shared_options_go_anywhere_and_the_last_wins(line):
    assert byway(*line.split()).json["name"] == "monaco"


def test_use_sets_defaults_which_options_leave_alone():
    chosen = {"map": "monaco", "driver": "anna"}
    assert byway("use", "--map", "monaco", "--driver", "anna", "--json").json == chosen
    assert byway("map", "info", "--json").json["name"] == "monaco"
    assert byway("find", START, "--map", "neubrandenburg").status == 0
    assert byway("use", "--map", "atlantis", "--driver", "ben", "--json").failure == (
        1,
        "not_found",
    )
    assert byway("use", "--json").json == chosen


def test_find_takes_words_without_quotes_and_gives_labels_that_can_be_typed_back():
    (place,) = byway("find", *START.split(), "--limit", 1, "--json").json["places"]
    assert place["kind"] == "address"
    assert byway("find", place["label"], "--json").json["places"][0] == place
    assert byway("find", START).out.startswith(place["label"])


@pytest.mark.parametrize(
    "text", ["", '"', "*", "%", "NEAR(", "Qqqqzzzz", "x" * 10_000, "\udcff"], ids=range(8)
)
def test_find_refuses_what_names_no_place(text):
    assert byway("find", text, "--json").failure in ((1, "not_found"), (2, "bad_request"))


@pytest.mark.parametrize("line", ["", "fly", "map", "find", "--to x where", "where --bogus"])
def test_wrong_usage_is_json_too(line):
    assert byway("--json", *line.split()).failure == (2, "bad_request")


@pytest.mark.parametrize("line", ["\x1b[2J", "where --\x1b[2J", "map info \x1b[2J"], ids=range(3))
def test_errors_pass_on_no_escapes(line):
    result = byway(*line.split())
    assert result.status in (1, 2)
    assert "\x1b" not in result.out + result.err


@pytest.mark.parametrize("fault", [ZeroDivisionError, EOFError])
def test_a_fault_shows_a_traceback_only_on_request(monkeypatch, fault):
    def fail():
        raise fault

    monkeypatch.setattr(locations, "cache_folder", fail)
    monkeypatch.delenv("BYWAY_DEBUG", raising=False)
    assert byway("where", "--json").failure == (1, "internal")
    monkeypatch.setenv("BYWAY_DEBUG", "1")
    with pytest.raises(fault):
        byway("where")


def test_a_mistyped_command_gets_a_suggestion():
    assert "Did you mean 'route'?" in byway("rout").err

import json
from pathlib import Path

import pytest

from maps.locations import maps_folder
from tests.drawn import osm_xml, positions
from tests.tui.scripting import byway

DRAWING = """
a-b---c-d
  |
  e
"""
WAYS = {
    "ab": {"name": "High Street"},
    "bc": {"toll": "yes"},
    "cd": {"name": "[/] \x7f[bold]Low Road"},
    "be": {"highway": "footway"},
}
SEATTLE = (-122.3, 47.6)


@pytest.fixture
def town(tmp_path):
    file = tmp_path / "town.osm"
    file.write_text(osm_xml(DRAWING, WAYS, metres=200, origin=SEATTLE), "utf-8")
    return file


def at(letter):
    lon, lat = positions(DRAWING, 200, SEATTLE)[letter]
    return f"{lat:.6f},{lon:.6f}"


def names():
    return [each["name"] for each in byway("map", "list", "--json").json["maps"]]


def test_an_import_becomes_the_default_and_reports_what_it_skipped(town):
    result = byway("map", "import", town)
    assert "Reading" in result.err
    assert "not for cars" in result.out.partition("Skipped")[2]
    info = byway("map", "info", "--json").json
    assert (info["name"], info["default"], info["driving_side"]) == ("town", True, "right")
    assert names() == ["monaco", "neubrandenburg", "town"]
    assert byway("map", "list").out.splitlines()[-1].split()[:3] == ["*", "town", "US"]


def test_import_takes_a_name_a_box_and_a_side(town):
    options = ("--name", "west", "--bbox", "-122.31,47.59,-122.293,47.61", "--driving-side", "left")
    west = byway("map", "import", town, *options, "--json").json
    assert (west["name"], west["driving_side"]) == ("west", "left")
    assert west["bbox"][2] < byway("map", "import", town, "--json").json["bbox"][2]


def test_plain_output_follows_the_country_and_tells_of_a_ban_that_cannot_be_kept(town):
    byway("map", "import", town)
    out = byway("route", at("a"), at("d"), "--ban", "toll").out
    assert "1.0 mi" in out
    assert "No route avoids tolls" in out
    assert "only one sensible route" in out
    assert "[/] [bold]Low Road" in out
    plan = byway("route", at("a"), at("d"), "--ban", "toll", "--json").json
    assert plan["unmet_bans"] == ["toll"]
    assert plan["routes"][0]["features"]["distance_km"] == pytest.approx(1.6, abs=0.01)


@pytest.mark.parametrize(
    ("options", "failure"),
    [
        (["missing.osm"], (1, "bad_file")),
        (["--bbox", "1,2,3"], (2, "bad_request")),
        (["--bbox", "1,5,3,4"], (2, "bad_request")),
        (["--bbox", "nan,1,2,3"], (2, "bad_request")),
        (["--name", "../up"], (2, "bad_request")),
    ],
)
def test_a_failed_import_changes_nothing(town, options, failure):
    assert byway("map", "import", town, *options, "--json").failure == failure
    assert names() == ["monaco", "neubrandenburg"]
    assert byway("use", "--json").json["map"] == "neubrandenburg"


@pytest.mark.parametrize(("options", "answer"), [(["--yes"], b""), ([], b"y\n")])
def test_remove_asks_first_and_gives_the_default_back_to_the_sample(town, options, answer):
    byway("map", "import", town)
    assert byway("map", "remove", "town", "--json", stdin=b"n\n").failure == (1, "declined")
    assert byway("map", "remove", "town", "--json").failure == (2, "bad_request")
    assert "town" in names()
    removed = byway("map", "remove", "town", "--json", *options, stdin=answer)
    assert (removed.json["removed"], removed.json["default"]) == ("town", "neubrandenburg")
    assert byway("map", "remove", "town", "--json").failure == (1, "not_found")


def test_a_removed_map_leaves_a_backup_until_it_is_purged(town):
    before = byway("map", "import", town, "--json").json
    backup = Path(byway("map", "remove", "town", "--yes", "--json").json["backup"])
    assert byway("map", "import", backup, "--json").json["kept"] == before["kept"]
    byway("map", "remove", "town", "--yes")
    assert byway("map", "remove", "town", "--purge", "--yes").status == 0
    assert not backup.exists()
    assert byway("map", "remove", "monaco", "--yes", "--json").failure == (2, "bad_request")


def test_update_reads_the_same_files_in_the_same_way(town):
    options = ("--bbox", "-122.31,47.59,-122.293,47.61", "--driving-side", "left")
    before = byway("map", "import", town, *options, "--json").json
    town.write_text(town.read_text().replace("High Street", "Long Street"))
    after = byway("map", "update", "--json").json
    assert (after["bbox"], after["driving_side"]) == (before["bbox"], "left")
    assert byway("find", "Long Street").out.startswith("Long Street")
    town.unlink()
    assert byway("map", "update", "--json").failure == (1, "bad_file")
    assert byway("map", "update", "monaco", "--json").failure == (2, "bad_request")


@pytest.mark.parametrize("name", ["graph/turn_to.npy", "places.sqlite"])
def test_a_changed_byte_is_noticed_and_the_map_is_not_overwritten(town, name):
    byway("map", "import", town)
    (file,) = maps_folder().glob(f"town/*/{name}")
    sound = file.read_bytes()
    file.write_bytes(sound)  # as copying the folder does
    assert byway("map", "info").status == 0
    file.write_bytes(changed := sound[:-1] + b"\x7f")
    for command in (["route", at("a"), at("d")], ["map", "import", town], ["map", "update"]):
        result = byway(*command)
        assert (result.status, "'town'" in result.err, name in result.err) == (1, True, True)
    assert file.read_bytes() == changed


def test_a_damaged_map_is_named_and_can_be_removed(town):
    byway("map", "import", town)
    (maps_folder() / "town" / "manifest.json").write_text(json.dumps({}))
    listing = byway("map", "list")
    assert (listing.status, "'town'" in listing.err, "monaco" in listing.out) == (0, True, True)
    assert byway("map", "remove", "town", "--yes").status == 0

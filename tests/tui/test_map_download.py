"""Downloading and updating, against a local server and synthetic maps."""

import sys
from importlib.util import find_spec

import pytest

from maps.download.boundary import Town
from maps.download.catalogue import catalogue
from maps.locations import downloads_folder
from tests.drawn import osm_xml, positions, restriction
from tests.services import LOOKUP, OVERPASS, SEARCH
from tests.tui.scripting import PLAN, byway, session
from tui import map_jobs
from tui.cli import map_getting
from tui.failures import Declined

DRAWING = """
a-b-c-d
  | |
  e-f
"""
WEST = {"ab": {"name": "West Road"}, "bc": {"name": "Border Road"}}
EAST = {"ab": {"highway": "footway"}, "bc": WEST["bc"], "cd": {"name": "East Road"}}
WHOLE = EAST | WEST | {"befc": {"name": "Loop Lane"}}
BOX = (9.99, 50.99, 10.02, 51.01)

needs_osmnx = pytest.mark.skipif(not find_spec("osmnx"), reason="needs the `place` extra")


def data(ways, relations=()):
    return osm_xml(DRAWING, ways, relations=relations, metres=100).encode()


def at(letter):
    lon, lat = positions(DRAWING, 100)[letter]
    return f"{lat:.7f},{lon:.7f}"


def km(start, end):
    plan = byway("route", start, end, "--json").json
    return round(plan["routes"][0]["features"]["distance_km"], 1)


def test_one_command_finds_sizes_downloads_and_imports(services):
    services.publish("isle-of-man", "Isle of Man", data(WHOLE), parent="europe")
    result = byway("map", "download", "isle", "of", "mann")
    assert result.err.splitlines()[:2] == ["Isle of Man, Europe: 1 kB", "Downloading Isle of Man"]
    assert result.out.startswith("Downloaded isle-of-man.")
    assert km(at("a"), at("d")) == 0.6
    assert list(downloads_folder().rglob("*.pbf*")) == []


def test_neighbours_become_one_map_that_a_trip_can_cross(services):
    services.publish("west", "West", data(WEST))
    services.publish("east", "East", data(EAST))
    info = byway("map", "download", "West", "East", "west", "--json").json
    assert (info["name"], info["regions"]) == ("west+east", ["west", "east"])
    assert km(at("a"), at("d")) == 0.6


def test_an_ambiguous_name_is_asked_about_on_a_terminal(services, monkeypatch):
    services.publish("georgia", "Georgia", parent="europe")
    services.publish("us", "United States of America")
    services.publish("us/georgia", "Georgia", data(WEST))
    error = byway("map", "download", "georgia", "--json").json["error"]
    assert [each["id"] for each in error["candidates"]] == ["georgia", "us/georgia"]
    assert "  Georgia, Europe" in byway("map", "download", "georgia").err.splitlines()
    monkeypatch.setattr(map_getting, "can_ask", lambda: True)
    assert "Nothing was changed" in byway("map", "download", "georgia", stdin=b"\n").err
    assert services.asked_for(".pbf") == []
    assert "georgia-united" in byway("map", "download", "georgia", stdin=b"3\n2\n").out


def test_a_large_download_is_asked_about_on_a_terminal(services, monkeypatch):
    services.publish("west", "West", data(WEST))
    monkeypatch.setattr(map_getting, "can_ask", lambda: True)
    monkeypatch.setattr(map_getting, "_ASK_ABOVE_BYTES", 100)
    assert byway("map", "download", "west", "--json", stdin=b"n\n").failure == (1, "declined")
    assert services.asked_for(".pbf") == []


def test_a_region_too_large_for_the_memory_is_not_downloaded(services, monkeypatch):
    services.publish("west", "West", data(WEST))
    monkeypatch.setattr("maps.osm.limits.memory_bytes", lambda: 100)
    assert "--bbox" in byway("map", "download", "west").err
    assert services.asked_for(".pbf") == []


def test_list_shows_the_continents_then_a_regions_parts(services):
    services.publish("malta", "Malta", parent="europe")
    assert byway("map", "download", "--list").out.split() == ["Europe", "europe"]
    regions = byway("map", "download", "--list", "europe", "--json").json["regions"]
    assert [region["id"] for region in regions] == ["europe", "malta"]


@pytest.mark.parametrize(
    ("line", "failure"),
    [
        ("", (2, "bad_request")),
        ("Atlantis", (1, "not_found")),
        ("west --name ../up", (2, "bad_request")),
        ("west --bbox 1,5,3,4", (2, "bad_request")),
        ("west --place town", (2, "bad_request")),
    ],
)
def test_a_bad_request_downloads_nothing(services, line, failure):
    services.publish("west", "West", data(WEST))
    assert byway("map", "download", *line.split(), "--json").failure == failure
    assert services.asked_for(".pbf") == []


def test_a_server_that_is_not_there_is_named(services):
    services.files.clear()
    assert "127.0.0.1 answered 404" in byway("map", "download", "west").err


def test_an_update_keeps_choices_places_and_avoids_working(services):
    services.publish("west", "West", data(WHOLE))
    byway("map", "download", "west", "--name", "mine", "--driving-side", "left")
    session(PLAN | {"from": at("a"), "to": at("d")}, {"do": "select", "route": "A"})
    byway("profile", "place", "add", "home", at("a"))
    byway("profile", "avoid", "add", "Border Road")
    byway("use", "--map", "monaco")
    services.requests.clear()
    assert byway("map", "update", "mine", "--json").json["updated"] is False
    assert services.asked_for(".pbf") == []

    renumbered = dict(reversed(WHOLE.items())) | {"cd": {"name": "New Road"}}
    services.publish("west", "West", data(renumbered))
    info = byway("map", "update", "mine", "--json").json
    assert (info["updated"], info["driving_side"], info["default"]) == (True, "left", False)
    byway("use", "--map", "mine")
    assert byway("find", "New Road").out.startswith("New Road")
    assert km("home", at("d")) == 1.0
    assert session({"do": "profile"})[0]["choices"] == 1


@pytest.mark.parametrize("stage", ["Downloading", "Reading", "Saving", "Preparing", None])
def test_a_cancelled_or_failed_update_leaves_the_old_map(services, stage):
    def cancel(now, _share):
        if stage and now.startswith(stage):
            raise Declined("Stopped.")

    services.publish("west", "West", data(WHOLE))
    map_jobs.download([catalogue().resolve("west")], lambda *_: None)
    services.publish("west", "West", data(WEST) if stage else b"<osm")
    with pytest.raises(Exception, match="Stopped" if stage else "not OpenStreetMap"):
        map_jobs.update("west", cancel)
    assert km(at("a"), at("d")) == 0.6


def test_a_town_comes_with_its_turn_restrictions(services):
    services.files[OVERPASS] = data(WHOLE, [restriction("no_straight_on", "ab", "b", "bc")])
    town = Town("R77", "Palo Alto, California", 1, [(10, 51), (10.1, 51), (10, 51.1)])
    assert map_jobs.download(town, lambda *_: None).name == "palo-alto"
    (request,) = services.requests
    assert "restriction" in request.fields["data"]
    assert 'poly:"51.000000 10.000000 51.000000 10.100000' in request.fields["data"]
    assert km(at("a"), at("d")) == 1.0


def test_a_town_needs_the_extra(services, monkeypatch):
    monkeypatch.setitem(sys.modules, "osmnx", None)
    assert byway("map", "download", "--place", "x", "--json").failure == (1, "missing_extra")


@needs_osmnx
class TestWithOsmnx:
    @pytest.fixture(autouse=True)
    def pauses(self, services, monkeypatch, tmp_path):
        services.publish_town("Palo Alto, California", BOX, data(WHOLE))
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr("time.sleep", (pauses := []).append)
        return pauses

    def test_a_town_is_looked_up_once_and_can_be_updated(self, services, pauses, tmp_path):
        for _ in range(2):
            assert (
                "Palo Alto, California: 5 km²"
                in byway("map", "download", "--place", "Palo Alto").err
            )
        assert [request.path for request in services.requests] == [SEARCH, OVERPASS, OVERPASS]
        assert (pauses, (tmp_path / "cache").exists()) == ([1], False)
        assert byway("map", "update", "--json").json["updated"]
        assert services.asked_for(LOOKUP)[0].fields["osm_ids"] == "R77"
        assert all(each.headers["User-Agent"].startswith("Byway/") for each in services.requests)

    @pytest.mark.parametrize(
        ("path", "answer", "code"),
        [
            (SEARCH, 429, "network"),
            (SEARCH, 504, "network"),
            (SEARCH, b"<html>", "network"),
            (SEARCH, b"[]", "not_found"),
            (OVERPASS, 429, "network"),
            (
                OVERPASS,
                b'<osm version="0.6"><remark>runtime error: timed out</remark></osm>',
                "bad_file",
            ),
        ],
    )
    def test_a_refusal_is_not_tried_again(self, services, path, answer, code):
        services.files[path] = answer
        assert byway("map", "download", "--place", "Palo Alto", "--json").failure == (1, code)
        assert len(services.asked_for(path)) == 1

    @pytest.mark.parametrize("box", [(9, 50, 11, 52), (-170, 18, 170, 71)])
    def test_more_than_a_town_is_refused(self, services, box):
        services.publish_town("Large", box, b"")
        assert byway("map", "download", "--place", "Large", "--json").failure == (2, "bad_request")
        assert services.asked_for(OVERPASS) == []

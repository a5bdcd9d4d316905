"""What Byway keeps stays on this machine and with its owner, and outside text stays text."""

import errno
import json
import os
import sys
from pathlib import Path
from unittest.mock import Mock
from xml.etree import ElementTree

import numpy as np
import pytest

from maps import locations
from maps.seal import SEAL
from tests.drawn import osm_xml, positions
from tests.tui.scripting import byway, session
from tui.app import memory
from tui.app.draft import Draft, Entry

DRAWING = """
a-b-c-d
  | |
  e-f
"""
# XML can carry C1 controls, which a terminal takes for the start of an escape.
AWKWARD = "=1+1 \x9b2J\u202e [red]<a>&amp;]]> '); DROP TABLE drivers;-- ../../%s{0}$(id)"
DRIVER = "../" + AWKWARD.replace("\x9b", "").replace("\u202e", "")
MAP = osm_xml(DRAWING, {"abcd": {"name": AWKWARD}, "befc": {"ref": AWKWARD}}, metres=200)
START, END = (f"{lat:.5f},{lon:.5f}" for lon, lat in map(positions(DRAWING, 200).get, "ad"))

_REACHING_OUT = {
    f"socket.{call}"
    for call in ("connect", "sendto", "sendmsg", "getaddrinfo", "gethostbyname", "gethostbyaddr")
}
_socket_events = []
sys.addaudithook(lambda event, _: event in _REACHING_OUT and _socket_events.append(event))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, under a umask that hides nothing."""
    monkeypatch.chdir(tmp_path)
    Path("town.osm").write_text(MAP, "utf-8")
    umask = os.umask(0)
    yield tmp_path
    os.umask(umask)


def use_everything():
    """All that was printed."""
    exports = "--gpx t.gpx --gpx-route r.gpx --geojson r.geojson --text r.txt".split()  # noqa: SIM905
    Path("trip.play").write_text("press t\nprint")
    printed = []
    for command in (
        ["map", "import", "town.osm"],
        ["use", "--driver", DRIVER],
        ["profile", "place", "add", DRIVER, START],
        ["profile", "ban", "add", "toll"],
        ["route", DRIVER, END, *exports],
        ["find", "drop table"],
        ["session"],
        ["play", "trip.play", "--from", START, "--to", END],
        *(["profile", each] for each in ("show", "history", "list")),
        ["profile", "export", "me.json"],
        ["profile", "reset", "--yes"],
        ["profile", "import", "me.json", "--yes"],
        ["map", "export", "town.graphml"],
        ["map", "import", "town.graphml", "--name", "graph"],
        ["map", "remove", "graph", "--yes"],
        *(["map", each, "--map", "town"] for each in ("update", "list", "info")),
        ["where"],
    ):
        requests = [{"do": "plan", "from": DRIVER, "to": END}, {"do": "select", "route": "A"}]
        result = byway(*command, stdin="\n".join(map(json.dumps, requests)).encode())
        assert result.status == 0, (command, result.err)
        printed += [result.out, result.err]
    return "".join(printed + list(byway("profile", "learn", "t.gpx", "--map", "town")[1:]))


def test_only_a_download_touches_the_network(folder, services):
    services.publish("town", "Town", MAP.encode())
    _socket_events.clear()
    use_everything()
    assert byway("map", "import", f"{services.url}/town.osm.pbf").status == 1
    assert (_socket_events, services.requests) == ([], [])
    assert byway("map", "download", "town").status == 0
    assert "socket.connect" in _socket_events


def test_text_stays_text_and_files_stay_private(folder):
    printed = use_everything()
    assert [each for each in set(printed) if not each.isprintable()] == ["\n"]
    assert "[red]<a>&amp;]]> '); DROP TABLE" in printed
    for name in ("t.gpx", "r.gpx", "town.graphml"):
        assert any(DRIVER[3:] in text for text in ElementTree.parse(name).getroot().itertext())
    made = {"town.osm", "trip.play", "t.gpx", "r.gpx", "r.geojson", "r.txt", "town.graphml"}
    assert {path.name for path in folder.iterdir()} == made | {"me.json", locations.home().name}
    personal = [path for path in locations.home().rglob("*") if "maps" not in path.parent.parts]
    modes = {
        path: path.stat().st_mode for path in (folder / "me.json", locations.home(), *personal)
    }
    assert [path for path, mode in modes.items() if mode & 0o077] == []


def test_a_purge_leaves_no_trace_in_the_home(folder):
    byway("map", "import", "town.osm")
    byway("profile", "ban", "add", "toll", "--driver", "ben")
    byway("use", "--driver", "zebedee")
    byway("profile", "place", "add", "hideaway", START)
    session({"do": "plan", "from": "hideaway", "to": END}, {"do": "select", "route": "A"})
    byway("profile", "reset", "--yes")
    memory.keep(
        memory.InUse("town", "zebedee", "trysts"),
        memory.Unfinished(Draft((Entry("hideaway"), Entry(END)))),
    )
    (locations.home() / ".config.json.0.new").write_bytes(locations.config_file().read_bytes())

    def traces():
        stored = b"".join(
            path.read_bytes() for path in locations.home().rglob("*") if path.is_file()
        )
        return [word for word in (b"zebedee", b"hideaway", b"trysts") if word in stored]

    assert len(traces()) == 3
    assert byway("profile", "remove", "zebedee", "--purge", "--yes").status == 0
    assert traces() == []
    assert "ben" in byway("profile", "list").out


def test_a_profile_from_someone_else_brings_no_escapes(folder):
    byway("map", "import", "town.osm")
    session({"do": "plan", "from": START, "to": END}, {"do": "select", "route": "A"})
    clean = byway("profile", "export").out
    Path("odd.json").write_text(clean.replace('"label":"', '"label":"\\u001b\\u009b'), "utf-8")
    assert byway("profile", "import", "odd.json", "--yes").status == 0
    assert byway("profile", "export").out == clean


def test_a_map_from_someone_else_is_never_unpickled(folder):
    class Touch:
        def __reduce__(self):
            return Path.touch, (folder / "unpickled",)

    byway("map", "import", "town.osm")
    (seal,) = locations.maps_folder().glob(f"town/*/{SEAL}")
    seal.unlink()
    np.save(seal.parent / "graph" / "points.npy", np.array([Touch()]), allow_pickle=True)
    assert byway("route", START, END, "--json").failure == (1, "storage")
    assert not (folder / "unpickled").exists()


@pytest.mark.parametrize("is_planted", [False, True])
def test_a_read_only_account_gets_a_cache_that_nobody_else_can_write(
    folder, monkeypatch, is_planted
):
    monkeypatch.setattr(os, "access", lambda _path, mode: mode != os.W_OK)
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    if is_planted:
        (folder / f"byway-cache-{os.getuid()}").mkdir(mode=0o777)
    cache = locations.cache_folder()
    assert (cache.parent, cache.stat().st_mode & 0o777) == (folder, 0o700)
    assert locations.cache_folder() == cache


def test_a_saved_route_replaces_a_file_whole_or_not_at_all(folder, monkeypatch):
    byway("map", "import", "town.osm")
    Path("old.gpx").write_text("old")
    Path("old.gpx").chmod(0o640)
    Path("link.gpx").symlink_to("old.gpx")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        assert "link.gpx: No space" in byway("route", START, END, "--gpx", "link.gpx").err
    assert (Path("old.gpx").read_text(), list(folder.glob(".*"))) == ("old", [])
    byway("route", START, END, "--gpx", "link.gpx")
    assert (Path("old.gpx").read_text()[:5], Path("old.gpx").stat().st_mode & 0o777) == (
        "<?xml",
        0o640,
    )

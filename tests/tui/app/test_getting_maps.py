"""Downloading, importing and updating maps in the app, against a local server."""

from maps.library import map_info, map_names
from tests.tui.app.playing import play
from tests.tui.app.towns import town_file

PLAN = "type Alpha\npress tab\ntype Omega\npress enter"


def test_a_region_is_asked_about_sized_downloaded_and_later_updated(services):
    services.publish("us", "United States")
    services.publish("us/georgia", "Georgia", b"the other one")
    services.publish("georgia", "Georgia", town_file(), parent="europe")
    play("press f4 esc f5 esc")
    assert services.requests == []
    play(
        f"""
        press f5
        type georgia
        press enter
        match Georgia, Europe.*\\n.*Georgia, United States
        press enter
        match Georgia, Europe is \\d kB
        press enter
        expect The map georgia-europe is ready
        {PLAN}
        expect High St
        press f4 end enter
        expect up to date
        """
    )
    services.publish("georgia", "Georgia", town_file(street="New Row"), parent="europe")
    play(
        f"{PLAN}\npress f4 end enter\nexpect is ready\npress enter\nexpect New Row",
        "--map",
        "georgia-europe",
    )


def test_neighbours_become_one_map_and_nothing_is_fetched_before_it_is_agreed(services):
    paths = [services.publish(name.lower(), name, town_file()) for name in ("Malta", "Gozo")]
    choose = """
        press f5
        type mal
        press enter
        expect nearest names
        press enter down enter
        type gozo
        press enter
        expect Download Malta and Gozo?"""
    play(f"{choose}\npress esc")
    assert [path for path in paths if services.asked_for(path)] == []
    play(f"{choose}\npress enter\nexpect is ready")
    assert list(map_info("malta+gozo").origin.regions) == ["malta", "gozo"]


def test_a_file_is_imported_and_what_fails_leaves_the_map_in_use(services, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.osm").write_bytes(town_file())
    (tmp_path / "cut.osm").write_bytes(town_file()[:300])
    play(
        """
        press f5
        type Atlantis
        press enter
        expect no region called 'Atlantis'
        press f4 end enter
        type cut.osm
        press enter
        match (?s)Neubrandenburg · default.* cut.osm
        press f4 end enter
        type mine.osm
        press enter
        expect mine · default
        expect Toll Way
        """
    )
    assert map_names() == ["mine", "monaco", "neubrandenburg"]

"""`byway profile learn`, with simulated recordings on a synthetic map."""

from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

from engine.features import Feature
from engine.tracks.skips import Skip
from engine.tracks.track import Track
from profiles.advisor import Advisor
from profiles.driver import Driver
from profiles.drives.learning import learn_from
from profiles.plan import Request
from tests.drawn import Drawn
from tests.recordings import MONDAY_MORNING, gpx_of, in_gpx, noisy, recorded, untimed
from tests.tui.scripting import byway

# A trunk road by b, a slower road by d and e, a dead end to k, and a long way round by g and h.
TOWN = """
    S-a---------b---------c-E
      |                   |
      d---------m---------e
      |         |         |
      |         |         |
      |         k         |
      |                   |
      |                   |
      |                   |
      |                   |
      |                   |
      g-------------------h



    X                       Y
    """
WAYS = {
    "abc": {"highway": "trunk"},
    **{name: {"highway": "secondary"} for name in ("Sa", "cE", "admec")},
    **{name: {} for name in ("mk", "dghe")},
}
HIGHWAY, BACK_ROAD = "SacE", "SadecE"


@pytest.fixture
def town():
    return Drawn(TOWN, WAYS, metres=100)


@pytest.fixture
def drive(town):
    def drive(letters, day=0, **options):
        line = [town.positions[letter] for letter in letters]
        track = recorded(line, start=MONDAY_MORNING + day * 24 * 3600, **options)
        return noisy(track, 6, np.random.default_rng(day))

    return drive


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(*tracks, name="drive.gpx", **options):
        (tmp_path / name).write_text(gpx_of(*tracks, **options))
        return name

    return save


def run(*arguments):
    return byway(*arguments, "--map", "drawn")


def profile(*arguments):
    result = run("profile", *arguments, "--json")
    assert result.status == 0, result
    return result.json


def outcomes(*arguments):
    files = profile("learn", *arguments)["files"]
    return [each["skipped"] or each["choice"] for file in files for each in file["drives"]]


def test_drives_that_shun_the_highway_move_route_a_off_it(town, drive, save):
    def highway_km():
        ends = [f"{town.place(end).lat},{town.place(end).lon}" for end in "SE"]
        return run("route", *ends, "--json").json["routes"][0]["features"]["trunk_km"]

    assert highway_km() > 1.9
    answer = profile("learn", save(*(drive(BACK_ROAD, day) for day in range(4))))
    assert (answer["learned"], answer["skipped"], answer["choices"]) == (4, 0, 4)
    assert answer["files"][0]["drives"][0] == {
        "depart": "2027-01-04T08:00:00",  # on the map's clock
        "distance_km": pytest.approx(2.8, abs=0.1),
        "choice": 1,
        "offered_as": "B",
        "skipped": None,
        "reason": None,
    }
    assert highway_km() == 0


def test_a_route_that_was_not_offered_is_chosen_over_those_that_were(drive, save):
    profile("ban", "add", "highway")
    assert profile("learn", save(drive(HIGHWAY)))["files"][0]["drives"][0]["offered_as"] is None
    (choice,) = profile("history")["choices"]
    on_highway = [(each["features"]["trunk_km"] > 0, each["taken"]) for each in choice["routes"]]
    assert on_highway[0] == (False, False) and on_highway[-1] == (True, True)


def test_what_is_no_choice_of_route_is_skipped_and_stores_nothing(drive, save):
    tracks = [
        drive("SadmkmecE"),
        drive("SadecaS"),
        drive("SadghecE"),
        drive(HIGHWAY, km_h=5, every_s=5),
        drive("XY"),
    ]
    assert outcomes(save(*tracks)) == ["errand", "errand", "detour", "not_by_car", "off_map"]
    assert not Driver().exists


def test_an_errand_with_a_stop_is_two_drives(drive, save):
    assert outcomes(save(drive("SadmkmecE", halts=[(0.5, 900)], every_s=5))) == [1, 2]


def test_a_drive_counts_once_however_it_comes_back(drive, save):
    monday, tuesday = drive(BACK_ROAD), drive(BACK_ROAD, day=1)
    first = save(monday)
    assert outcomes(first, first) == [1, "already_counted"]
    copies = [
        first,
        save(monday, name="renamed.gpx"),
        save(monday[::10], name="thinned.gpx", decimals=5),
        save(untimed(monday), name="untimed.gpx"),
        save(Track(monday.points, monday.seconds + 3600), name="local.gpx"),
        save(monday[100:], tuesday, name="overlapping.gpx"),
    ]
    assert outcomes(*copies) == [*["already_counted"] * 6, 2]
    assert outcomes(first, "--context", "commute") == ["already_counted"]
    assert outcomes(first, "--driver", "anna") == [1]


def test_driving_the_route_that_was_selected_is_no_second_choice(town, drive, save):
    advisor = Advisor("drawn")
    for day in 4, 5:
        plan = advisor.plan(Request(*map(town.place, "SE"), depart=datetime(2027, 1, day, 7, 55)))
        advisor.select(max(plan.offers, key=lambda each: each.route.features[Feature.TRUNK_KM]).id)
    file = save(drive(HIGHWAY), drive(BACK_ROAD, day=1), drive(HIGHWAY, day=2))
    assert outcomes(file) == ["already_counted", 3, 4]


def test_a_drive_that_another_process_learns_meanwhile_counts_once(drive, save, tmp_path):
    file, advisor = tmp_path / save(drive(BACK_ROAD)), Advisor("drawn")
    plan = advisor.plan

    def plan_while_another_learns(request):
        learn_from(Advisor("drawn"), [file])
        return plan(request)

    advisor.plan = plan_while_another_learns
    assert learn_from(advisor, [file])[0].drives[0].skipped.code == "already_counted"
    assert advisor.driver.choices == 1


def test_drives_are_learned_in_the_order_driven(drive, save):
    files = [save(drive(BACK_ROAD, day), name=f"{day}.gpx") for day in (2, 0, 1)]
    assert outcomes(save(untimed(drive(HIGHWAY))), *files, "--context", "work") == [4, 3, 1, 2]
    assert {choice["context"] for choice in profile("history")["choices"]} == {"work"}


def test_undo_restores_the_weights_and_lets_the_drive_count_again(drive, save):
    file, before = save(drive(BACK_ROAD)), profile("show")["weights"]
    after = profile("learn", file)["weights"]
    assert "a drive of 2" in run("profile", "history").out
    assert profile("undo")["weights"] == before != after
    assert profile("learn", file)["weights"] == after


def test_an_imported_driver_knows_their_drives(drive, save):
    file = save(drive(BACK_ROAD), untimed(drive(HIGHWAY)))
    assert outcomes(file) == [1, 2]
    profile("export", "me.json")
    profile("import", "me.json", "--driver", "copy")
    assert profile("history", "copy")["choices"] == profile("history")["choices"]
    assert outcomes(file, "--driver", "copy") == ["already_counted"] * 2


def test_a_bad_file_gives_its_reason_and_the_others_go_on(drive, save, tmp_path):
    (tmp_path / "plan.gpx").write_text(in_gpx('<wpt lat="51" lon="10"/>'))
    odd_name = save(drive(BACK_ROAD), drive("XY", day=1), name="\x1b[2Jday.gpx")
    result = run("profile", "learn", "plan.gpx", "missing.gpx", odd_name)
    lines = result.out.splitlines()
    assert result.status == 0 and "is now worth" in lines.pop()
    assert lines == [
        "plan.gpx: It holds only waypoints or a planned route, and no recorded track.",
        "missing.gpx: It cannot be read: No such file or directory.",
        "[2Jday.gpx",
        "  Mon 2027-01-04 08:00  2.8 km  learned as #1: route B",
        "  Tue 2027-01-05 08:00  2.4 km  skipped: it is not on the roads of the map drawn",
        "",
        "Learned from 1 of 2 drives. Skipped: 1 off map. 2 files could not be used.",
    ]
    result = run("profile", "learn", "plan.gpx", tmp_path, "--json")
    assert result.failure == (1, "bad_file")
    assert "directory" in result.json["error"]["files"][1]["error"]["message"]


def test_progress_rises_and_names_each_step(drive, save, tmp_path):
    reports = []
    file = tmp_path / save(drive(HIGHWAY), drive(HIGHWAY, day=1))
    learn_from(Advisor("drawn"), [file], lambda *report: reports.append(report))
    stages, shares = zip(*reports, strict=True)
    assert stages == ("Reading drive.gpx", "Drive 1 of 2", "Drive 2 of 2")
    assert 0 == shares[0] < shares[1] < shares[2] < 1


def test_the_manual_names_every_reason_to_skip():
    manual = (Path(__file__).parents[2] / "docs/drives.md").read_text(encoding="utf-8")
    assert [code for code in Skip if f"| `{code}` |" not in manual] == []

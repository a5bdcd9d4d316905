import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from engine.features import Feature
from engine.itinerary import Avoid, Ban
from maps.errors import BadFile, NotFound, StorageError
from maps.locations import home, profiles_file
from maps.place import Place
from profiles import erasure, transfer
from profiles.driver import Driver, driver_names
from profiles.portrait import portrait
from profiles.records import Model
from profiles.tuning import with_bound
from tests.profiles.made_up import HATES_HIGHWAYS, HATES_SIGNALS, NOW, teach

ROOT = Path(__file__).parents[2]


def files():
    return {path: path.read_bytes() for path in home().rglob("*") if path.is_file()}


def alter(sql):
    with closing(sqlite3.connect(profiles_file())) as connection, connection:
        connection.execute(sql)


@pytest.fixture
def seasoned(anna, random):
    teach(anna, HATES_SIGNALS, 3, random)
    anna.tune(lambda tuning: with_bound(tuning, Feature.TOLL_KM, 2, None, drives_on_left=False))
    teach(anna, HATES_HIGHWAYS, 2, random, context="towing")
    anna.save_place("home", Place("Secret Lane 7", 50.1, 6.1))
    anna.add_avoid(Avoid(Place("High Street", 50.2, 6.2, "street", street="High Street"), True))
    anna.add_bans([Ban.FERRY])
    return anna


def test_reading_creates_nothing(anna):
    portrait(anna, NOW)
    assert (anna.history(), anna.recent_trips(), driver_names()) == ([], [], [])
    assert files() == {}


def test_reading_changes_nothing_and_works_in_a_read_only_home(seasoned):
    before = files()
    profiles_file().chmod(0o400)
    home().chmod(0o500)
    try:
        anna = Driver("anna")
        assert len(anna.crowd(anna.model, anna.outlook(NOW))) and len(anna.history()) == 5
    finally:
        home().chmod(0o700)
    assert files() == before


def test_every_file_is_for_its_owner_alone(seasoned):
    erasure.reset(seasoned)
    assert len(files()) == 2
    assert not any(path.stat().st_mode & 0o077 for path in home().rglob("*"))


def test_processes_choosing_at_once_lose_nothing_and_are_seen_by_one_that_stays_open(anna):
    assert anna.choices == 0
    script = (
        "import sys, numpy; from profiles.driver import Driver;"
        "from tests.profiles.made_up import *;"
        "teach(Driver('anna'), HATES_SIGNALS, 3, numpy.random.default_rng(int(sys.argv[1])))"
    )
    others = [subprocess.Popen([sys.executable, "-c", script, str(n)], cwd=ROOT) for n in range(8)]
    assert [other.wait() for other in others] == [0] * 8
    assert [entry.number for entry in anna.history()] == list(range(1, 25))
    # Each learned from all that came before it.
    stored = anna.model
    anna.tune(lambda tuning: tuning)
    assert anna.model == stored


def test_a_failure_while_learning_stores_nothing(seasoned, random, monkeypatch):
    before = seasoned.state()

    def disk_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(seasoned.store, "append", disk_full)
    with pytest.raises(StorageError, match="No space left"):
        teach(seasoned, HATES_SIGNALS, 1, random)
    assert seasoned.state() == Driver("anna").state() == before


def test_a_store_that_is_deleted_while_open_is_made_anew(seasoned, random):
    profiles_file().unlink()
    assert not seasoned.exists
    teach(seasoned, HATES_SIGNALS, 1, random)
    assert Driver("anna").choices == 1


def scribble(start):
    with profiles_file().open("r+b") as file:
        file.seek(start)
        file.write(b"not a database " * 300)


@pytest.mark.parametrize(
    ("harm", "verdict"),
    [
        (lambda: scribble(0), "damaged"),
        (lambda: scribble(profiles_file().stat().st_size - 4096), "damaged"),
        (lambda: profiles_file().write_bytes(profiles_file().read_bytes()[:9000]), "damaged"),
        (lambda: alter("UPDATE drivers SET model = '{\"general\": 3}'"), "damaged"),
        (lambda: alter("DROP TABLE choices"), "damaged"),
        (lambda: alter("DROP TABLE _sqlite_migrations"), "damaged"),
        (lambda: alter("PRAGMA user_version = 99"), "newer"),
        (lambda: alter("INSERT INTO _sqlite_migrations VALUES (9, 'byway', 'next', '')"), "newer"),
    ],
)
def test_a_damaged_or_newer_store_is_named_and_left_alone(seasoned, random, harm, verdict):
    harm()
    before = files()
    with pytest.raises(StorageError, match=verdict) as refusal:
        teach(Driver("anna"), HATES_SIGNALS, 1, random)
    assert str(profiles_file()) in refusal.value.message
    assert files() == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_export_then_import_gives_the_same_driver(seasoned, tmp_path, encoding):
    file = tmp_path / "anna.json"
    file.write_text(json.dumps(json.loads(transfer.exported(seasoned)), indent=2), encoding)
    ben = Driver("ben'; DROP TABLE drivers; ../..")
    assert erasure.replace(ben, transfer.read_profile(file)) is None
    assert ben.state() == seasoned.state() and ben.history() == seasoned.history()
    for each in (seasoned, ben):
        teach(each, HATES_SIGNALS, 1, np.random.default_rng(1))
    while ben.choices:
        assert ben.model == seasoned.model
        assert np.array_equal(ben.undo(NOW).after, seasoned.undo(NOW).after)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda p: p.update(byway_profile=2, model=[]), "newer Byway"),
        (lambda p: p.pop("byway_profile"), "byway_profile"),
        (lambda p: p["history"].pop(1), "missing"),
        (lambda p: p["history"][0]["decision"].update(taken=9), "not among"),
        (lambda p: p["model"]["general"].update(weights=[-1] * 19), r"general.weights\[0\]"),
        (lambda p: p["model"]["general"].update(weights=[0] * 19), "all zero"),
        (lambda p: p["model"]["tuning"]["bounds"][0].update(feature="x"), "no feature"),
        (lambda p: p["model"]["tuning"].update(presets=["x"]), "no preset"),
        (lambda p: p["settings"]["places"]["home"].update(lat=91), "nowhere"),
    ],
)
def test_a_spoiled_export_is_refused_with_the_cause(seasoned, tmp_path, spoil, cause):
    profile = json.loads(transfer.exported(seasoned))
    spoil(profile)
    (tmp_path / "p.json").write_text(json.dumps(profile))
    with pytest.raises(BadFile, match=cause):
        transfer.read_profile(tmp_path / "p.json")


@pytest.mark.parametrize("erase", [erasure.reset, erasure.remove])
def test_reset_and_remove_leave_a_backup_that_brings_all_back(seasoned, erase):
    before = seasoned.state()
    backup = erase(seasoned)
    assert (seasoned.choices, seasoned.model) == (0, Model())
    assert bool(seasoned.settings.places) == (erase is erasure.reset)
    erasure.replace(seasoned, transfer.read_profile(backup))
    assert seasoned.state() == before


def test_nothing_is_erased_if_no_backup_can_be_made(seasoned):
    (home() / "backups").touch()
    with pytest.raises(StorageError, match="no backup"):
        erasure.remove(seasoned)
    assert seasoned.choices == 5


@pytest.mark.parametrize("first", [erasure.reset, erasure.remove])
def test_a_purge_leaves_no_trace(seasoned, random, first):
    teach(Driver("ben"), HATES_SIGNALS, 1, random)
    first(seasoned)
    erasure.purge(seasoned)
    remains = b"".join(files().values())
    assert not any(word in remains for word in (b"anna", b"Secret Lane", b"towing"))
    assert driver_names() == ["ben"]
    with pytest.raises(NotFound):
        erasure.purge(seasoned)

"""Kill Byway, fill its disk and crowd it, in real processes, and check that nothing is lost.

    python -m tests.bench.durability [--points 100] [--small-disk FOLDER] [TRIAL]...

The map is a synthetic grid, served by a local server. A full disk is a limit on the size of files,
unless FOLDER is on a file system of some 20 MB that may be filled. Needs Linux.
"""

import argparse
import ctypes
import json
import os
import random
import resource
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from maps import locations
from maps.manifest import FORMAT, MANIFEST
from tests.drawn import in_osm
from tests.forked import Child, limit, outcome, result
from tests.services import Services
from tests.tui.scripting import byway, session

SELECT = {"do": "select", "route": "A"}


def grid(size, edition):
    """Its first street is named for the edition."""

    def way(number, nodes):
        name = f"Edition {edition}" if number == 1 else f"Road {number}"
        kind = ("primary", "residential", "tertiary")[number % 3]
        refs = "".join(f'<nd ref="{node + 1}"/>' for node in nodes)
        tags = f'<tag k="highway" v="{kind}"/><tag k="name" v="{name}"/>'
        return f'<way id="{number}">{refs}{tags}</way>'

    nodes = range(size * size)
    lines = [nodes[row * size :][:size] for row in range(size)]
    lines += [nodes[column::size] for column in range(size)]
    return in_osm(
        *(
            f'<node id="{n + 1}" lon="{10 + n % size / 500}" lat="{51 + n // size / 500}"/>'
            for n in nodes
        ),
        *(way(number, line) for number, line in enumerate(lines, 1)),
    ).encode()


class World:
    """A home with a downloaded map and a driver."""

    def __init__(self, scratch, options):
        self.points, self.size, self.small_disk = options.points, options.size, options.small_disk
        self.chance, self.services, self.scratch = random.Random(options.seed), Services(), scratch
        self.file, self.editions = scratch / "town.osm", 0
        os.environ.update(self.services.environment, BYWAY_HOME=str(scratch / "home"))
        self.publish()
        # Here and not in a child, so that every child finds the code loaded.
        assert byway("map", "download", "town").status == 0
        assert "weights" in session(self.plan(), SELECT, self.plan(), SELECT)[-1]

    def publish(self):
        self.editions += 1
        self.file.write_bytes(grid(self.size, self.editions))
        self.services.publish("town", "Town", self.file.read_bytes())
        return self.editions

    def plan(self):
        far = [self.chance.uniform(self.size / 2, self.size - 1) / 500 for _ in range(2)]
        return {"do": "plan", "from": "51,10", "to": f"{51 + far[0]},{10 + far[1]}"}

    def planning(self, first=None):
        child = Child("session", first=first)
        assert child.ask(self.plan())["routes"]
        return child

    def edition(self, child=None):
        """Of the map in use, which must be able to plan a trip."""
        asked = child or self.planning()
        label = asked.ask({"do": "find", "text": "Edition"})["places"][0]["label"]
        if not child:
            asked.finish()
        return int(label.split()[1].strip(","))

    def choices(self):
        """How many the driver has, all of which must be whole."""
        count = result("profile", "show")["choices"]
        if count:
            assert len(result("profile", "export")["history"]) == count
            with closing(sqlite3.connect(locations.profiles_file())) as store:
                assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return count

    def kills(self, begin, check):
        """Kill at random moments, until `points` kills have landed before the answer."""
        tally, seconds = Counter(), None
        while tally["killed"] < self.points:
            child, state = begin()
            began = time.monotonic()
            if seconds is None:
                answer, seconds = child.finish(), time.monotonic() - began
            else:
                time.sleep(self.chance.uniform(0, seconds))
                answer = child.kill()
                seconds *= 0.9 if answer else 1.01  # follows the machine's pace
            assert "error" not in (answer or {}), answer
            changed = check(state, answer)
            assert changed or not answer, "an acknowledged change was lost"
            tally["acknowledged, and kept" if answer else "killed"] += 1
            tally["killed after the change was made"] += changed and not answer
        return tally

    @contextmanager
    def full_disk(self, most_bytes):
        """Gives what a child must do first to meet it."""
        room = int(most_bytes * self.chance.random() ** 2)
        if not self.small_disk:
            yield partial(limit, resource.RLIMIT_FSIZE, room)
            return
        ballast = self.scratch / "ballast"
        ballast.write_bytes(bytes(max(shutil.disk_usage(self.scratch).free - room, 0)))
        yield None
        ballast.unlink()


def kill_select(world, first_write=False):
    def begin():
        if first_write:
            locations.profiles_file().unlink(missing_ok=True)
        before, child = world.choices(), world.planning()
        child.send(SELECT)
        return child, before

    def check(before, answer):
        after = world.choices()
        assert after in (before, before + 1)
        return after > before and (not answer or answer["choices"] == after)

    return world.kills(begin, check)


def kill_store_migration(world):
    """The only one so far sets the store up, at the first Select."""
    tally = kill_select(world, first_write=True)
    child = world.planning()
    assert child.ask(SELECT)["choices"] == world.choices()
    child.finish()
    return tally


def kill_import(world):
    def begin():
        old, _ = world.edition(), world.publish()
        return Child("map", "import", world.file, "--json"), old

    def check(old, _answer):
        now = world.edition()
        assert now in (old, world.editions)
        return now != old

    return _tidy_after(world, world.kills(begin, check))


def kill_update(world):
    def begin():
        old = world.edition()
        if old == world.editions:
            world.publish()
        return Child("map", "update", "--json"), old

    result("map", "download", "town")
    choices = world.choices()
    tally = world.kills(begin, lambda old, _answer: world.edition() > old)
    assert world.choices() == choices
    return _tidy_after(world, tally)


def kill_map_migration(world):
    """A map of an older format is rebuilt when it is opened."""
    manifest, edition = locations.maps_folder() / "town" / MANIFEST, world.edition()

    def begin():
        manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"format": 0}))
        return Child("map", "info", "--json"), None

    def check(_state, _answer):
        is_rebuilt = json.loads(manifest.read_bytes())["format"] == FORMAT
        assert world.edition() == edition
        return is_rebuilt

    return _tidy_after(world, world.kills(begin, check))


def _tidy_after(world, tally):
    result("map", "download", "town")
    assert len(list(locations.maps_folder().glob("town/*"))) == 2, "a killed run's files remain"
    assert not list(locations.downloads_folder().glob("regions/*"))
    assert world.edition() == world.editions
    return tally


def _refused(answer):
    if "error" in answer:
        assert answer["error"]["code"] == "storage", answer
        assert "damaged" not in answer["error"]["message"], answer
    return "error" in answer


def full_disk_select(world):
    tally = Counter()
    for _ in range(world.points):
        before = world.choices()
        with world.full_disk(2 * locations.profiles_file().stat().st_size) as first:
            child = world.planning(first)
            refused = _refused(child.ask(SELECT))
        assert world.choices() == before + (not refused)
        if refused and not first:
            assert child.ask(SELECT)["choices"] == before + 1, "the trip cannot be chosen again"
        child.finish()
        tally["refused" if refused else "done"] += 1
    return tally


def full_disk_reset(world):
    tally, whole = Counter(), result("profile", "export")
    for _ in range(world.points):
        with world.full_disk(2 * locations.profiles_file().stat().st_size) as first:
            answer = outcome("profile", "reset", "--yes", first=first)
        if not _refused(answer):
            result("profile", "import", answer["backup"], "--yes")
        assert result("profile", "export") == whole
        shutil.rmtree(locations.backups_folder(), ignore_errors=True)
        tally["refused" if _refused(answer) else "done"] += 1
    return tally


def full_disk_update(world):
    tally, sizes = Counter(), [f.stat().st_size for f in locations.maps_folder().rglob("*")]
    for _ in range(world.points):
        old = world.edition()
        if old == world.editions:
            world.publish()
        with world.full_disk(2 * (sum(sizes) if world.small_disk else max(sizes))) as first:
            refused = _refused(outcome("map", "update", first=first))
        assert world.edition() == (old if refused else world.editions)
        tally["refused" if refused else "done"] += 1
    return _tidy_after(world, tally)


def read_only_home(world):
    def as_anyone():
        # Root ignores permissions until it gives up its capabilities.
        header, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(header, none) == 0

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in locations.home().rglob("*")}

    before, tally = contents(), Counter()
    world.publish()
    modes = {path: path.stat().st_mode for path in (locations.home(), *before)}
    for path, mode in modes.items():
        path.chmod(mode & 0o555)
    try:
        child = world.planning(as_anyone)
        assert _refused(child.ask(SELECT))
        assert child.ask(SELECT | {"learn": False})["weights"]
        child.finish()
        for line in ("route 51,10 51.004,10.004", "profile show", "profile export", "map list"):
            tally["worked"] += bool(result(*line.split(), first=as_anyone))
        for line in (
            "map update", "map download town", f"map import {world.file}", "map remove town --yes",
            "use --driver ben", "profile undo", "profile reset -y", "profile remove --purge -y",
        ):  # fmt: skip
            assert _refused(outcome(*line.split(), first=as_anyone)), line
            tally["refused"] += 1
    finally:
        for path, mode in modes.items():
            path.chmod(mode)
    assert contents() == before
    return tally


def eight_at_once(world):
    before, numbers = world.choices(), []
    children = [Child("session") for _ in range(8)]
    rounds = max(world.points // 8, 1)
    for _ in range(rounds):
        for child in children:
            assert child.ask(world.plan())["routes"]
        for child in children:
            child.send(SELECT)
        numbers += [child.receive()["choices"] for child in children]
    for child in children:
        child.finish()
    assert sorted(numbers) == list(range(before + 1, world.choices() + 1))
    return Counter({"acknowledged, and kept": len(numbers)})


def map_changed_while_open(world):
    tally = Counter()
    for change in (["map", "update"], ["map", "remove", "town", "--yes"]):
        before, old, child = world.choices(), world.edition(), Child("session")
        child.ask({"do": "profile"})  # opens the map, but not yet its index
        world.publish()
        result(*change)
        assert world.edition(child) == old
        assert child.ask(world.plan())["routes"][0]["steps"]
        assert child.ask(SELECT)["choices"] == before + 1
        result("map", "download", "town")
        child.ask({"do": "use", "map": "town"})
        assert world.edition(child) == world.editions
        child.finish()
        tally["kept working"] += 1
    return tally


TRIALS = {
    trial.__name__: trial
    for trial in (
        kill_select, kill_store_migration, kill_import, kill_update, kill_map_migration,
        eight_at_once, full_disk_select, full_disk_reset, full_disk_update,
        read_only_home, map_changed_while_open,
    )
}  # fmt: skip


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", help=", ".join(TRIALS))
    parser.add_argument("--points", type=int, default=100)
    parser.add_argument("--size", type=int, default=30, help="streets each way")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--small-disk", type=Path)
    options = parser.parse_args()
    if options.small_disk and shutil.disk_usage(options.small_disk).total > 200e6:
        parser.error("--small-disk gets filled, so it must be a file system of under 200 MB")
    with tempfile.TemporaryDirectory(dir=options.small_disk) as scratch:
        world = World(Path(scratch), options)
        for name in options.trials or TRIALS:
            print(f"{name}: {json.dumps(TRIALS[name](world))}", flush=True)


if __name__ == "__main__":
    main()

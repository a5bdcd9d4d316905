"""A few points of each trial in tests/bench/durability.py, and those of limits.py."""

import subprocess
import sys
from pathlib import Path

import pytest

from maps.locations import profiles_file
from tests.bench.durability import TRIALS
from tests.tui.scripting import PLAN, byway, session


@pytest.mark.skipif(sys.platform != "linux", reason="forks, and gives up Linux capabilities")
def test_nothing_is_lost_to_kills_full_disks_and_crowds():
    # A fresh process, since forking one that has run other tests' threads is not safe.
    command = [sys.executable, "-m", "tests.bench.durability", "--points", "2", "--size", "5"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert [line.split(":")[0] for line in done.stdout.splitlines()] == list(TRIALS), done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="forks, and reads its size from /proc")
def test_what_is_past_a_limit_is_refused_within_caps_on_memory_and_time():
    command = [sys.executable, "-m", "tests.bench.limits"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_empty_store_that_a_killed_first_select_leaves_is_not_damaged():
    profiles_file().parent.mkdir()
    profiles_file().touch()
    assert byway("profile", "show", "--json").json["choices"] == 0
    assert session(PLAN, {"do": "select", "route": "A"})[-1]["choices"] == 1

"""What only a real process shows: imports, pipes, signals and locales."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.tui.scripting import END, PLAN, START

PROGRAM = """
import atexit, os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts deaf to it
if "LIST_MODULES" in os.environ:
    atexit.register(lambda: print("\\n", *sys.modules, file=sys.stderr))
from tui.cli.main import main
main()
"""


def command(*arguments):
    return [sys.executable, "-c", PROGRAM, *arguments]


def finished(*arguments, stdout=PIPE, stdin=b"", **environment):
    return subprocess.run(
        command(*arguments), input=stdin, stdout=stdout, stderr=PIPE, env=os.environ | environment
    )


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "numba", "textual", "rich"}),
        (["profile", "show"], {"numba", "textual"}),
        (["map", "list"], {"numba", "textual", "requests"}),
        (["find", START], {"numba", "textual", "highspy", "scipy"}),
        (["route", START, END], {"textual", "highspy", "scipy.sparse", "scipy.optimize"}),
        (["session"], {"textual", "highspy", "requests"}),
    ],
)
def test_a_command_loads_only_what_it_needs(arguments, unwanted):
    finished("find", START)  # the sample is compiled at its first use
    result = finished(*arguments, stdin=json.dumps(PLAN).encode(), LIST_MODULES="1")
    loaded = set(result.stderr.decode().splitlines()[-1].split())
    assert (result.returncode, "click" in loaded, loaded & unwanted) == (0, True, set())


def test_a_session_answers_each_line_at_once_and_stops_quietly_on_ctrl_c():
    with subprocess.Popen(command("session"), stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdin.write(b'{"do": "cancel"}\n')
        process.stdin.flush()
        assert process.stdout.readline() == b"{}\n"
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert process.stderr.read().strip() == b"Stopped."


@pytest.mark.parametrize("arguments", [["where"], ["where", "--json"], ["--help"], ["session"]])
def test_a_reader_that_has_gone_gets_no_complaint(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = finished(*arguments, stdout=writer, stdin=b"{}\n")
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("line", "status"),
    [("where >&-", 0), ("where --json >&-", 0), ("session <&-", 0), ("fly >&- 2>&- <&-", 2)],
)
def test_a_closed_stream_is_as_good_as_an_empty_one(line, status):
    result = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *command()], capture_output=True)
    assert (result.returncode, result.stderr) == (status, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["where"], ["where", "--json"]])
def test_a_full_disk_is_named(arguments):
    with Path("/dev/full").open("wb") as full:
        result = finished(*arguments, stdout=full)
    assert (result.returncode, result.stderr) == (1, b"Error: No space left on device.\n")


@pytest.mark.parametrize(
    ("environment", "street"),
    [
        ({"LC_ALL": "C"}, b"Strasse"),
        ({"LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "ascii"}, b"Stra?e"),
    ],
)
def test_text_fits_the_locale_and_json_stays_utf8(environment, street):
    assert street in finished("find", START, **environment).stdout
    found = json.loads(finished("find", START, "--json", **environment).stdout)
    assert found["places"][0]["label"].startswith(START)

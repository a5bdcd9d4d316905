import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

from tests.tui.scripting import byway
from tui.cli.root import byway as root


def completions(line):
    *words, begun = shlex.split(line + "^")
    found = ShellComplete(root, {}, "byway", "").get_completions(words, begun[:-1])
    return [item.value if item.type == "plain" else item.type for item in found]


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ro", ["route"]),
        ("map d", ["download"]),
        ("map info mo", ["monaco"]),
        ("--map n", ["neubrandenburg"]),
        ("route a b --map m", ["monaco"]),
        ("route a b --weights nonsense --tradeoff x --ban t", ["toll"]),
        ("map import --bbox 1 ", ["file"]),
        ("profile import ", ["file"]),
        ("route a b --gpx ", ["file"]),
    ],
)
def test_commands_options_maps_and_files_are_completed(line, offered, byway_home):
    assert completions(line) == offered
    assert not byway_home.exists()


def test_drivers_are_completed():
    byway("profile", "ban", "add", "toll", "--driver", "anna")
    assert completions("find x --driver a") == ["anna"]


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_manuals_line_works_in_bash():
    script = """
        eval "$(_BYWAY_COMPLETE=bash_source byway)"
        COMP_WORDS=(byway wh) COMP_CWORD=1
        _byway_completion byway
        echo "${COMPREPLY[@]}"
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", script], env=os.environ | {"PATH": path}, capture_output=True
    )
    assert done.stdout == b"where\n"

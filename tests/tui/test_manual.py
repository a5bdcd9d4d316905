"""The help and the manual cover everything, and their examples work."""

import re
import shlex
from pathlib import Path

import click
import pytest

from engine.features import KEYS
from engine.wants import Want
from tests.drawn import osm_xml
from tests.tui.scripting import byway, code, session
from tui.cli.root import byway as root
from tui.cli.session_requests import REQUESTS

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def examples(name, language):
    blocks = re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)
    return "".join(blocks).splitlines()


def commands(command=root, path="byway"):
    yield pytest.param(path, command, id=path)
    if isinstance(command, click.Group):
        for name in command.list_commands(click.Context(command)):
            yield from commands(command.get_command(click.Context(command), name), f"{path} {name}")


@pytest.mark.parametrize(("path", "command"), list(commands()))
def test_a_command_has_help_and_is_in_the_manual(path, command):
    manual = "".join(page(file.name) for file in DOCS.glob("*.md"))
    options = [option for option in command.params if isinstance(option, click.Option)]
    assert command.help
    assert byway(*path.split()[1:], "--help").out.startswith(f"Usage: {path}")
    assert [option.name for option in options if not option.help] == []
    assert path in manual
    assert [option.opts[0] for option in options if option.opts[0] not in manual] == []


def test_every_name_in_the_json_is_in_the_manual():
    keys = [key for required, optional in REQUESTS.values() for key in required | optional]
    text = page("scripts.md")
    assert [name for name in (*REQUESTS, *keys, *KEYS, *Want) if f"`{name}`" not in text] == []


@pytest.mark.parametrize("line", examples("commands.md", "sh"))
def test_a_command_in_the_manual_works(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = byway(*shlex.split(line)[1:])
    assert result.status == 0, result.err


def test_the_route_in_the_readme_works():
    (line,) = (line for line in examples("../README.md", "sh") if line.startswith("byway route"))
    assert '"routes":[{"id":"A"' in byway(*shlex.split(line)[1:]).out


@pytest.mark.parametrize("name", ["../README.md", *sorted(it.name for it in DOCS.glob("*.md"))])
def test_links_lead_to_a_page_and_its_heading(name):
    for target, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page(name)):
        text = ((DOCS / name).parent / target if target else DOCS / name).read_text("utf-8")
        headings = re.findall("^#+ (.*)", text.lower(), re.MULTILINE)
        assert anchor in ["", *(re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings)]


def test_the_commands_about_maps_work(services, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    porto = osm_xml("a-b", "ab", origin=(-8.6, 41.2)).encode()
    Path("portugal-latest.osm.pbf").write_bytes(porto)
    Path("neubrandenburg.osm.bz2").write_bytes(porto)
    services.publish("us", "United States of America")
    for name in ("Malta", "us/georgia", "Germany", "Saarland", "Luxembourg"):
        services.publish(name.lower(), name, porto)
    for line in examples("maps.md", "sh"):
        # A town needs an extra, and has tests of its own.
        if line.startswith("byway") and "--place" not in line:
            result = byway(*shlex.split(line)[1:])
            assert result.status == 0, (line, result.err)


def test_the_session_in_the_manual_works():
    answers = session(*(line.encode() for line in examples("scripts.md", "jsonl")))
    assert [code(answer) for answer in answers] == [None] * 6

"""Play scripts, run by the real command."""

import re

from tests.tui.scripting import END, START, byway

TRIP = ("--from", START, "--to", END, "--depart", "2027-01-04T08:00")
TYPE_TRIP = f"type {START}\npress tab\ntype {END}\npress enter\n"


def play(script, *options):
    """The screens that the script printed."""
    result = byway("play", "-", "--json", *options, stdin=script.encode())
    error = result.json.get("error")
    assert not error, "\n".join([error["message"], *error.get("screen", ())])
    return ["\n".join(rows) for rows in result.json["screens"]]


def letters(screen):
    """Those of the routes in the table."""
    return re.findall(r"^[▸> ] ([A-Z]+) +[\d:]+", screen, re.MULTILINE)


def highlighted(screen):
    return re.search(r"^[▸>] ([A-Z]+) +[\d:]+", screen, re.MULTILINE)[1]


def picture(screen):
    """What is inside the map's frame, and its scale."""
    return re.findall(r"^[│└].*[│┘]", screen, re.MULTILINE)


def profile(*options):
    return byway("profile", "show", "--json", *options).json

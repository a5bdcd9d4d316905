"""Tastes that a driver can start from. Choices then confirm them, or wear them away."""

from typing import NamedTuple

from maps.errors import BadRequest
from profiles.names import folded


class Preset(NamedTuple):
    leaning: str  # in profiles.tastes.LEANINGS
    description: str


PRESETS = {
    "avoids-highways": Preset("highways", "keeps off motorways and trunk roads"),
    "prefers-highways": Preset("other roads", "goes out of the way to use them"),
    "dreads-left-turns": Preset("left turns", "drives further to dodge a left turn"),
    "dreads-right-turns": Preset("right turns", "drives further to dodge a right turn"),
    "few-turns": Preset("turns", "likes a route that is easy to follow"),
    "hates-signals": Preset("signals", "would rather keep moving than wait at lights"),
    "avoids-roundabouts": Preset("roundabouts", "drives further to dodge a roundabout"),
    "main-roads": Preset("small roads", "keeps out of side streets and lanes"),
    "quiet-roads": Preset("main roads", "keeps off big, busy roads"),
    "short-distance": Preset("distance", "saves fuel and mileage"),
    "avoids-tolls": Preset("tolls", "pays a toll only to save much time"),
    "avoids-unpaved": Preset("unpaved", "stays on tarmac"),
    "avoids-ferries": Preset("ferries", "drives round rather than take a ferry"),
}
_MIRRORED = {"dreads-left-turns": "dreads-right-turns", "dreads-right-turns": "dreads-left-turns"}


def preset_named(text: str) -> str:
    """The preset's name, from "avoids highways" as well as "avoids-highways"."""
    name = folded(text.replace("_", " ")).replace(" ", "-")
    if name not in PRESETS:
        raise BadRequest(f"There is no preset {text!r}. The presets are {', '.join(PRESETS)}.")
    return name


def mirrored_preset(name: str, drives_on_left: bool) -> str:
    return _MIRRORED.get(name, name) if drives_on_left else name

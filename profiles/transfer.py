"""A whole driver as one JSON document: exports, imports and backups."""

import json
from pathlib import Path

import msgspec
from msgspec import Struct

from engine.features import KEYS
from maps.errors import BadFile, BadRequest
from maps.files import read_at_most, replacing
from maps.text import printable
from profiles.driver import Driver
from profiles.names import checked_name
from profiles.records import Entry, Model, Settings
from profiles.tuning import check

FORMAT = 1
MAX_FILE_BYTES = 200_000_000  # some 50,000 choices


class _Header(Struct):
    byway_profile: int  # the format


class Profile(_Header):
    driver: str
    features: tuple[str, ...]  # what each number in a list of features or weights stands for
    settings: Settings
    model: Model
    history: list[Entry]
    models_before: list[Model]  # what undoing each entry brings back


def exported(driver: Driver) -> bytes:
    store = driver.store
    with store.reading():
        settings, model, _, _ = driver.state()
        history, before = store.entries(driver.name), store.models_before(driver.name)
    profile = Profile(FORMAT, driver.name, KEYS, settings, model, history, before)
    return msgspec.json.encode(profile) + b"\n"


def read_profile(file: Path) -> Profile:
    data = read_at_most(file, MAX_FILE_BYTES, "a profile")
    try:
        text = data.decode(json.detect_encoding(data))
        if msgspec.json.decode(text, type=_Header).byway_profile > FORMAT:
            raise BadFile(f"{file} was exported by a newer Byway. Upgrade Byway to import it.")
        fields = msgspec.to_builtins(msgspec.json.decode(text, type=Profile))
        profile = msgspec.convert(_as_plain_text(fields), Profile)
        _check(profile)
    except (ValueError, RecursionError, BadRequest) as error:
        raise BadFile(f"{file} is not a profile as Byway exports it: {error}") from error
    return profile


def install(profile: Profile, driver: Driver) -> None:
    """Put the profile in place of whatever is stored for the driver."""
    store = driver.store
    with store.writing():
        store.delete(driver.name)
        store.save(driver.name, profile.settings, profile.model)
        store.append(driver.name, zip(profile.history, profile.models_before, strict=True))


def write_privately(file: Path, data: bytes) -> None:
    """Replace a file in one step, with one that only its owner can read."""
    with replacing(file, private=True) as stream:
        stream.write(data)


def _as_plain_text(value: object) -> object:
    """Labels come from maps, which are made printable as they are read. So must these be."""
    if isinstance(value, dict):
        return {printable(key): _as_plain_text(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_as_plain_text(each) for each in value]
    return printable(value) if isinstance(value, str) else value


def _check(profile: Profile) -> None:
    """What the types alone cannot say."""
    history, settings = profile.history, profile.settings
    if profile.features != KEYS:
        raise ValueError("its features are not Byway's")
    numbers = list(range(1, len(profile.models_before) + 1))
    if [entry.number for entry in history] != numbers:
        raise ValueError("choices are missing from its history, or out of order")
    sources = [entry.decision.source for entry in history if entry.decision.source is not None]
    if len(set(sources)) < len(sources):
        raise ValueError("a drive is counted twice")
    models = [profile.model, *profile.models_before]
    for tuning in {model.tuning for model in models}:
        check(tuning)
    if not all(any(e.weights) for m in models for e in (m.general, *m.contexts.values()) if e):
        raise ValueError("some of its weights are all zero")
    checked_name(profile.driver, "driver")
    for name in settings.places:
        checked_name(name, "saved place")
    visited = (place for entry in history for place in entry.decision.places)
    for place in (*settings.places.values(), *(a.place for a in settings.avoids), *visited):
        if not (abs(place.lat) <= 90 and abs(place.lon) <= 180):
            raise ValueError(f"{place.label!r} is nowhere on Earth")

import json
import os
import re

import pytest

from maps.download.catalogue import Catalogue, catalogue
from maps.errors import Ambiguous, NetworkError, NotFound
from maps.library import checked_name
from maps.locations import downloads_folder
from tests.services import INDEX

# Id, name and parent, shaped as the real index has them.
ENTRIES = [
    ("europe", "Europe", None),
    ("north-america", "North America", None),
    ("malta", "Malta", "europe"),
    ("mali", "Mali", None),
    ("georgia", "Georgia", "europe"),
    ("us", "United States of America", "north-america"),
    ("us/georgia", "Georgia", "north-america"),
    ("us/new-mexico", "us/new-mexico", "north-america"),
    ("us/california", "us/california", "north-america"),
    ("socal", "Southern California", "us/california"),
    ("mexico", "Mexico", "north-america"),
    ("thueringen", "Thüringen", "europe"),
    ("slaskie", "Województwo śląskie<br />(Silesian Voivodeship)", "europe"),
    ("ukraine", "Ukraine (with Crimea)", "europe"),
    ("ireland-and-northern-ireland", "Ireland and Northern Ireland", "europe"),
    ("../../up", "../\x1b[2JUp", "../../up"),
]
CODES = {"malta": {"iso3166-1:alpha2": ["MT"]}, "us/california": {"iso3166-2": ["US-CA"]}}
FEATURES = [
    {"properties": {"id": id, "name": name, "parent": up, "urls": {"pbf": id}, **CODES.get(id, {})}}
    for id, name, up in ENTRIES
]
REGIONS = Catalogue(json.dumps({"features": FEATURES}).encode())


@pytest.mark.parametrize(
    ("typed", "region_id"),
    [
        ("Malta", "malta"),
        (" MLATA ", "malta"),
        ("mali", "mali"),
        ("mt", "malta"),
        ("US-CA", "us/california"),
        ("california", "us/california"),
        ("Kalifornia", "us/california"),
        ("us/georgia", "us/georgia"),
        ("Georgia, USA", "us/georgia"),
        ("georgia europe", "georgia"),
        ("Mexico", "mexico"),
        ("Thuringen", "thueringen"),
        ("thueringen", "thueringen"),
        ("Silesian", "slaskie"),
        ("ukraine", "ukraine"),
        ("Ireland", "ireland-and-northern-ireland"),
    ],
)
def test_a_region_is_found_by_what_people_call_it(typed, region_id):
    assert REGIONS.resolve(typed).id == region_id


def test_namesakes_are_both_offered_and_become_different_maps():
    with pytest.raises(Ambiguous) as raised:
        REGIONS.resolve("georgia")
    country, state = raised.value.details["candidates"]
    assert (country.label, state.label) == ("Georgia, Europe", "Georgia, United States of America")
    assert country.map_name != state.map_name


@pytest.mark.parametrize("region_id", [entry[0] for entry in ENTRIES])
def test_a_label_can_be_typed_back_and_no_id_becomes_a_path(region_id):
    region = REGIONS.with_id(region_id)
    assert REGIONS.resolve(region.label) == region
    assert region.label.isprintable()
    assert re.fullmatch("[a-z0-9-]+", checked_name(region.map_name))


def test_a_poor_likeness_is_suggested_but_not_taken():
    with pytest.raises(NotFound, match="California, United States"):
        REGIONS.resolve("calif")
    assert [region.id for region in REGIONS.search("calif", 2)] == ["us/california", "socal"]


def test_arguments_are_grouped_into_names():
    words = ["new", "mexico", "mexico", "georgia", "us", "malta"]
    assert REGIONS.names_in(words) == ["new mexico", "mexico", "georgia us", "malta"]


def test_the_index_is_kept_for_a_week(services):
    catalogue(), catalogue()
    assert len(services.requests) == 1
    (copy,) = downloads_folder().glob("index-*")
    os.utime(copy, (0, copy.stat().st_mtime - 8 * 24 * 3600))
    catalogue()
    assert len(services.requests) == 2


@pytest.mark.parametrize("answer", [b"<html>Log in to the Wi-Fi", b'{"features": [1]}', 500, 429])
def test_a_bad_index_is_named_and_not_kept(services, answer):
    services.files[INDEX] = answer
    with pytest.raises(NetworkError):
        catalogue()
    assert (len(services.requests), list(downloads_folder().glob("*"))) == (1, [])

"""Bad input, odd maps, the file itself, and the shipped samples."""

import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import maps
from maps.errors import Ambiguous, BadRequest, NotFound, OffMap, StorageError
from maps.geometry import Bounds
from maps.osm.reader import read_extract
from maps.places.build import build_places
from maps.places.index import PlaceIndex
from maps.text import printable
from tests.bench.places_accuracy import leads_back, mapped_addresses, typings
from tests.maps.places.sketch import Sketch, house, listing, town

FRAGMENTS = [
    *"\"'*%()&/,;#-.°^:+ \x00\x1b\ud800½ß连", "NEAR(", " AND ", " OR ", "geo:", "https://", "?q=",
    "Hofweg", "str", "Au", "1", "19b", "50.77", "N", "e", "apt", "de", " (guess)", " (1.0,2.0)",
]  # fmt: skip
TEXTS = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=12).map("".join)


@pytest.fixture(scope="module")
def small():
    return listing(["Hofweg"], [house("Hofweg", "1"), town("Au")])


@pytest.mark.parametrize("text", ["", " \n", "x" * 2001, "1" * 10_000, "1." + "0" * 3000 + ",2.0"])
def test_empty_or_overlong_text_is_a_bad_request(small, text):
    for method in (small.index.find, small.index.resolve):
        with pytest.raises(BadRequest):
            method(text)


@pytest.mark.parametrize(
    "text", ['"', "*", "%", "NEAR(", "'; drop table places; --", "§", "x" * 2000, "a " * 1000]
)
def test_query_syntax_is_only_text(small, text):
    assert small.lacks(text)


@settings(max_examples=200)
@given(TEXTS)
def test_any_text_gives_printable_places_or_a_clear_error(small, text):
    with suppress(BadRequest, OffMap):
        for place in small.index.find(text):
            assert place.label == printable(place.label)
            assert leads_back(small.index, place)
        with suppress(NotFound, Ambiguous):
            assert small.index.resolve(text) == small.index.find(text)[0]


@settings(max_examples=15)
@given(st.lists(TEXTS.filter(str.isprintable), min_size=6, max_size=6))
def test_any_tags_build_and_their_labels_lead_back(texts):
    street, number, city, postcode, name, ref = texts
    address = house(street, number, city=city, postcode=postcode)
    sketch = Sketch(
        "a-b-c 1 2",
        {"abc": {"name": street, "ref": ref, "addr:interpolation": name}},
        {"1": address, "2": {"name": name, **house(street, "2")}, "a": address},
    )
    for text in (*texts, f"{street} {number}", f"{street} 2"):
        with suppress(BadRequest, OffMap):
            assert all(leads_back(sketch.index, place) for place in sketch.index.find(text))


@pytest.mark.parametrize("ways", ["", "ab"])
def test_a_map_without_names_has_only_points(ways):
    sketch = Sketch("a-b", ways)
    assert sketch.lacks("Hofweg 1")
    assert sketch.index.examples() == []
    assert sketch.index.describe(51.0, 10.0).label == "51.0,10.0"


def test_a_way_is_placed_by_the_nodes_that_the_file_has():
    assert Sketch("a-b-c", {"XabcY": {"name": "Hofweg"}, "YZ": {"name": "Weg"}}).at("Hofweg") == "b"


def test_an_open_index_outlives_its_file_and_serves_threads():
    sketch = listing(["Hofweg"])
    sketch.file.unlink()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(sketch.label, ["Hofwge"] * 20)) == {"Hofweg (guess)"}


def test_a_missing_damaged_or_newer_file_is_a_storage_error(small, tmp_path):
    file = tmp_path / "odd ?#% name"
    with pytest.raises(StorageError):
        PlaceIndex(file, small.bounds)
    file.write_bytes(b"not an index" * 100)
    with pytest.raises(StorageError):
        PlaceIndex(file, small.bounds)
    file.write_bytes(small.file.read_bytes())
    assert PlaceIndex(file, small.bounds).find("Hofweg")
    with closing(sqlite3.connect(file)) as db:
        db.execute("pragma user_version = 99")
    with pytest.raises(StorageError, match="newer release"):
        PlaceIndex(file, small.bounds)


def test_importing_the_index_loads_no_heavy_library():
    code = "import sys, maps.places.index; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "maps.places.index" in loaded.split()
    assert not {"scipy", "rapidfuzz", "numba", "osmium"} & set(loaded.split())


@pytest.mark.parametrize("sample", ["neubrandenburg", "monaco"])
def test_the_samples_addresses_are_found_as_typed(sample, tmp_path):
    extract = read_extract([Path(maps.__file__).parent / "samples" / f"{sample}.osm.pbf"])
    build_places(extract, tmp_path / "places")
    corners = (*extract.node_points.min(axis=0), *extract.node_points.max(axis=0))
    index = PlaceIndex(tmp_path / "places", Bounds(*corners))
    rng = random.Random(1)
    _, towns = mapped_addresses(extract)
    for street, number in rng.sample(sorted(towns), 10):
        for text in typings(street, number, towns[street, number], rng).values():
            place = index.find(text)[0]
            assert place.kind == "address", text
            assert number.casefold() in place.label.casefold(), text
            assert leads_back(index, place), text
    assert len(index.examples()) == 6
    assert all(index.resolve(place.label) == place for place in index.examples())

"""Files as people bring them, and the map store."""

import bz2
import gzip
import json
import re

import numpy as np
import osmium
import pytest

from maps import library, locations
from maps.errors import BadFile, BadRequest, NotFound, StorageError
from maps.geometry import Bounds
from maps.importer import import_map
from maps.manifest import MANIFEST
from tests.drawn import Drawn, in_osm, osm_elements, osm_xml, restriction

TOWN = (
    "....n...x\n\nw...c...e\n\n....s....",
    {"wc": {"name": "West, 100% = Ö"}, "ce": {}, "nc": {}, "cs": {}, "nxe": {"oneway": "-1"}},
    {"x": {"highway": "traffic_signals"}},
    [restriction("no_left_turn", "wc", "c", "nc")],
)
NODES, WAYS, RELATIONS = osm_elements(*TOWN)
CLEAN = in_osm(NODES, WAYS, RELATIONS)


@pytest.fixture
def load(tmp_path):
    def load(content, file="town.osm", **options):
        path = tmp_path / file
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return import_map([path], **{"name": "town"} | options)

    return load


def shape(name="town"):
    """What a map is like, whatever its ids and their order."""
    road_map = library.open_map(name)
    network = road_map.graph.network
    names = {road_map.signs[sign].name for sign in road_map.graph.roads.side_sign}
    return np.sort(network.edge_min).tolist(), np.sort(network.turn_kind).tolist(), names


def with_ids(change):
    return re.sub(r' (id|ref)="(\d+)"', lambda m: f' {m[1]}="{change(int(m[2]))}"', CLEAN)


def with_geometry_on_ways():
    places = dict(re.findall(r'<node id="(\d+)" ([^>]*)>', NODES))
    ways = re.sub(r'<nd ref="(\d+)"', lambda m: f"{m[0]} {places[m[1]]}", WAYS)
    signal = next(line for line in NODES.splitlines() if "signals" in line)
    return in_osm(signal, ways, RELATIONS)


DELETED = """
    <way id="77" action="delete"><nd ref="119"/><nd ref="115"/><tag k="highway" v="road"/></way>
    <way action='delete' id='78'><nd ref='115'/><nd ref='101'/><tag k='highway' v='road'/></way>
"""
FORMS = {
    "town.xml": CLEAN,
    "town.osm.gz": gzip.compress(CLEAN.encode()),
    "town.osm.bz2": bz2.compress(CLEAN.encode()),
    "map": CLEAN,
    "misnamed.osm.pbf": gzip.compress(CLEAN.encode()),
    "notepad.osm": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "backwards.osm": in_osm(RELATIONS, WAYS, NODES),
    "unsorted.osm": with_ids(lambda number: 1000 - number),
    "large-ids.osm": with_ids(lambda number: number + 2**40),
    "editor.osm": with_ids(lambda number: -number),
    "overpass.osm": with_geometry_on_ways(),
    "deleted.osm": in_osm(NODES, WAYS, DELETED, RELATIONS),
    "repeated-nodes.osm": CLEAN.replace('<nd ref="99"/>', '<nd ref="99"/>' * 2),
}


@pytest.mark.parametrize("file", FORMS)
def test_every_form_gives_the_same_map(load, file):
    load(CLEAN, name="clean")
    info = load(FORMS[file], file)
    assert shape() == shape("clean")
    assert info.report.kept["turn restrictions"] == 1
    assert "West, 100% = Ö" in shape()[2]


def test_pbf_gives_the_same_map(load, tmp_path):
    load(CLEAN, name="clean")
    with osmium.SimpleWriter(tmp_path / "copy.osm.pbf") as writer:
        osmium.apply(tmp_path / "town.osm", writer)
    load((tmp_path / "copy.osm.pbf").read_bytes(), "download")
    assert shape() == shape("clean")


def test_overlapping_files_make_one_map(load, tmp_path):
    load(CLEAN, name="clean")
    lines = WAYS.splitlines()
    (tmp_path / "a.osm").write_text(in_osm(NODES, *lines[:3], RELATIONS), "utf-8")
    (tmp_path / "b.osm").write_text(in_osm(NODES, *lines[2:], RELATIONS), "utf-8")
    import_map([tmp_path / "a.osm", tmp_path / "b.osm"], "town")
    assert shape() == shape("clean")


def test_a_clipped_way_is_split_at_the_gap(load):
    info = load(osm_xml("a.b.....c.d", "abzcd"))
    assert info.report.skipped == {"parts of roads: nodes missing from the file": 1}
    assert library.open_map("town").graph.network.edge_km == pytest.approx([0.1] * 4, rel=1e-3)


def test_a_box_cuts_the_map_down(load):
    info = load(CLEAN, box=Bounds(9.99, 50.99, 10.004, 51.01))
    assert info.bounds.east < 10.004
    assert len(library.open_map("town").graph.network.edge_km) == 6
    with pytest.raises(BadFile, match="no roads"):
        load(CLEAN, box=Bounds(0, 0, 1, 1))
    with pytest.raises(BadRequest, match="west,south,east,north"):
        load(CLEAN, box=Bounds(10, 52, 11, 50))


BAD = {
    "is empty": "",
    "cut short": CLEAN[:-200],
    "cut short, damaged": gzip.compress(CLEAN.encode())[:-30],
    "not OpenStreetMap": b"\x89PNG\r\n\x1a\n" + bytes(100),
    "not OpenStreetMap data": '<?xml version="1.0"?><gpx version="1.1"></gpx>',
    "web page": "<!DOCTYPE html><html><body>404</body></html>",
    "zip archive": b"PK\x03\x04",
    "no roads for cars": osm_xml("a..b", {"ab": {"highway": "footway"}}),
    "no roads": in_osm(),
    "There are no roads": in_osm(WAYS),
    "Query timed out": in_osm(NODES, WAYS, "<remark> runtime error: Query timed out </remark>"),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_named_and_the_old_map_survives(load, cause):
    load(CLEAN)
    before = shape()
    with pytest.raises(BadFile, match=cause):
        load(BAD[cause])
    assert shape() == before
    assert len(list((locations.maps_folder() / "town").iterdir())) == 2


def test_a_failed_first_import_leaves_no_map(load, tmp_path):
    with pytest.raises(BadFile, match="Cannot read"):
        import_map([tmp_path / "absent.osm"])
    assert library.map_names() == sorted(library.SAMPLES)


def test_a_map_across_180_degrees():
    drawn = Drawn("a....b....c", "abc", metres=100, origin=(179.996, -16.8))
    assert drawn.features("ac")["distance_km"] == pytest.approx(1, rel=1e-3)
    assert drawn.path("ca") == "cba"
    assert drawn.info.bounds.east - drawn.info.bounds.west < 0.01
    assert drawn.info.drives_on_left


def test_a_closed_loop_is_drivable():
    drawn = Drawn("s..a.p.b\n\n...d.q.c", {"sa": {}, "abcda": {"oneway": "yes"}})
    assert drawn.path("qp") == "qdap"
    assert Drawn("a.p.b\n\nd.q.c", {"abcda": {"oneway": "yes"}}).path("pq") == "pbcq"


@pytest.mark.parametrize(
    ("origin", "on_left"),
    [
        ((14.51, 35.90), True), ((114.17, 22.32), True), ((103.85, 1.30), True),
        ((72.88, 19.08), True), ((100.50, 13.75), True), ((-5.35, 36.14), False),
        ((114.06, 22.55), False), ((105.85, 21.03), False), ((106.68, 20.86), False),
    ],
    ids=["Valletta", "Kowloon", "Singapore", "Mumbai",
         "Bangkok", "Gibraltar", "Shenzhen", "Hanoi", "Haiphong"],
)  # fmt: skip
def test_driving_side_by_coordinates(load, origin, on_left):
    assert load(osm_xml("a.b", "ab", origin=origin)).drives_on_left is on_left


def test_driving_side_by_flag_then_by_tag_and_at_sea_by_roundabouts(load):
    def country(code, side):
        return {"type": "boundary", "admin_level": "2", "ISO3166-1": code, "driving_side": side}, []

    tagged = osm_xml("a.b", "ab", relations=[country("GB", "left")])
    assert load(tagged).drives_on_left
    assert not load(tagged, driving_side="right").drives_on_left
    border = osm_xml("a.b", "ab", relations=[country("GB", "left"), country("DE", "right")])
    assert not load(border).drives_on_left
    for ring, on_left in (("abcda", True), ("adcba", False)):
        at_sea = osm_xml("a.b\n\nd.c", {ring: {"junction": "roundabout"}}, origin=(-30, 30))
        assert load(at_sea).drives_on_left is on_left


def test_names(load):
    assert load(CLEAN, "São Tomé (1)-latest.osm.pbf", name=None).name == "São-Tomé-1"
    for name in ("../up", "", ".hidden", "a/b", "x" * 61, "new\nline"):
        with pytest.raises(BadRequest):
            load(CLEAN, name=name)
        with pytest.raises(NotFound):
            library.remove_map(name)


def test_an_open_map_outlives_its_replacement_and_removal():
    drawn = Drawn(*TOWN)
    Drawn("a.b", "ab")
    library.remove_map("drawn")
    assert drawn.path("wn") == "wcscn"
    assert "drawn" not in library.map_names()
    with pytest.raises(BadRequest, match="sample"):
        library.remove_map("monaco")


def rewrite_manifest(**fields):
    path = locations.maps_folder() / "town" / MANIFEST
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields), "utf-8")
    return path


def test_an_older_format_is_rebuilt_from_the_source_kept_with_it(load):
    old = load(with_geometry_on_ways(), driving_side="left")
    before = shape()
    rewrite_manifest(format=0)
    assert shape() == before
    new = library.map_info("town")
    assert new.build != old.build
    assert (new.sources, new.imported, new.drives_on_left) == (old.sources, old.imported, True)


def test_a_newer_format_is_refused_untouched(load):
    load(CLEAN)
    manifest = rewrite_manifest(format=99)
    before = manifest.read_bytes()
    for action in (lambda: library.open_map("town"), lambda: load(CLEAN)):
        with pytest.raises(StorageError, match="newer Byway"):
            action()
    assert manifest.read_bytes() == before


def test_a_damaged_map_is_named(load):
    info = load(CLEAN)
    (locations.maps_folder() / "town" / info.build / "graph" / "turn_to.npy").write_bytes(b"")
    with pytest.raises(StorageError, match=r"'town' .* is damaged"):
        library.open_map("town")

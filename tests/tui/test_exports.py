import json
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest

from engine.features import vector
from engine.itinerary import Itinerary
from maps.geometry import METRES_PER_DEGREE
from maps.place import Place
from tests.tui.scripting import END, START, STOP, byway
from tui.exports.files import FORMATS, export
from tui.exports.listing import Listed
from tui.wording.units import Units

GPX = "{http://www.topografix.com/GPX/1/1}"


def points(root, tag):
    return [[float(point.get("lon")), float(point.get("lat"))] for point in root.iter(GPX + tag)]


def exported(kind, line, steps=(), label="Start"):
    """A made-up route along the line, with steps given as (kind, metres driven after it)."""
    route = SimpleNamespace(
        geometry=np.array(line, dtype=float),
        features=vector(time_min=1),
        steps=[SimpleNamespace(kind=kind, text=kind, distance_m=metres) for kind, metres in steps],
    )
    itinerary = Itinerary(Place(label, 0, 0), Place("End", 0, 1))
    return export(kind, itinerary, [Listed("A", route, 1.0, "fastest")], Units.METRIC)


@pytest.fixture
def saved(tmp_path):
    """The plan, and the content of each kind of file saved with it."""
    options = [f"--{kind}={tmp_path / kind}" for kind in FORMATS]
    plan = byway("route", START, END, "--via", STOP, "--json", *options).json
    return plan, {kind: (tmp_path / kind).read_bytes() for kind in FORMATS}


def test_a_track_holds_every_shape_point_of_the_first_route(saved):
    plan, files = saved
    root = ElementTree.fromstring(files["gpx"])
    assert (root.get("version"), root.get("creator")) == ("1.1", "Byway")
    assert [child.tag.removeprefix(GPX) for child in root] == ["metadata", *["wpt"] * 3, "trk"]
    assert np.allclose(points(root, "trkpt"), plan["routes"][0]["geometry"], rtol=0, atol=1e-7)
    assert root.find(f".//{GPX}time") is None


def test_geojson_holds_every_route_and_then_the_places(saved):
    plan, files = saved
    *lines, start, via, end = json.loads(files["geojson"])["features"]
    assert [line["geometry"]["coordinates"] for line in lines] == [
        r["geometry"] for r in plan["routes"]
    ]
    assert [place["properties"]["role"] for place in (start, via, end)] == ["from", "via", "to"]


def test_text_holds_every_step_and_all_files_give_credit(saved):
    plan, files = saved
    assert all(step["text"] in files["text"].decode() for step in plan["routes"][0]["steps"])
    assert all("© OpenStreetMap contributors" in content.decode() for content in files.values())


def test_a_gpx_route_has_its_points_just_after_the_turns():
    steps = [("depart", 500), ("turn", 20), ("turn", 480), ("arrive", 0)]
    root = ElementTree.fromstring(
        exported("gpx-route", [[0, 0], [0, 1000 / METRES_PER_DEGREE]], steps)
    )
    along_m = [lat * METRES_PER_DEGREE for _, lat in points(root, "rtept")]
    assert along_m == pytest.approx([0, 510, 550, 1000], abs=0.1)
    assert root.find(GPX + "trk") is None


def test_a_long_gpx_route_keeps_fifty_points_with_the_stops_among_them():
    turns = [("turn", 100)] * 60
    steps = [("depart", 1), *turns, ("stop", 1), *turns, ("arrive", 0)]
    root = ElementTree.fromstring(exported("gpx-route", [[0, 0], [0, 0.1]], steps))
    names = [point.findtext(GPX + "name") for point in root.iter(GPX + "rtept")]
    assert len(names) == 50
    assert [name for name in names if name != "turn"] == ["depart", "stop", "arrive"]


def test_gpx_keeps_names_as_text_and_numbers_without_exponents():
    content = exported("gpx", [[1e-7, -2e-6], [0, 1]], label='<b>&"東京\x1b')
    assert ElementTree.fromstring(content).findtext(f"{GPX}wpt/{GPX}name") == '<b>&"東京'
    assert b'lat="-0.0000020" lon="0.0000001"' in content


def test_a_route_across_180_degrees_stays_in_range():
    line = [[179.5, 10], [180.5, 12]]
    assert points(ElementTree.fromstring(exported("gpx", line)), "trkpt") == [
        [179.5, 10],
        [-179.5, 12],
    ]
    assert json.loads(exported("geojson", line))["features"][0]["geometry"] == {
        "type": "MultiLineString",
        "coordinates": [[[179.5, 10], [180, 11]], [[-180, 11], [-179.5, 12]]],
    }

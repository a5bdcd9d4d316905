"""GraphML in and out, on synthetic maps."""

import gzip

import networkx as nx
import pytest

from engine.router import Router
from maps.errors import BadFile
from maps.graphml import parsing
from maps.graphml.export import export_graphml
from maps.importer import import_map
from maps.library import open_map
from maps.progress import silently
from tests.drawn import Drawn, osm_xml, positions
from tests.tui.scripting import byway

DRAWING = """
a---b---c---d
    |   |
    e---f
    |
    g-h-i
"""
WAYS = {
    "ab": {"name": "<High> & 'Low' Street", "maxspeed:forward": "20", "toll:backward": "yes"},
    "cb": {"oneway": "-1", "highway": "primary"},
    "be": {},
    "efc": {"name": "Loop Lane", "surface": "gravel"},
    "cd": {"access": "private"},
    "eghi": {},
}
NODES = {"h": {"barrier": "bollard"}, "b": {"highway": "traffic_signals"}}
AT = positions(DRAWING)


def as_osmnx_saves(edges, kind=nx.MultiDiGraph, **about):
    graph = kind(**{"crs": "epsg:4326"} | about)
    for letters, data in edges.items():
        for letter in (letters[0], letters[-1]):
            graph.add_node(ord(letter), x=str(AT[letter][0]), y=str(AT[letter][1]))
        line = ", ".join("{} {}".format(*AT[letter]) for letter in letters)
        data = {"highway": "residential", "geometry": f"LINESTRING ({line})"} | data
        graph.add_edge(ord(letters[0]), ord(letters[-1]), **{k: str(v) for k, v in data.items()})
    return "\n".join(nx.generate_graphml(graph)).encode()


def both_ways(letters, **data):
    return {letters: data, letters[::-1]: data}


@pytest.fixture
def load(tmp_path):
    def load(*contents):
        files = [tmp_path / f"{number}.graphml" for number in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content)
        drawn = object.__new__(Drawn)
        drawn.positions, drawn.info = AT, import_map(files, "graph")
        drawn.router = Router(open_map("graph"))
        return drawn

    return load


@pytest.fixture
def exported(tmp_path):
    drawn = Drawn(DRAWING, WAYS, NODES)
    export_graphml(drawn.router.road_map, tmp_path / "out.graphml", silently)
    return drawn, tmp_path / "out.graphml"


TOWN = both_ways("ab") | both_ways("cd") | {"bc": {"oneway": True}, "cfeb": {"oneway": True}}


@pytest.mark.parametrize(
    "saved", [bytes, gzip.compress, lambda text: text.decode().encode("utf-16")]
)
def test_directions_and_shapes_carry_over(load, saved):
    town = load(saved(as_osmnx_saves(TOWN)))
    assert (town.path("ad"), town.path("da")) == ("abcd", "dcfeba")
    assert town.info.report.kept["intersections"] == 2


def test_an_undirected_graph_keeps_its_one_way_streets(load):
    one_way = {"oneway": True, "from": ord("c"), "to": ord("b")}
    town = load(as_osmnx_saves({"ab": {}, "bc": one_way, "befc": {}, "cd": {}}, nx.MultiGraph))
    assert (town.path("ad"), town.path("da")) == ("abefcd", "dcba")


@pytest.mark.parametrize(
    ("merged", "path"),
    [
        (
            {"highway": ["primary", "tertiary"], "name": ["A", float("nan")], "osmid": [1, 2]},
            "abcd",
        ),
        ({"highway": ["residential", "steps"]}, "abefcd"),
        ({"access": ["yes", "no"]}, "abefcd"),
        ({"maxspeed": ["50", "5"]}, "abefcd"),
        ({"name": "['unclosed", "ref": "[__import__('os')]"}, "abcd"),
    ],
)
def test_the_worst_part_of_a_merged_edge_decides(load, merged, path):
    edges = both_ways("ab") | both_ways("bc", **merged) | both_ways("befc") | both_ways("cd")
    assert load(as_osmnx_saves(edges)).path("ad") == path


def test_overlapping_files_join(load):
    west, east = both_ways("ab") | both_ways("bc"), both_ways("bc") | both_ways("cd")
    town = load(as_osmnx_saves(west), as_osmnx_saves(east))
    assert (town.path("ad"), town.info.report.kept["intersections"]) == ("abcd", 0)


@pytest.mark.parametrize(
    ("contents", "reason"),
    [
        ([as_osmnx_saves(TOWN, crs="EPSG:32632")], "to_latlong"),
        ([as_osmnx_saves(TOWN).replace(b">10.0<", b">570000<")], "to_latlong"),
        ([as_osmnx_saves(TOWN).replace(b'attr.name="x"', b"")], "no x and y"),
        ([as_osmnx_saves(TOWN).replace(b'target="100"', b'target="7"')], "node '7'"),
        ([as_osmnx_saves(TOWN).replace(b"LINESTRING", b"POLYGON")], "not a LINESTRING"),
        ([as_osmnx_saves(TOWN)[:-30]], "line"),
        ([b'<!DOCTYPE a [<!ENTITY b "c">]><graphml></graphml>'], "DOCTYPE"),
        ([b"<graphml>" + b"<a>" * 100], "nested"),
        ([b"<graphml><graph/></graphml>"], "no roads"),
        ([as_osmnx_saves(TOWN), osm_xml(DRAWING, WAYS).encode()], "only with other GraphML"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_used_is_told_why(load, contents, reason):
    with pytest.raises(BadFile, match=reason):
        load(*contents)


def test_a_file_past_the_limit_is_refused(load, monkeypatch):
    monkeypatch.setattr(parsing, "MAX_BYTES", 1000)
    with pytest.raises(BadFile, match="too large"):
        load(gzip.compress(as_osmnx_saves(TOWN)))


def test_the_commands_export_and_warn_on_import(exported, tmp_path):
    file = tmp_path / "drawn.graphml.gz"
    counts = byway("map", "export", file, "--map", "drawn", "--json").json
    graph = nx.read_graphml(file)
    assert (counts["nodes"], counts["edges"]) == (len(graph), len(graph.edges)) == (8, 13)
    assert "no turn restrictions" in byway("map", "import", file).err
    assert "no turn restrictions" in byway("map", "info", "drawn").out


def test_networkx_finds_only_the_roads_that_a_car_may_take(exported):
    graph = nx.read_graphml(exported[1], node_type=int)
    a, b, c, d, i = map(ord, "abcdi")
    metres = nx.shortest_path_length(graph, d, a, lambda _u, _v, data: float(data["length"]))
    assert metres == pytest.approx(800, abs=1)
    assert (graph.has_edge(b, c), graph.has_edge(c, b)) == (True, False)
    assert not nx.has_path(graph, a, i)
    assert graph.edges[a, b]["name"] == WAYS["ab"]["name"]
    assert graph.graph["attribution"] == "© OpenStreetMap contributors"


@pytest.mark.parametrize("trip", ["ad", "da", "ag"])
def test_a_round_trip_keeps_the_routes(exported, load, trip):
    before, file = exported
    assert load(file.read_bytes()).features(trip) == pytest.approx(before.features(trip), abs=1e-3)


def test_osmnx_loads_an_export_and_byway_loads_what_it_saves(exported, load):
    osmnx = pytest.importorskip("osmnx")
    before, file = exported
    graph = osmnx.load_graphml(file)
    assert osmnx.shortest_path(graph, ord("d"), ord("a"), weight="travel_time") == list(
        map(ord, "dceba")
    )
    there_and_back = osmnx.project_graph(osmnx.project_graph(graph), to_latlong=True)
    for each in (graph, osmnx.convert.to_undirected(graph), there_and_back):
        osmnx.save_graphml(each, file)
        town = load(file.read_bytes())
        assert (town.path("ad"), town.path("da")) == (before.path("ad"), before.path("da"))
    osmnx.save_graphml(osmnx.project_graph(graph), file)
    with pytest.raises(BadFile, match="to_latlong"):
        load(file.read_bytes())

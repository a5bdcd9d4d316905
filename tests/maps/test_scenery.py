import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maps.scenery import plane
from maps.scenery.detail import line_reaches
from maps.scenery.lines import Lines
from maps.scenery.store import GRIDS, Kind, Name
from tests.scenic import Scene

LAKE = {"natural": "water"}
COAST = {"natural": "coastline"}
MULTIPOLYGON = {"type": "multipolygon", **LAKE}


def everything(scenery, dot=1):
    return scenery.segments(scenery.extent + np.array([[-1e4], [1e4]]), dot, dot)


def names_at(scenery, dot):
    numbers = scenery.names[everything(scenery, dot).features]
    return {scenery.name(number).local for number in numbers} - {""}


@given(st.floats(-359, 359), st.floats(-84, 84))
def test_the_plane_gives_points_back(lon, lat):
    assert plane.lon_lat(*plane.project(np.array([lon, lat]))) == pytest.approx(
        (lon, lat), abs=1e-7
    )


def test_roads_have_their_kind_and_paths_are_left_out(tmp_path):
    ways = {
        "ab": {"highway": "motorway"},
        "cd": {"highway": "secondary"},
        "ef": {},
        "gh": {"route": "ferry", "motorcar": "yes"},
        "ah": {"highway": "footway", "name": "Path"},
        "bg": {"waterway": "river"},
    }
    scenery = Scene(tmp_path, "a---b\nc---d\ne---f\ng---h", ways).scenery
    kinds = {Kind.HIGHWAY, Kind.MAIN_ROAD, Kind.STREET, Kind.FERRY, Kind.RIVER}
    assert set(scenery.kinds[everything(scenery).features]) == kinds
    assert names_at(scenery, 1) == set()


def test_a_long_road_is_found_in_a_window_that_holds_none_of_its_nodes(tmp_path):
    scene = Scene(tmp_path, "a\n m\n  b", "ab", metres=20_000)
    middle = plane.project(scene.line("ab")).mean(axis=0)
    starts, ends, _ = scene.scenery.segments(np.array([middle - 20, middle + 20]), 1, 1)
    assert 1 <= len(starts) <= 6
    assert ((starts <= middle + 1) & (middle - 1 <= ends)).all(axis=1).any()


def test_a_clipped_way_is_not_joined_across_its_gap(tmp_path):
    scene = Scene(tmp_path, "ab      cd", "abXcd")
    starts, ends, _ = everything(scene.scenery)
    metres = np.abs(ends - starts)[:, 0].sum() * plane.metres_per_unit(starts[0, 1])
    assert metres == pytest.approx(100, abs=5)


def test_far_out_a_road_of_many_short_ways_stays_whole_and_side_streets_go(tmp_path):
    main = {a + b: {"highway": "primary", "name": a + b} for a, b in ["ab", "cb", "cd", "ed"]}
    scene = Scene(tmp_path, "a---b---c---d---e\n        s", {**main, "cs": {"name": "Side"}})
    assert names_at(scene.scenery, 1) == {*main, "Side"}
    assert names_at(scene.scenery, 32) == set(main)


def test_a_lane_on_its_own_outlasts_the_same_lane_in_a_crowd():
    rows = [*range(0, 2000, 40), 100_000]
    lines = Lines.of([np.array([[0.0, row], [2000, row]]) for row in rows])
    alike = np.ones(len(rows))
    reaches, _ = line_reaches(lines, np.arange(len(rows)), alike, alike, max_ink=0.2)
    assert reaches[-1] > 8 * np.median(reaches[:-1])
    assert reaches[:-1].max() == reaches[-1]  # the crowd keeps some of its lanes


@given(st.lists(st.lists(st.tuples(*[st.floats(0, 5)] * 2), min_size=1, max_size=9), max_size=4))
def test_straightening_keeps_every_line_and_its_ends(drawn):
    lines = Lines.of([np.array(line) for line in drawn]).straightened(grid=2).each()
    assert [(tuple(line[0]), tuple(line[-1])) for line in lines] == [(d[0], d[-1]) for d in drawn]


LAKE_WITH_ISLAND = """
    a-----------b  r
    | w         |
    |   e---f   |  l
    |   | i |   |
    |   h---g   |
    |         v |  s
    d-----------c
"""


@pytest.mark.parametrize("outer", ["abcda", "adcba", "abc cda", "abc adc", "cd ab cb ad"])
@pytest.mark.parametrize("inner", ["efghe", "ehg efg"])
def test_a_lake_is_filled_around_its_island_however_its_ways_run(tmp_path, outer, inner):
    members = [(way, "outer") for way in outer.split()] + [(way, "inner") for way in inner.split()]
    ways = {"rs": {}} | {way: {"highway": None} for way, _ in members}
    scene = Scene(tmp_path, LAKE_WITH_ISLAND, ways, relations=[(MULTIPOLYGON, members)])
    assert scene.wet("wvil") == scene.wet("wvil", dot=16) == "wv"


def test_a_lake_tagged_on_its_outer_way_too_keeps_its_island(tmp_path):
    ways = {"rs": {}, "abcda": LAKE, "efghe": {"highway": None}}
    relation = (MULTIPOLYGON, [("abcda", "outer"), ("efghe", "inner")])
    assert Scene(tmp_path, LAKE_WITH_ISLAND, ways, relations=[relation]).wet("wvil") == "wv"


def test_a_clipped_lake_is_closed_only_if_most_of_it_is_known(tmp_path):
    assert Scene(tmp_path, LAKE_WITH_ISLAND, {"rs": {}, "abcdXa": LAKE}).wet("wvl") == "wv"
    assert Scene(tmp_path, LAKE_WITH_ISLAND, {"rs": {}, "Xabc": LAKE}).wet("wvl") == ""


SHORE = """
          a      z
     p q  |  w
          b
      l   |   e--f
     r s  c   |i |
          |   h--g
     t u  | v
          d
"""
ROADS = {"pq": {}, "rs": {}, "tu": {}}


@pytest.mark.parametrize("coast", ["dcba", "ba dcb", "dc ba", "XdcbaY"])
def test_the_sea_lies_right_of_a_clipped_coast(tmp_path, coast):
    ways = ROADS | dict.fromkeys([*coast.split(), "ehgfe"], COAST)
    assert Scene(tmp_path, SHORE, ways).wet("wvil") == "wv"


def test_the_sea_surrounds_a_map_of_islands(tmp_path):
    scene = Scene(tmp_path, SHORE, {"ie": {}, "ehgfe": COAST}, metres=200)
    assert scene.wet("wvi") == "wv"


def test_a_coast_drawn_backwards_drowns_no_roads(tmp_path):
    assert Scene(tmp_path, SHORE, ROADS | {"abcd": COAST}).wet("lpqrstu") == ""


def test_far_out_the_greater_of_neighbouring_places_are_kept(tmp_path):
    places = {letter: {"place": "village", "name": letter} for letter in "abcde"}
    places["e"]["population"] = "1,200"
    places["d"]["place"] = "city"
    scenery = Scene(tmp_path, "abcde", "ae", places).scenery
    assert names_at(scenery, 1) == set("abcde")
    assert {"d", "e"} < names_at(scenery, GRIDS[-1]) < set("abcde")


def test_an_english_name_is_kept_only_beside_another_script(tmp_path):
    ways = {
        "ab": {"name": "长江路", "name:en": "Changjiang Road", "ref": "G3;G40"},
        "bc": {"name": "Große Straße", "name:en": "High Street"},
    }
    scenery = Scene(tmp_path, "a-b-c", ways).scenery
    assert {scenery.name(number) for number in scenery.names} == {
        Name("长江路", "Changjiang Road", "G3"),
        Name("Große Straße"),
    }


@pytest.mark.parametrize(
    "ways", [{}, {"aa": {}}, {"aX": {}}, {"aba": LAKE}, {"ab": COAST}, {"aa": COAST, "ab": {}}]
)
def test_degenerate_maps_have_no_water(tmp_path, ways):
    nodes = {"a": {"place": "town", "name": "Alone", "population": "many"}}
    scene = Scene(tmp_path, "a-b\n x", ways, nodes)
    assert scene.wet("x") == ""

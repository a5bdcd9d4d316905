import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.color import ColorSystem
from rich.style import Style

from maps.geometry import distances_m
from maps.library import SAMPLES, open_map
from tests.scenic import Scene, text_of
from tui.picture import raster
from tui.picture.canvas import Canvas
from tui.picture.legend import framed, scale_bar
from tui.picture.look import Look
from tui.picture.overlay import Overlay
from tui.picture.painter import Painter
from tui.picture.parting import parting
from tui.picture.pointing import meant
from tui.picture.shortening import shortened
from tui.picture.view import View

LOOKS = [Look(ascii_only, colours) for ascii_only in (False, True) for colours in (256, 16, 0)]
PLAIN = Look(ascii_only=True, colours=0)
TOWN = """
          c-----------d
          |     t     |
          |           |
    s-----a-----m-----b-----z
          |           |
      u   |     v     |   w
          e-----------f
"""
WAYS = {
    "samb": {"name": "Middle Road"},
    "bz": {},
    "acdb": {"name": "[b]Top[/]"},
    "aefb": {"name": "长江路", "name:en": "Long River Road"},
}
PLACES = {
    "t": {"place": "town", "name": "東京"},
    "u": {"place": "town", "name": "Cafe\u0301ville"},
    "w": {"place": "village", "name": "Esc\u202e\u0085ape"},
}


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return Scene(tmp_path_factory.mktemp("town"), TOWN, WAYS, PLACES)


@pytest.fixture(scope="module")
def trip(town):
    routes = {"A": town.line("sabz"), "B": town.line("sacdbz"), "C": town.line("saefbz")}
    return Overlay(routes, "A", town.at["s"], town.at["z"])


def fitted(scene, width=78, height=14):
    return View.fit(np.array(list(scene.at.values())), width, height)


def picture(scene, overlay, look=PLAIN):
    return text_of(Painter(scene.scenery).draw(fitted(scene), overlay, look))


def cell(scene, rows, letter):
    column, row = fitted(scene).cell_of(*scene.at[letter])
    return rows[row][column]


@pytest.mark.parametrize("latitude", [0, 51, -70])
def test_a_square_is_twice_as_many_columns_as_rows(tmp_path, latitude):
    scene = Scene(tmp_path, "ab\ndc", "abcda", metres=1000, origin=(10, latitude))
    view = fitted(scene, 100, 40)
    columns, rows = np.subtract(view.cell_of(*scene.at["c"]), view.cell_of(*scene.at["a"]))
    assert rows >= 38
    assert columns == pytest.approx(2 * rows, abs=2)


@given(st.integers(0, 77), st.integers(0, 13), st.integers(-6, 6))
def test_cells_and_points_agree_through_pan_and_zoom(town, column, row, steps):
    view = fitted(town).zoomed(steps)
    point = view.lon_lat(column, row)
    assert view.cell_of(*point) == (column, row)
    assert view.panned(5, -2).cell_of(*point) == (column - 5, row + 2)


def test_a_view_cannot_be_lost(town):
    view = fitted(town).zoomed(-99).panned(500, -500).kept_on(town.scenery)
    assert any(text_of(Painter(town.scenery).draw(view, Overlay(), Look()))[7].strip())


@pytest.mark.parametrize("origin", [(179.995, -16.8), (179.985, 65.0)])
def test_a_map_across_180_looks_like_any_other(tmp_path, origin):
    def drawn(origin):
        scene = Scene(tmp_path, TOWN, WAYS, origin=origin)
        rows = picture(scene, Overlay({"A": scene.line("sacdbz")}, "A", end=scene.at["z"]))
        assert "Middle Rd" in "".join(rows)
        assert fitted(scene).lon_lat(*fitted(scene).cell_of(*scene.at["z"])) == pytest.approx(
            scene.at["z"], abs=1e-3
        )
        return [row.count("#") for row in rows]

    assert drawn(origin) == pytest.approx(drawn((10, origin[1])), abs=1)


@pytest.mark.parametrize("imperial", [False, True])
@pytest.mark.parametrize("steps", range(-16, 6, 3))
def test_the_scale_bar_is_true_to_half_a_column(town, imperial, steps):
    view = fitted(town).zoomed(steps)
    bar, number, unit = scale_bar(view, Look(imperial=imperial)).split()
    metres = int(number) * {"m": 1, "km": 1000, "ft": 0.3048, "mi": 1609.344}[unit]
    column = distances_m(np.array(view.lon_lat(38, 7)), np.array(view.lon_lat(39, 7)))
    assert (unit in ("ft", "mi")) == imperial
    assert len(bar) - 1 == pytest.approx(metres / column, abs=0.55)


@settings(max_examples=150)
@given(
    st.sampled_from(LOOKS), st.integers(0, 90), st.integers(0, 24), st.integers(-30, 8),
    st.tuples(st.integers(-3, 90), st.integers(-3, 24)),
)  # fmt: skip
def test_every_frame_has_its_size_and_only_safe_text(town, trip, look, width, height, steps, at):
    view = fitted(town, width, height).zoomed(steps)
    overlay = replace(
        trip, vias=[town.at["m"]], avoided=[town.line("ef")], junction=town.at["t"], crosshair=at
    )
    rows = text_of(framed(Painter(town.scenery).draw(view, overlay, look), view, look))
    assert [cell_len(row) for row in rows] == [width + 2] * (height + 2)
    assert "".join(rows).isprintable()
    assert "".join(rows).isascii() or not look.ascii_only


def test_names_are_whole_and_transliterated_only_for_ascii(town):
    fine, plain = ("\n".join(picture(town, Overlay(), look)) for look in (Look(), PLAIN))
    for name in ("東京", "Cafe\u0301ville", "[b]Top[/]", "长江路", "Middle Rd"):
        assert fine.count(name) == 1
    for name in ("DongJing", "Cafeville", "Long River Rd"):
        assert plain.count(name) == 1


def test_crowded_names_give_way_to_the_greatest(tmp_path):
    places = {letter: {"place": "village", "name": f"<{letter * 9}>"} for letter in "abcdef"}
    places["e"]["place"] = "city"
    scene = Scene(tmp_path, "s\n\n\n\n  abc\n  def\n\n\n\n      z", "sz", places)
    text = "".join(picture(scene, Overlay()))
    whole = re.findall(r"<([a-f])\1{8}>", text)
    assert "e" in whole
    assert len(whole) == text.count("<") == text.count(">")


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("highlighted", "ABC")
def test_each_letter_is_on_the_stretch_that_only_its_route_takes(town, trip, look, highlighted):
    rows = picture(town, replace(trip, highlighted=highlighted), look)
    top, middle, bottom = (fitted(town).cell_of(*town.at[letter])[1] for letter in "cme")
    stretches = {"A": [middle], "B": range(top, middle - 2), "C": range(middle + 3, bottom + 1)}
    for letter, own_rows in stretches.items():
        badge = rf"\[{letter}\]" if letter == highlighted else rf"[ (]{letter}[ )]"
        assert len(re.findall(badge, "".join(rows[row] for row in own_rows))) == 1


def test_the_highlighted_route_is_on_top_and_differs_without_colour(town, trip):
    for highlighted, glyphs in (("A", "##b"), ("B", "#a#")):
        rows = picture(town, replace(trip, highlighted=highlighted))
        view = fitted(town)
        spots = [town.line(ends).mean(axis=0) for ends in ("sa", "aam", "ccd")]
        assert "".join(rows[r][c] for c, r in (view.cell_of(*at) for at in spots)) == glyphs


def test_marks_are_in_their_cells_and_none_is_a_letter(town, trip):
    overlay = replace(
        trip, vias=[town.at["c"], town.at["d"]], avoided=[town.line("uv")], junction=town.at["b"],
        crosshair=fitted(town).cell_of(*town.at["w"]),
    )  # fmt: skip
    rows = picture(town, overlay)
    assert "".join(cell(town, rows, letter) for letter in "scdzubw") == "@12$x*+"
    assert "Start" in "".join(rows)
    assert "End" in "".join(rows)


@pytest.mark.parametrize("look", LOOKS)
def test_a_trip_that_goes_nowhere_shows_its_start_and_letter(town, look):
    overlay = Overlay({"A": town.line("mm")}, "A", town.at["m"], town.at["m"])
    text = "".join(picture(town, overlay, look))
    assert all(mark in text for mark in ("Start", "End", "[A]"))


@pytest.mark.parametrize(("colours", "system"), [(256, "EIGHT_BIT"), (16, "STANDARD")])
def test_six_routes_have_six_colours(colours, system):
    styles = [Look(colours=colours).route_style(letter) for letter in "ABCDEF"]
    assert len({style.color.downgrade(ColorSystem[system]).number for style in styles}) == 6


def test_no_colour_means_none(town, trip):
    rows = Painter(town.scenery).draw(fitted(town), trip, Look(colours=0))
    assert not any(segment.style.color or segment.style.bgcolor for row in rows for segment in row)


def test_highlighting_reads_no_scenery_and_moves_no_names(town, trip, monkeypatch):
    painter, view = Painter(town.scenery), fitted(town)
    second = replace(trip, highlighted="B", crosshair=(3, 3))
    expected = Painter(town.scenery).draw(view, second, Look())
    painter.draw(view, trip, Look())
    for query in ("segments", "water", "name"):
        monkeypatch.setattr(town.scenery, query, None)
    assert painter.draw(view, second, Look()) == expected


def test_a_new_route_under_an_old_letter_is_drawn(town, trip):
    painter, view = Painter(town.scenery), fitted(town)
    painter.draw(view, trip, PLAIN)
    other = replace(trip, routes={**trip.routes, "A": town.line("suvz")})
    assert text_of(painter.draw(view, other, PLAIN)) == picture(town, other)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_are_neither_smeared_nor_empty_nor_heavy_at_any_zoom(name):
    road_map = open_map(name)
    centre = road_map.places.examples()[0]
    painter, view = Painter(road_map.scenery), View.of_map(road_map.scenery, 78, 22)
    for steps in range(0, 14, 2):
        rows = painter.draw(view.centred(centre.lon, centre.lat).zoomed(steps), Overlay(), Look())
        braille = re.findall("[\u2800-\u28ff]", "".join(text_of(rows)))
        assert 0.02 < sum((ord(glyph) & 255).bit_count() for glyph in braille) / (78 * 22 * 8) < 0.3
        sent = (segment.style.render(segment.text) for row in rows for segment in row)
        assert len("".join(sent).encode()) < 7000


def test_half_a_wide_character_is_never_left():
    canvas = Canvas(7, 1)
    canvas.write(0, 0, "東京都心", Style())
    canvas.write(1, 0, "ab", Style())
    assert text_of(canvas.rows()) == [" ab 都 "]


@given(*[st.tuples(st.integers(-40, 60), st.integers(-40, 60))] * 2)
def test_clipping_a_line_changes_none_of_its_dots(start, end):
    ends = np.array([[start], [end]], float)
    whole = raster.bitmap(*raster.trace(*(ends + 40), (101, 101))[:2], (101, 101))
    clipped = raster.bitmap(*raster.trace(*ends, (20, 12))[:2], (20, 12))
    assert whole.sum() == np.abs(ends[1] - ends[0]).max() + 1
    assert (clipped == whole[40:52, 40:60]).all()


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Northeast 45th Street", "NE 45th St"),
        ("North Street", "North St"),
        ("Woldegker Straße", "Woldegker Str."),
        ("Seestraße", "Seestr."),
        ("Streeter Way", "Streeter Way"),
    ],
)
def test_road_names_are_shortened(name, short):
    assert shortened(name) == short


def test_drawing_waits_for_no_heavy_library():
    code = "import sys, tui.picture.painter, tui.picture.legend; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"numba", "scipy", "textual"} & set(loaded.stdout.split())


def test_two_routes_differ_from_where_they_part_to_where_they_meet():
    straight = np.array([[x, 0.0] for x in range(7)])
    detour = np.array([[0, 0], [1, 0], [2, 0], [3, 1], [4, 0], [5, 0], [6, 0]], float)
    assert {*map(tuple, parting(straight, detour).tolist())} == {(2, 0), (3, 0), (3, 1), (4, 0)}
    assert not len(parting(straight, straight))


def test_pointing_at_a_cell_of_a_route_means_that_route():
    route = np.array([[10.0, 51.0], [10.1, 51.0]])
    view = View.fit(route, 78, 12)
    column, row = view.cell_of(10.05, 51.0)
    on, beside = view.lon_lat(column, row), view.lon_lat(column, row + 2)
    assert on[1] != 51.0
    assert meant(on, [route], view) == pytest.approx((on[0], 51.0))
    assert meant(beside, [route], view) == beside

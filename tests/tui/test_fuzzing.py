"""Seeded nonsense for Byway's own parsers. Each must give a result or an error that it foresaw."""

import json
import math
import re
from contextlib import suppress
from datetime import datetime
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from maps.errors import BadFile, BadRequest, BywayError
from maps.graphml.conversion import as_osm_files
from maps.progress import silently
from maps.rules.nodes import read_node
from maps.rules.restrictions import restrictions_for_cars
from maps.rules.ways import read_way
from maps.text import printable
from profiles.advisor import Advisor
from tests.maps.test_graphml import TOWN, as_osmnx_saves
from tests.tui.scripting import END, PLAN, START, byway, code, session
from tui.cli.session_requests import REQUESTS, read_request
from tui.play.script import read_script
from tui.wording.times import parse_departure

ANY_TEXT = st.text(st.characters(), max_size=4)
NUMBERS = ["0", "-1", "9" * 30, "9" * 5000, "1e999", "nan", "inf", "²", "٣", "1,5", ".", "1_0"]
FORESEEN = (None, "bad_request", "not_found", "ambiguous", "off_map", "no_route")


def made_of(pieces):
    """Text that is near enough to the real thing to get deep into a parser."""
    piece = st.sampled_from([*pieces.split("|"), *NUMBERS, " ", " "])
    return st.lists(st.one_of(piece, piece, piece, ANY_TEXT), max_size=9).map("".join)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=3),
    max_leaves=4,
)
PLACES = made_of(
    "Stargarder|Straße|str.|Klinikum|8|19b|20-24|&| at |/|,|;|53.55|13.26|N|E|°|'|\"|(|)|−|geo:|?q="
    "|https://|www.google.com/maps/|@|!3d|!4d|#map=17/|?mlat=|&mlon=|[|%|*|NEAR(|连霍|\x00"
)
TAG_VALUES = made_of(
    "yes|no|private|only_left_turn|no_u_turn| @ |(|)|;|Mo-Fr|07:00-09:00|24/7|Dec 32|winter|SH"
    "| AND |weight|>|<=|t|'|\"|mph|DE:zone|:|PT|H|forward"
)
TAG_KEYS = st.sampled_from(
    re.split(
        r"\s+",
        """access access:conditional motor_vehicle:conditional oneway oneway:conditional maxspeed
        maxheight maxweight duration surface barrier direction restriction restriction:conditional
        except hov:lanes""",
    )
)


@pytest.fixture(scope="module")
def advisor():
    return Advisor("neubrandenburg")


@given(PLACES)
def test_places(advisor, text):
    with suppress(BywayError):
        for place in advisor.find(text):
            assert abs(place.lat) <= 90 and abs(place.lon) <= 180
            assert place.label.encode().decode() == place.label


@given(made_of("tomorrow|today|sat|8|:|00|24|61|am|pm|2027-01-04|0001-01-01|9999-12-31|T|Z|+|-"))
def test_times(text):
    with suppress(BadRequest):
        assert parse_departure(text, datetime(2027, 1, 4)).tzinfo is None


NEARLY_JSON = made_of('{|}|[|]|"|:|,|"do"|"plan"|\\u|d800|null')
OBJECTS = st.dictionaries(
    st.sampled_from(["do", "from", "to", "via", "route"]), st.sampled_from(list(REQUESTS)) | JSON
)


@given(NEARLY_JSON | OBJECTS.map(json.dumps))
def test_request_lines(line):
    with suppress(BadRequest):
        action, fields = read_request(line.encode(errors="surrogatepass"))
        required, optional = REQUESTS[action]
        assert set(required) <= set(fields) <= set(required | optional)


INSIDE_A_PLAN = st.fixed_dictionaries(
    {},
    optional={
        "via": st.lists(JSON | st.fixed_dictionaries({"place": JSON | st.just(END), "stop": JSON})),
        "avoid": st.lists(JSON | PLACES | st.just(START), max_size=2),
        "ban": st.lists(JSON | st.just("toll"), max_size=2),
        "weights": st.dictionaries(st.sampled_from(["time_min", "signals", "x"]), JSON),
    },
)


@settings(max_examples=max(settings().max_examples // 10, 1))
@given(st.lists(INSIDE_A_PLAN, min_size=5, max_size=10))
def test_what_a_plan_holds(parts):
    for part, answer in zip(parts, session(*(PLAN | part for part in parts)), strict=True):
        assert code(answer) in FORESEEN, (part, answer)


VERBS = st.sampled_from(["type", "press", "resize", "wait", "match", "print", "save", "#", ""])


@given(st.lists(st.tuples(VERBS, made_of('x|enter|ctrl+|"|(|)|[|{|}|*|+|?|\\|(?|P<|a{|\r|\n'))))
@example([("match", "a{" + "9" * 30 + "}")])
@example([("match", "(" * 2000)])
def test_play_scripts(lines):
    with suppress(BadRequest):
        for command in read_script("\n".join(map(" ".join, lines))):
            assert command.line.lower().startswith(command.verb)
            assert command.verb != "wait" or 0 <= command.argument < math.inf


@given(st.dictionaries(TAG_KEYS, TAG_VALUES, max_size=3))
def test_tag_values(tags):
    tags = {key: printable(value) for key, value in tags.items()}  # as the reader leaves them
    assert math.isfinite(read_node(tags).barrier_seconds)
    for kind in restrictions_for_cars(tags | {"type": "restriction"}):
        assert kind.startswith(("no_", "only_"))
    for way in ({"highway": "primary"}, {"route": "ferry", "vehicle": "yes"}):
        if rule := read_way(tags | way):
            assert 0 <= (rule.crossing_min or 0) < math.inf
            assert all(0 < (passage.limit_kmh or 1) < 2000 for passage in rule.passages)


GRAPHML = re.split(r'([<>"])', as_osmnx_saves(TOWN).decode())


@given(st.integers(0, len(GRAPHML) - 1), made_of("LINESTRING (|)|, |[|]|'|'a'|&#10;|undirected|97"))
def test_graphml(tmp_path_factory, position, text):
    folder = tmp_path_factory.getbasetemp()
    spoiled = "".join([*GRAPHML[:position], text, *GRAPHML[position + 1 :]])
    (folder / "fuzzed").write_bytes(spoiled.encode(errors="replace"))
    with suppress(BadFile), as_osm_files([folder / "fuzzed"], folder, silently) as (file,):
        assert file.name == "fuzzed" or ElementTree.parse(file).getroot().tag == "osm"


@given(made_of("time_min|signals|=|,|turns|time"), st.sampled_from(["--weights", "--tradeoff"]))
def test_options(text, option):
    assert (
        byway("route", "x", "y", f"{option}={text}", "--map", "none", "--json").failure[1]
        in FORESEEN
    )

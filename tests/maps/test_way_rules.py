import pytest
from hypothesis import given
from hypothesis import strategies as st

from maps.graph import RoadClass
from maps.rules import speeds, values
from maps.rules.access import Access
from maps.rules.nodes import read_node
from maps.rules.restrictions import restrictions_for_cars
from maps.rules.ways import read_way


def tags(text, **defaults):
    return defaults | dict(pair.split("=", 1) for pair in text.split(" + ") if pair)


def street(text):
    return read_way(tags(text, highway="residential"))


def access(rule):
    """Forward then backward: o for open, e for ends only, x for closed."""
    return "".join("oex"[passage.access] for passage in rule.passages) if rule else "xx"


@pytest.mark.parametrize(
    ("highways", "road_class"),
    [
        ("motorway motorway_link", RoadClass.MOTORWAY),
        ("trunk trunk_link", RoadClass.TRUNK),
        ("primary primary_link", RoadClass.PRIMARY),
        ("secondary secondary_link", RoadClass.SECONDARY),
        ("tertiary tertiary_link", RoadClass.TERTIARY),
        ("unclassified road", RoadClass.MINOR),
        ("residential living_street", RoadClass.RESIDENTIAL),
        ("service track", RoadClass.SERVICE),
    ],
)
def test_classes(highways, road_class):
    assert {read_way({"highway": name}).road_class for name in highways.split()} == {road_class}


NOT_FOR_CARS = ["pedestrian", "footway", "path", "cycleway", "bridleway", "busway"]
ACCESS = {
    "oo": [
        "", "highway=service", "highway=service + service=alley", "highway=motorway_link",
        "proposed=trunk", "construction=minor", "construction=widening", "construction=no",
        "hov:lanes=designated|yes", "hov:lanes=designated|", "hov=lane",
        "maxheight=2", "maxheight=default", "maxheight=none", "maxheight=7'0\"", "maxwidth=1.9",
        "maxweight=3.5", "maxweight=3,5 t", "maxweight=0",
        "access=no + motorcar=yes", "vehicle=no + motor_vehicle=yes",
        "access=yes", "access=permissive", "access=designated", "access=ask_the_duke",
        "oneway=no", "oneway=false", "oneway=0", "oneway=alternating",
        "oneway=yes + oneway:motorcar=no", "oneway:bicycle=yes",
        "highway=motorway + oneway=no", "junction=roundabout + oneway=no",
        "access:conditional=no @ (weight>7.5)", "access:conditional=no @ (weight>7.5 AND Mo-Fr)",
        "access:conditional=no @ hazmat", "access:conditional=no @ snow + motorcar=yes",
    ],
    "ee": [
        "highway=track", "highway=track + tracktype=grade3",
        "highway=track + tracktype=grade5 + motorcar=yes",
        "highway=service + service=driveway", "highway=service + service=parking_aisle",
        "highway=service + service=drive-through",
        *(f"highway={kind} + motorcar=yes" for kind in NOT_FOR_CARS),
        "highway=pedestrian + motor_vehicle=destination",
        "access=destination", "access=private", "access=customers", "access=delivery",
        "access=permit", "access=residents", "access=unknown",
        "access=agricultural;destination", "access=no; delivery",
        "access:conditional=no @ (when the tide is high)", "access:conditional=no @ snow",
        "access:conditional=no @ (SH 08:00-09:00)", "access:conditional=no @ (weight>1)",
        "access:conditional=no",
    ],
    "xx": [
        "highway=track + tracktype=grade4", "highway=track + tracktype=grade5 + access=yes",
        *(f"highway={kind}" for kind in NOT_FOR_CARS),
        *(f"highway={kind} + access=yes" for kind in NOT_FOR_CARS),
        *(
            f"highway={kind} + motorcar=yes"
            for kind in ["steps", "construction", "proposed", "abandoned", "raceway", "sky_lane"]
        ),
        "highway= + disused:highway=primary", "construction=yes", "construction=primary",
        "area=yes", "impassable=yes", "status=impassable", "smoothness=impassable",
        "highway=service + service=emergency_access",
        "hov=designated", "hov:lanes=designated|designated",
        "maxheight=1.8", "maxheight=1.8 m", "maxheight=6'0\"", "maxheight=1,9", "maxwidth=1.8",
        "maxweight=1.5", "maxweight=1500 kg",
        "access=yes + vehicle=no", "motor_vehicle=yes + motorcar=no",
        "access=no", "access=agricultural", "access=forestry", "access=emergency",
        "access=military", "access=psv", "access=bus", "access=taxi",
        "access=agricultural;forestry", "oneway=reversible",
        "access=no + access:conditional=yes @ (Mo-Fr 06:00-11:00)",
        "oneway=yes + oneway:conditional=-1 @ (Mo-Fr 07:00-09:00)",
        "highway=pedestrian + motor_vehicle:conditional=delivery @ (06:00-11:00)",
    ],
    "ox": [
        "motor_vehicle:backward=no", "motor_vehicle=no + motor_vehicle:forward=yes",
        "oneway=yes", "oneway=true", "oneway=1", "oneway=yes + oneway:bicycle=no",
        "oneway:motorcar=yes", "oneway:motor_vehicle=yes", "oneway=no + oneway:vehicle=yes",
        "highway=motorway", "junction=roundabout", "junction=circular",
        "oneway:conditional=yes @ (Mo-Fr 07:00-09:00)", "oneway=yes + oneway:conditional=no @ Su",
    ],
    "xo": ["oneway=-1", "highway=motorway + oneway=-1", "oneway:conditional=-1 @ (Sa,Su)"],
    "oe": ["vehicle:backward=destination"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "expected"), [(text, expected) for expected, cases in ACCESS.items() for text in cases]
)
def test_access_and_direction(text, expected):
    assert access(street(text)) == expected


@pytest.mark.parametrize(
    ("value", "times"),
    [
        ("no@Mo-Su 01:00-07:00", ("Mo-Su 01:00-07:00",)),
        ("no @ (Su,PH)", ("Su,PH",)),
        ("no @ winter", ("winter",)),
        ("destination @ (Mo 08:00-09:00; Tu 10:00-11:00)", ("Mo 08:00-09:00; Tu 10:00-11:00",)),
        ("no @ Mo 08:00-09:00; Tu 10:00-11:00", ("Mo 08:00-09:00; Tu 10:00-11:00",)),
        ("no @ (Sa); yes @ (Mo); no @ Su", ("Sa", "Su")),
        ("no @ (weight<7.5 AND 22:00-06:00)", ("22:00-06:00",)),
    ],
)
def test_timed_closures_stay_open_and_keep_their_times(value, times):
    passage = street(f"motor_vehicle:conditional={value}").passages[0]
    assert (passage.access, passage.closures) == (Access.OPEN, times)


@pytest.mark.parametrize(
    ("text", "tolls"),
    [
        ("toll=yes", [True, True]),
        ("toll=yes + toll:motorcar=no", [False, False]),
        ("toll:motorcar=yes", [True, True]),
        ("toll=yes + toll:backward=no", [True, False]),
        ("toll:forward=yes", [True, False]),
        ("toll:hgv=yes", [False, False]),
    ],
)
def test_tolls(text, tolls):
    assert [passage.toll for passage in street(text).passages] == tolls


def test_surfaces():
    unpaved = "unpaved compacted gravel fine_gravel pebblestone dirt earth ground grass sand mud"
    assert all(street(f"surface={surface}").unpaved for surface in unpaved.split())
    for surface in ("sett", "cobblestone", "paving_stones", "cobblestone:flattened"):
        assert not street(f"surface={surface}").unpaved
        assert street(f"surface={surface}").top_kmh < 50
    assert street("highway=track").unpaved
    assert not street("highway=track + tracktype=grade1").unpaved
    assert not street("highway=track + surface=asphalt").unpaved


@pytest.mark.parametrize("route", ["ferry", "shuttle_train"])
def test_a_ferry_takes_cars_only_if_it_says_so(route):
    assert read_way({"route": route}) is None
    assert read_way({"route": route, "foot": "yes"}) is None
    assert read_way({"route": route, "motorcar": "no", "access": "yes"}) is None
    assert read_way({"route": route, "motor_vehicle": "yes"}).road_class is RoadClass.FERRY


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("45", 45), ("00:45", 45), ("0:45:00", 45), ("PT45M", 45), ("1:45", 105), ("soon", None)],
)
def test_durations(text, minutes):
    assert values.minutes(text) == minutes


@pytest.mark.parametrize(
    ("text", "kmh"),
    [
        ("maxspeed=50", 50), ("maxspeed=50 km/h", 50), ("maxspeed=30 mph", 48.3),
        ("maxspeed=30mph", 48.3), ("maxspeed=10 knots", 18.5), ("maxspeed=walk", 6),
        ("maxspeed=50; 40", 40), ("maxspeed=50 + maxspeed:forward=70", 70),
        ("maxspeed=50 + maxspeed:backward=70", 50),
        ("maxspeed=50 + maxspeed:conditional=30 @ wet", 50),
        ("highway=motorway + maxspeed=none", 140), ("highway=trunk + maxspeed=none", 140),
        *((f"maxspeed={junk}", None)
          for junk in ["none", "signals", "variable", "unposted", "0", "fast"]),
        ("maxspeed=DE:urban", 50), ("maxspeed=DE:rural", 100), ("maxspeed=FR:rural", 80),
        ("maxspeed=RU:urban", 60), ("maxspeed=GB:nsl_single", 96.5),
        ("maxspeed=GB:nsl_dual", 112.6),
        ("maxspeed=DE:zone30", 30), ("maxspeed=DE:zone:30", 30), ("maxspeed=PL:urban", 50),
        ("maxspeed=PL:rural", 90), ("maxspeed=PL:trunk", 110), ("maxspeed=PL:motorway", 130),
        ("maxspeed:type=DE:rural", 100), ("source:maxspeed=DE:urban", 50),
        ("maxspeed=70 + source:maxspeed=DE:rural", 70), ("source:maxspeed=sign", None),
    ],
)  # fmt: skip
def test_speed_limits(text, kmh):
    assert speeds.limit_kmh(tags(text), "forward") == pytest.approx(kmh, abs=0.1)


BLOCKING = """bollard block chain fence wall jersey_barrier debris stile turnstile kissing_gate
    cycle_barrier motorcycle_barrier bus_trap sump_buster"""
PASSING = (
    "toll_booth border_control cattle_grid entrance sally_port arch no gate lift_gate swing_gate"
)
BARRIERS = {
    Access.CLOSED: [
        *(f"barrier={kind}" for kind in BLOCKING.split()),
        "barrier=gate + locked=yes", "barrier=gate + locked=yes + access=private",
        "barrier=gate + access=no", "barrier=bollard + bicycle=yes", "barrier=kerb + kerb=raised",
        "barrier=height_restrictor + maxheight=1.9",
        "barrier=bollard + access:conditional=no @ snow",
    ],
    Access.OPEN: [
        *(f"barrier={kind}" for kind in PASSING.split()),
        "barrier=bollard + motorcar=yes", "barrier=kerb",
        "barrier=height_restrictor + maxheight=2.2",
        "barrier=kerb + kerb=raised + highway=crossing", "highway=crossing + access=no",
    ],
    Access.ENDS_ONLY: [
        "barrier=gate + access=private", "barrier=bollard + bollard=rising", "barrier=moat",
        "barrier=bollard + motor_vehicle=destination",
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "expected"), [(text, access) for access, cases in BARRIERS.items() for text in cases]
)
def test_barriers(text, expected):
    assert read_node(tags(text)).access is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("restriction=no_left_turn + except=psv;bicycle", ["no_left_turn"]),
        ("restriction=no_left_turn + except=psv; motorcar", []),
        ("restriction=no_left_turn + except=motor_vehicle", []),
        ("restriction=no_right_turn_on_red", []),
        ("restriction=no_left_turn + restriction:motorcar=only_left_turn", ["only_left_turn"]),
        ("restriction:motor_vehicle=no_u_turn", ["no_u_turn"]),
        ("restriction:vehicle=no_u_turn", ["no_u_turn"]),
        ("restriction:hgv=no_left_turn + restriction:bus=no_left_turn", []),
        ("type=restriction:hgv + restriction=no_left_turn", []),
        ("restriction:conditional=no_left_turn @ (Mo-Fr 07:00-09:00)", ["no_left_turn"]),
        ("restriction:conditional=no_left_turn @ (length>6)", []),
        ("restriction=no_left_turn + restriction:conditional=none @ Su", ["no_left_turn"]),
    ],
)
def test_which_restrictions_bind_a_car(text, expected):
    assert restrictions_for_cars(tags(text, type="restriction")) == expected


KEYS = """access motorcar:conditional oneway oneway:conditional maxspeed maxheight maxweight
    duration surface hov:lanes barrier restriction:conditional"""
FRAGMENTS = [*"@();:,.<>='\"|- 0159٣²", "no", "yes", "Mo", "weight", "mph", "PT", "AND", "9" * 400]


@given(
    st.dictionaries(
        st.sampled_from(KEYS.split()), st.lists(st.sampled_from(FRAGMENTS)).map("".join)
    ),
    st.sampled_from([{"highway": "primary"}, {"route": "ferry", "vehicle": "yes"}]),
)
def test_any_tag_values_give_a_usable_rule(odd, kind):
    rule = read_way(odd | kind)
    for passage in rule.passages if rule else ():
        assert passage.limit_kmh is None or 1 <= passage.limit_kmh <= 1700
    assert read_node(odd).access in Access
    assert all(map(bool, restrictions_for_cars(odd | {"type": "restriction"})))

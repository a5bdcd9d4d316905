"""What slows a car down, besides the limit and the surface."""

from string import ascii_letters

import pytest

from maps.compiler import times
from tests.drawn import Drawn


def seconds(node, trip="ac"):
    return 60 * Drawn("a....b....c", "abc", {"b": node}).features(trip)["time_min"]


@pytest.mark.parametrize(
    ("node", "delay"),
    [
        ({"highway": "traffic_signals"}, times.SIGNAL_SECONDS),
        ({"highway": "stop", "direction": "forward"}, 4),
        ({"highway": "stop", "direction": "backward"}, 0),
        ({"barrier": "toll_booth"}, 15),
    ],
)
def test_delays_at_nodes(node, delay):
    assert seconds(node) - seconds({}) == pytest.approx(delay, abs=0.01)


def test_a_road_with_no_limit_is_slower_where_it_is_built_up():
    def kmh(drawing, ways):
        drawn = Drawn(drawing, {"12": {"highway": "primary"}} | ways, metres=40)
        features = drawn.features("12")
        return 60 * features["distance_km"] / features["time_min"]

    rows = [ascii_letters[at : at + 7] for at in range(0, 49, 7)]
    streets = {way: {} for way in [*rows, *map("".join, zip(*rows, strict=True))]}
    assert kmh("\n".join(["1.....2", *rows]), streets) < 0.8 * kmh("1.....2", {})

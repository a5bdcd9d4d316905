import pytest

from tests.maps.places.sketch import Sketch


@pytest.fixture(scope="module")
def grid():
    return Sketch(
        """
           e     ik   m       s
           |     ||   |       t
        a--b-----cd---+-----o-u v-w
           |     ||   |       x
           f     jl   n        S
        """,
        {
            "abcdou": {"name": "High Street"},
            "ebf": {"name": "North 45th Street", "ref": "B 12"},
            "icj": {"name": "Broad Avenue", "oneway": "yes"},
            "ldk": {"name": "Broad Avenue", "oneway": "yes"},
            "mn": {"name": "Sky Way", "bridge": "yes"},
            "tuxvt": {"junction": "roundabout"},
            "vw": {"name": "East Lane"},
            "st": {"name": "Bow and Arrow Road"},
        },
        {"S": {"shop": "clothes", "name": "Marks & Spencer"}},
        metres=20,
    )


@pytest.mark.parametrize(
    "text",
    [
        "High Street & North 45th Street", "n 45th st and high st", "High St / N 45th St",
        "High St at N 45th St", "high st&n 45th st", "corner of High St and N 45th St",
        "B12 @ High Street",
    ],
)  # fmt: skip
def test_a_crossing_is_the_shared_node(grid, text):
    assert (grid.at(text), grid.resolve(text).kind) == ("b", "crossing")


def test_a_divided_road_is_crossed_once(grid):
    (place,) = grid.find("High St & Broad Ave")
    assert place.label == "High Street & Broad Avenue"
    assert grid.letter_of(place) in "cd"


@pytest.mark.parametrize("joiner", ["&", "and", "/", "at"])
def test_a_bridge_is_no_crossing(grid, joiner):
    assert grid.lacks(f"High Street {joiner} Sky Way")


def test_streets_meet_at_a_roundabout(grid):
    assert grid.at("High Street & East Lane") == "u"
    assert grid.at("Bow and Arrow Road and East Lane") == "t"


def test_the_whole_text_is_tried_as_a_name_first(grid):
    assert grid.at("Marks & Spencer") == grid.at("marks and spencer") == "S"


def test_streets_that_meet_twice_are_asked_about():
    sketch = Sketch(
        """
        a-b-------c-d
          e-------f
        """,
        {"abcd": {"name": "High Street"}, "befc": {"name": "Moon Crescent"}},
    )
    assert {sketch.letter_of(it) for it in sketch.candidates("High St & Moon Cres")} == {"b", "c"}

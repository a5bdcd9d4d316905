"""Towns, and places that share a name."""

from itertools import pairwise

import pytest

from tests.maps.places.sketch import Sketch, house, town

KBIRA = {"name": "Triq il-Kbira"}


@pytest.fixture(scope="module")
def villages():
    return Sketch(
        """
        M1                  N2                  Q
        abc                 def                 ghi
         3                   4
        """,
        {"abc": KBIRA, "def": KBIRA, "ghi": KBIRA},
        {
            "M": town("Il-Mosta"),
            "N": town("Naxxar", **{"name:en": "Nashar"}),
            "Q": town("Qormi"),
            "1": house("Triq il-Kbira", "7", postcode="MST 1010"),
            "2": house("Triq il-Kbira", "7"),
            "3": house("Triq il-Kbira", "9", city="Mosta", state="Northern"),
            "4": {"shop": "bakery", "name": "Forn", "addr:postcode": "NXR 2020"},
        },
        metres=200,
    )


def test_one_name_in_several_towns_is_asked_about(villages):
    assert {place.label for place in villages.candidates("triq il kbira")} == {
        "Triq il-Kbira, Il-Mosta",
        "Triq il-Kbira, Naxxar",
        "Triq il-Kbira, Qormi",
    }
    assert {it.town for it in villages.candidates("Triq il-Kbira 7")} == {"Il-Mosta", "Naxxar"}


@pytest.mark.parametrize(
    ("text", "letter"),
    [
        ("triq il-kbira naxxar", "e"),
        ("Qormi, Triq il-Kbira", "h"),
        ("Triq il-Kbira, Nashar", "e"),
        ("Triq il-Kbira, Naxar", "e"),
        ("Triq il-Kbira Qor", "h"),
        ("7 Triq il-Kbira Naxxar", "2"),
        ("7 Triq il-Kbira, mst1010", "1"),
        ("7 Triq il-Kbira, NXR 2020", "2"),
        ("7 Triq il-Kbira, Il-Mosta MST 1010, Northern, Malta", "1"),
        ("Naxxar", "N"),
        ("naxxar centre", "N"),
        ("Naxxar, Malta", "N"),
    ],
)
def test_a_town_or_postcode_picks_among_namesakes(villages, text, letter):
    assert villages.at(text) == letter


def test_the_street_in_the_town_given_beats_the_number_in_another(villages):
    assert villages.label("7 Triq il-Kbira, Qormi") == "7 Triq il-Kbira, Qormi (number not found)"


def test_a_number_that_only_one_namesake_has_mapped_is_a_guess(villages):
    assert villages.label("9 Triq il-Kbira") == "9 Triq il-Kbira, Mosta (guess)"
    assert villages.label("9 triq il-kbira mosta") == "9 Triq il-Kbira, Mosta"


def test_a_number_mapped_only_in_the_main_town_is_no_guess():
    nodes = {"A": town("Alby"), "B": town("Burby"), "1": house("Triq il-Kbira", "1")}
    nodes["s"] = {"shop": "bakery", "name": "Forn"}
    sketch = Sketch("sA1abc           defB", {"abc": KBIRA, "def": KBIRA}, nodes, metres=100)
    assert sketch.label("triq il-kbira 1") == "1 Triq il-Kbira, Alby"


def test_a_street_takes_its_town_from_a_village_beside_a_city_or_from_its_houses():
    nodes = {"C": town("Bigby", "city"), "V": town("Alby")}
    assert (
        Sketch("C       abc  V", {"abc": KBIRA}, nodes, metres=100).resolve("kbira").town == "Alby"
    )
    nodes = {"1": house("Triq il-Kbira", "1", city="Alby")}
    assert Sketch("1a---b---c", {"abc": KBIRA}, nodes, metres=100).resolve("kbira").town == "Alby"


def test_a_postcode_after_a_street_is_no_house_number():
    nodes = {
        "1": house("Hofweg", "1", postcode="52062"),
        "2": house("Hofweg", "2", postcode="52080"),
    }
    ways = {"abc": {"name": "Hofweg"}, "def": {"name": "Hofweg"}}
    sketch = Sketch("1abc" + " " * 30 + "def2", ways, nodes, metres=100)
    assert [sketch.at("Hofweg 52062"), sketch.at("52080 Hofweg")] == ["b", "e"]


@pytest.mark.parametrize("text", ["Forn, Qormi", "Forn Qormi", "Forn, Atlantis"])
def test_a_town_is_never_a_filter(villages, text):
    assert villages.label(text) == "Forn, Naxxar (guess)"


@pytest.mark.parametrize(
    "text", ["Triq Nowhere 5, Qormi", "Qormi, Triq Nowhere", "Qormi 5", "Forn Nowhere"]
)
def test_an_unknown_place_in_a_known_town_is_not_found(villages, text):
    assert villages.lacks(text)


def test_a_street_in_fifty_ways_with_gaps_is_one_result():
    letters = [chr(0x4E00 + number) for number in range(60)]
    ways = {a + b: {"name": "Langweg"} for a, b in pairwise(letters)}
    ways = {name: tags for number, (name, tags) in enumerate(ways.items()) if number % 10 != 5}
    sketch = Sketch("-".join(letters), ways)
    assert sketch.labels("Langweg") == ["Langweg"]
    assert sketch.counts["streets"] == 1


def test_a_road_through_two_towns_is_one_result_in_the_town_asked_for():
    road = {"name": "Great North Road"}
    sketch = Sketch(
        """
          A     B
        a-b-c-d-e-f
        """,
        {"abc": road, "cd": road, "def": road},
        {"A": town("Alby"), "B": town("Burby")},
        metres=400,
    )
    assert len(sketch.find("Great North Rd")) == 1
    assert sketch.at("Great North Rd, Burby") == "e"


def test_a_streets_own_name_beats_another_streets_other_name():
    ways = {"ab": {"name": "Mill Road"}, "cd": {"name": "L 35", "alt_name": "Mill Road"}}
    sketch = Sketch("a.b.T.c.d", ways, {"T": town("Au")}, metres=200)
    assert sketch.index.resolve("Mill Rd").label == "Mill Road, Au"


def test_a_streets_point_is_on_a_part_that_cars_may_use():
    walk = {"name": "Marktweg", "highway": "pedestrian"}
    sketch = Sketch("a-b-c-d-e-f-g", {"abc": walk, "cde": walk, "efg": {"name": "Marktweg"}})
    assert sketch.at("Marktweg") == "f"


def test_places_named_after_another_give_way_to_it():
    stop = {"highway": "bus_stop", "public_transport": "platform"}
    sketch = Sketch(
        """
        T     S p q   a-b-c r       W
        """,
        {"abc": {"name": "Mill Road"}},
        {
            "T": town("Oakham", "town"),
            "S": {"railway": "station", "name": "Oakham"},
            "p": {"railway": "platform", "name": "Oakham"},
            "q": {**stop, "name": "Oakham"},
            "r": {**stop, "name": "Mill Road"},
            "W": {"railway": "station", "name": "Oakham West"},
        },
    )
    texts = ["Oakham", "oakham station", "oakham railway station", "mill rd", "mill rd bus stop"]
    assert [sketch.at(text) for text in texts] == [*"TSSbr"]
    assert sketch.at("gare de Oakham") == "S"
    assert sketch.lacks("hotel Oakham")
    assert sketch.labels("Oakham")[:2] == ["Oakham", "Oakham (station), Oakham"]


def test_namesakes_in_one_town_get_labels_that_tell_them_apart():
    shop = {"shop": "supermarket", "name": "Aldi"}
    sketch = Sketch(
        "1     2     T     3 abc      4    def    5",
        {"abc": {"name": "Bergweg"}, "def": {"name": "Talweg"}},
        {
            "T": town("Au", "town"),
            "1": {**shop, "addr:street": "Seeweg"},
            "2": {**shop, "addr:postcode": "12345"},
            **dict.fromkeys("345", shop),
        },
    )
    labels = {sketch.letter_of(place): place.label for place in sketch.candidates("aldi")}
    assert [labels[letter] for letter in "123"] == [
        "Aldi, Seeweg, Au",
        "Aldi, 12345, Au",
        "Aldi, near Bergweg, Au",
    ]
    assert labels["4"].startswith("Aldi, Au (51.0,10.0")
    assert sketch.at("aldi seeweg") == "1"


def test_the_same_address_twice_in_a_town_is_asked_about():
    twin = house("Dorfstraße", "1", city="Au")
    sketch = Sketch("1" + " " * 40 + "2", nodes={"1": twin, "2": twin}, metres=100)
    assert {sketch.letter_of(place) for place in sketch.candidates("Dorfstr 1, Au")} == {"1", "2"}
    assert len(sketch.candidates("Dorfstr 3, Au")) == 2


def test_a_chinese_town_is_known_with_or_without_its_ending():
    road = {"name": "长江路"}
    nodes = {"X": town("徐州市", "city"), "F": town("合肥", "city")}
    sketch = Sketch("Xabc     defF", {"abc": road, "def": road}, nodes, metres=1000)
    assert [sketch.at("徐州长江路"), sketch.at("合肥市长江路9号")] == ["b", "e"]


def test_two_villages_of_one_name_are_asked_about():
    nodes = {"1": town("Newton"), "2": town("Newton"), "A": town("Alby"), "B": town("Burby")}
    sketch = Sketch("1 A       B 2", nodes=nodes, metres=1000)
    labels = {place.label for place in sketch.candidates("Newton")}
    assert labels == {"Newton, near Alby", "Newton, near Burby"}

"""House numbers, as mapped and as typed."""

import pytest

from tests.maps.places.sketch import Sketch, house, listing, town

NUMBERS = ["19", "19b", "20-24", "53,55", "2922;2926", "37-12", "12", "12a", "12bis", "1622 1/2"]
NUMBERS += ["1622", "70a", "70b", "111/113", "5-8"]


@pytest.fixture(scope="module")
def street():
    return listing(
        ["Kapuzinergraben", "Rua 5 de Outubro", "улица Гончарова", "长江路", "Kapuzinergrabenweg"],
        [
            *(house("Kapuzinergraben", number) for number in NUMBERS),
            *(house("Rua 5 de Outubro", number) for number in ("5", "12")),
            *(house("улица Гончарова", number) for number in ("3", "4", "4 с3", "6 к2")),
            house("长江路", "99号"),
            house("Kapuzinergrabenweg", "999"),
        ],
    )


@pytest.mark.parametrize(
    "text",
    [
        "19b Kapuzinergraben", "Kapuzinergraben 19 B", "Kapuzinergraben, nº 19b",
        "19 B, Kapuzinergraben", "Kapuzinergraben19b", "Kapuzinergraben Nr. 19-b",
        "Kapuzinergraben 19b Apt 4", "Flat 2, 19b Kapuzinergraben", "19b Kapuzinergraben #4",
        "Kapuzinergraben #19b", "  kapuzinergraben\t１９ｂ\n",
    ],
)  # fmt: skip
def test_one_house_typed_in_many_ways(street, text):
    place = street.resolve(text)
    assert (place.label, place.kind) == ("Kapuzinergraben 19b", "address")
    assert place.street == "Kapuzinergraben"


@pytest.mark.parametrize(
    ("typed", "mapped"),
    [
        *((typed, "20-24") for typed in ("20-24", "20–24", "20", "22", "24")),
        *((typed, "53,55") for typed in ("53", "55", "53, 55")),
        ("2922", "2922;2926"), ("2926", "2922;2926"), ("37-12", "37-12"), ("113", "111/113"),
        ("6", "5-8"), ("12", "12"), ("12 bis", "12bis"), ("1622", "1622"),
        ("1622 1/2", "1622 1/2"), ("1622½", "1622 1/2"),
    ],
)  # fmt: skip
def test_a_house_is_found_by_each_of_its_numbers(street, typed, mapped):
    assert street.label(f"Kapuzinergraben {typed}") == f"Kapuzinergraben {mapped}"
    assert street.label(f"{typed} Kapuzinergraben") == f"Kapuzinergraben {mapped}"


@pytest.mark.parametrize("number", ["21", "54", "2924", "30", "1", "70c", "999"])
def test_an_unmapped_number_gives_the_street_and_says_so(street, number):
    place = street.resolve(f"Kapuzinergraben {number}")
    assert place.label == f"Kapuzinergraben {number} (number not found)"
    assert place.kind == "number_not_found"
    assert place.lat == street.resolve("Kapuzinergraben").lat


def test_a_number_is_preferred_to_its_lettered_neighbours(street):
    assert street.labels("Kapuzinergraben 12")[:2] == [
        "Kapuzinergraben 12",
        "Kapuzinergraben 12a (guess)",
    ]
    assert street.label("Kapuzinergraben 70") == "Kapuzinergraben 70a (guess)"


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Rua 5 de Outubro 12", "Rua 5 de Outubro 12"),
        ("12 R. 5 Outubro", "Rua 5 de Outubro 12"),
        ("Rua 5 de Outubro", "Rua 5 de Outubro"),
        ("гончарова 4", "улица Гончарова 4"),
        ("гончарова 4с3", "улица Гончарова 4 с3"),
        ("гончарова 4 c3", "улица Гончарова 4 с3"),
        ("ул. Гончарова, д. 4, стр. 3", "улица Гончарова 4 с3"),
        ("гончарова 6 корпус 2", "улица Гончарова 6 к2"),
        ("гончарова д. 6, к. 2", "улица Гончарова 6 к2"),
        ("长江路99号", "长江路 99号"),
        ("长江路99", "长江路 99号"),
        ("Jo Blum, Hof GmbH, Kapuzinergraben 19", "Kapuzinergraben 19 (guess)"),
        ("Kapuzinergarben 19", "Kapuzinergraben 19 (guess)"),
    ],
)
def test_numbers_in_other_languages_and_in_names(street, text, label):
    assert street.label(text) == label


def test_the_number_comes_first_where_the_streets_are_english():
    sketch = listing(["North 12th Street", "North Street"], [house("North Street", "12")])
    assert sketch.label("north st 12") == sketch.label("12 north st") == "12 North Street"


def test_an_unmapped_number_is_put_near_the_closest_mapped_one():
    sketch = Sketch(
        """
         1               9
        a-b-----c-------d-e
          f             g
        """,
        {"abcde": {"name": "Langweg"}, "bf": {"name": "Westweg"}, "dg": {"name": "Ostweg"}},
        {"1": house("Langweg", "1"), "9": house("Langweg", "91")},
    )
    assert [sketch.at(text) for text in ("Langweg 3", "Langweg", "Langweg 87")] == [*"bcd"]


def test_addresses_without_a_street_tag():
    sketch = Sketch(
        "a-b-c  p  q  r  s",
        {"abc": {"name": "Rue Haute"}},
        {
            "p": {"addr:place": "Einöd", "addr:housenumber": "7"},
            "q": {"addr:housename": "Rose Cottage", "addr:street": "Rue Haute"},
            "r": {"addr:housenumber": "3"},
            "s": {"addr:housenumber": "5"},
        },
        [
            ({"type": "associatedStreet", "name": "Rue Basse"}, [("r", "house")]),
            ({"type": "associatedStreet"}, [("abc", "street"), ("s", "house")]),
        ],
    )
    texts = ["Einoed 7", "rose cottage", "Rose Cottage, Rue Haute", "3 rue basse", "5 rue haute"]
    assert [sketch.at(text) for text in texts] == [*"pqqrs"]


def test_addresses_sit_on_ways_and_multipolygons():
    sketch = Sketch(
        """
        a b  e f
         1    2
        d c  h g
        """,
        {
            "abcda": {"building": "yes", **house("Weg", "1")},
            "efg": {"highway": None},
            "ghe": {"highway": None},
        },
        relations=[
            ({"type": "multipolygon", **house("Weg", "2")}, [("efg", "outer"), ("ghe", "outer")])
        ],
    )
    assert [sketch.at("Weg 1"), sketch.at("Weg 2")] == ["1", "2"]


def test_a_house_mapped_several_times_is_one_house():
    sketch = Sketch(
        """
        a b
         1 s t
        d c
        """,
        {"abcda": {"building": "yes", **house("Hofweg", "1")}},
        {
            "s": {"shop": "bakery", "name": "Krume", **house("Hofweg", "1", city="Au")},
            "t": {"shop": "books", "name": "Blatt", **house("Hofweg", "1")},
        },
        metres=10,
    )
    assert [sketch.letter_of(place) for place in sketch.find("Hofweg 1")] == ["1"]
    assert sketch.at("Krume, Hofweg") == "s"
    assert sketch.counts["addresses"] == 1


def test_a_street_spelled_otherwise_in_an_address_is_the_same_street():
    sketch = listing(["North 45th Street"], [house("N 45th St", "1622")])
    assert sketch.labels("n 45th st") == ["North 45th Street"]
    assert sketch.resolve("1622 n 45th st").street == "North 45th Street"


def interpolated(rule, first, last, **nodes):
    return Sketch(
        """
        a-b-c-d-e     h
        p-------q
        """,
        {"abe": {"highway": None, "addr:interpolation": rule}, "pq": {"name": "Feldweg"}},
        {"a": house("Feldweg", first), "e": house("Feldweg", last), **nodes},
    )


@pytest.mark.parametrize(
    ("rule", "first", "last", "number", "letter", "absent"),
    [
        ("odd", "1", "9", "5", "c", "4"),
        ("odd", "9", "1", "3", "d", "11"),
        ("even", "2", "10", "4", "b", "5"),
        ("all", "1", "5", "4", "d", "6"),
        ("3", "1", "13", "7", "c", "5"),
        ("alphabetic", "7a", "7e", "7c", "c", "7f"),
    ],
)
def test_interpolated_numbers_are_labelled_estimates(rule, first, last, number, letter, absent):
    sketch = interpolated(rule, first, last)
    place = sketch.resolve(f"Feldweg {number}")
    assert (place.label, place.kind) == (f"Feldweg {number} (estimate)", "estimate")
    assert sketch.letter_of(place) == letter
    assert sketch.resolve(f"Feldweg {absent}").kind == "number_not_found"


def test_a_mapped_house_beats_an_estimate():
    sketch = interpolated("odd", "1", "9", h=house("Feldweg", "5"))
    assert (sketch.at("Feldweg 5"), sketch.label("Feldweg 5")) == ("h", "Feldweg 5")


def test_a_stop_named_after_a_house_does_not_take_its_label():
    stop = {"highway": "bus_stop", "name": "Hofweg 1"}
    sketch = listing(["Hofweg"], [house("Hofweg", "1"), stop, town("Au")])
    assert sketch.labels("Hofweg 1") == ["Hofweg 1, Au", "Hofweg 1 (bus stop), Au"]

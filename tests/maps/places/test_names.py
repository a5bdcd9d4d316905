"""Names, however they are spelled."""

import pytest

from maps.places.labels import confirmed
from maps.places.words import words_of
from tests.maps.places.sketch import Sketch, listing

TYPED = {
    "North 45th Street": ["n 45th st", "N. 45th St.", "NORTH 45TH STREET", "north forty-fifth st"],
    "Northeast 45th Street": ["ne 45th st", "N.E. 45th St", "45th St NE", "north east 45th st"],
    "Saint Mary Street": ["St Mary St", "st. mary street"],
    "St John's Rd": ["Saint Johns Road", "st john’s road"],
    "Doctor King Drive": ["Dr King Dr"],
    "Fifth Avenue": ["5th ave", "5th av", "5 ave"],
    "3rd Boulevard Southwest": ["third blvd sw"],
    "Mount Hood Parkway": ["mt hood pkwy"],
    "Elm Lane Northwest": ["elm ln nw"],
    "Elm Court Southeast": ["elm ct se"],
    "Elm Place": ["elm pl"],
    "Elm Square": ["elm sq"],
    "Elm Highway": ["elm hwy"],
    "East Street": ["east st"],
    "Peterstraße": ["Peterstr.", "peter strasse", "Peter-Str", "PETERSTRASSE"],
    "Trierer Straße": ["Triererstr", "trierer str."],
    "Adalbert-Stifter-Straße": ["adalbert stifterstr"],
    "Mühlenweg": ["Muehlenweg", "Muhlenweg", "Mu\u0308hlenweg", "mühlen weg"],
    "Goethe-Platz": ["goethepl.", "Goethe Pl"],
    "Sankt Vither Weg": ["St. Vither Weg"],
    "Am Hauptbahnhof": ["am hbf"],
    "Rua de Santa Catarina": ["R. Santa Catarina", "r sta catarina"],
    "Avenida da Boavista": ["av boavista", "avenida de boavista"],
    "Praça de São João": ["pç s joao", "Pc. S. João"],
    "Travessa de Santo André": ["tv sto andre"],
    "Largo do Moinho": ["lg moinho"],
    "Alameda das Antas": ["al antas"],
    "Estrada da Circunvalação": ["circunvalacao", "estr circunvalacao"],
    "Boulevard Saint-Michel": ["bd St-Michel", "bd saint michel"],
    "Rue de l’Église": ["r de l'eglise", "rue eglise"],
    "Place Sainte-Anne": ["pl ste anne"],
    "Chemin du Puits": ["ch puits"],
    "Impasse des Lilas": ["imp lilas"],
    "Route de Nice": ["rte de nice"],
    "Misraħ ir-Repubblika": ["misrah ir repubblika"],
    "улица Гончарова": ["гончарова", "ул. Гончарова", "Гончарова ул", "ulitsa goncharova"],
    "Берёзовый проезд": ["березовый пр"],
    "Søndre Gate": ["sondre gate", "soendre gate"],
}
OTHERS = [
    "E Street",
    "Kapuzinergraben",
    "Kapuzinergasse",
    "Main Street",
    "Maple Road",
    "Marple Road",
]
UNSPACED = ["连霍高速公路", "霍连路", "がま通り", "かま通り", "ถนนพระรามที่สอง", "ถนนสุขุมวิท"]


@pytest.fixture(scope="module")
def streets():
    return listing([*TYPED, *OTHERS, *UNSPACED])


@pytest.mark.parametrize(("name", "text"), [(it, text) for it in TYPED for text in TYPED[it]])
def test_a_street_is_found_as_typed_and_shown_as_mapped(streets, name, text):
    place = streets.resolve(text)
    assert (place.label, place.kind, place.street) == (name, "street", name)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Straße", "strasse"), ("İstiklal", "istiklal"), ("nº", "no"), ("１２", "12"),
        ("Łódź", "lodz"), ("Þórðar", "thordar"), ("Æbleœ", "aebleoe"), ("Kırık", "kirik"),
        ("Ħamrun", "hamrun"), ("٤٥", "45"), ("ёлка", "елка"), ("Αθήνα", "αθηνα"),
        ("Nguyễn", "nguyen"), ("l’eau", "l'eau"), ("Bahn\u00adhof", "bahnhof"),
    ],
)  # fmt: skip
def test_folding_makes_these_equal(text, plain):
    assert words_of(text) == words_of(plain)


@pytest.mark.parametrize(("text", "other"), [("が", "か"), ("й", "и"), ("कि", "क"), ("ที่", "ที")])
def test_folding_keeps_marks_that_make_another_letter(text, other):
    assert words_of(text) != words_of(other)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("连霍", "连霍高速公路"),
        ("高速", "连霍高速公路"),
        ("がま", "がま通り"),
        ("พระราม", "ถนนพระรามที่สอง"),
    ],
)
def test_scripts_without_spaces_match_substrings(streets, text, name):
    assert streets.labels(text) == [f"{name} (guess)"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Kapuzinergarben", "Kapuzinergraben"),
        ("Kapusinergrabn", "Kapuzinergraben"),
        ("Nroth 45th Street", "North 45th Street"),
        ("Main Stret", "Main Street"),
        ("petesrtr", "Peterstraße"),
        ("Trierer Straeß", "Trierer Straße"),
        ("peter strase", "Peterstraße"),
        ("kapuzinergr", "Kapuzinergraben"),
        ("trierer stra", "Trierer Straße"),
        ("A.-Stifter-Str.", "Adalbert-Stifter-Straße"),
        ("Hood Parkway", "Mount Hood Parkway"),
    ],
)
def test_slips_and_unfinished_names_are_labelled_guesses(streets, text, name):
    place = streets.resolve(text)
    assert place.label == f"{name} (guess)"
    assert confirmed(place) == streets.resolve(name)


@pytest.mark.parametrize(
    "text", ["Mian Street", "Mopla Road", "Kapusinergrapn", "North 46th Street", "kapuz graben"]
)
def test_slips_have_limits(streets, text):
    assert streets.lacks(text)


def test_a_prefix_of_several_names_is_asked_about(streets):
    labels = {place.label for place in streets.candidates("kapuz")}
    assert labels == {"Kapuzinergraben (guess)", "Kapuzinergasse (guess)"}


def test_an_exact_match_comes_before_a_slip(streets):
    assert streets.label("Maple Rd") == "Maple Road"
    assert streets.label("Marple Rd") == "Marple Road"


def test_a_short_form_keeps_every_reading(streets):
    assert {place.label for place in streets.candidates("e st")} == {"E Street", "East Street"}


def test_a_missing_direction_is_asked_about(streets):
    labels = {place.street for place in streets.candidates("45th St")}
    assert labels == {"North 45th Street", "Northeast 45th Street"}


@pytest.mark.parametrize(
    "key", ["name:fr", "name:zh-Hans", "alt_name", "short_name", "official_name", "old_name", "ref"]
)
def test_a_place_is_found_by_its_other_names(key):
    sketch = listing(nodes=[{"leisure": "park", "name": "Stadtpark", key: "Jardin;Green Acre"}])
    assert {sketch.label(text) for text in ("stadtpark", "jardin", "green acre")} == {"Stadtpark"}
    assert sketch.resolve("jardin").kind == "park"


def test_a_road_is_found_by_each_of_its_numbers_and_names():
    sketch = Sketch(
        "a-b-c\n\nd-e-f",
        {
            "abc": {"highway": "motorway", "ref": "A 4;E 40"},
            "def": {"ref": "A 44", "name": "Ringweg", "old_name": "Wallweg"},
        },
    )
    assert [sketch.at(text) for text in ("A 4", "a4", "E-40", "A44", "wallweg")] == [*"bbbee"]
    assert [sketch.resolve(text).street for text in ("a4", "wallweg")] == ["A 4", "Ringweg"]
    assert sketch.lacks("A 5")

"""Points as numbers, `geo:` URIs and links."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from maps.errors import BadRequest, OffMap
from maps.places.coordinates import read_pair, written
from tests.maps.places.sketch import Sketch, town

GOOGLE = "https://www.google.com/maps"


@pytest.fixture(scope="module")
def aachen():
    return Sketch(
        "a-b-c\n\n  T",
        {"abc": {"name": "Peterstraße"}},
        {"T": town("Aachen", "city")},
        metres=500,
        origin=(6.07, 50.775),
    )


@pytest.mark.parametrize(
    "text",
    [
        "50.77,6.08", "50.77 6.08", "(50.77, 6.08)", "50,77; 6,08", "50,77 6,08", "50,77, 6,08",
        "N50.77 E6.08", "50.77N 6.08E", "50.77° N, 6.08° E", "E6.08 N50.77", " +50.77,\u00a06.08\n",
        "50°46'12\"N 6°04'48\"E", "50°46′12″N, 6°04′48″E", "50º46’12”N 6º4’48”E",
        "N 50° 46.2' E 006° 04.8'", "lat: 50.77, lon: 6.08", "５０.７７，６.０８",
        "geo:50.77,6.08", "geo:50.77,6.08,120", "GEO:50.77,6.08;u=30", "geo:50.77,6.08?z=17",
        "geo:0,0?q=50.77,6.08(Home)", "geo:0,0?q=50.77%2C6.08",
        "https://www.openstreetmap.org/?mlat=50.77&mlon=6.08#map=17/50.1/6.1",
        "https://www.openstreetmap.org/#map=17/50.77/6.08&layers=N",
        "openstreetmap.org/way/12#map=17/50.77/6.08",
        f"{GOOGLE}/place/Dom/@50.1,6.1,17z/data=!3m1!4b1!8m2!3d50.77!4d6.08!16s",
        f"{GOOGLE}/@50.77,6.08,17z", f"{GOOGLE}/search/?api=1&query=50.77%2C6.08",
        f"{GOOGLE}/place/Dom/@50.77,6.08,17z",
        f"{GOOGLE}/place/50%C2%B046'12.0%22N+6%C2%B004'48.0%22E/@50.1,6.1,17z",
        "https://maps.google.com/?q=50.77,6.08&ll=50.1,6.1",
        "https://maps.apple.com/?ll=50.77,6.08&q=Dropped%20Pin",
    ],
)  # fmt: skip
def test_one_point_written_in_many_ways(aachen, text):
    place = aachen.index.resolve(text)
    assert (place.lat, place.lon) == pytest.approx((50.77, 6.08), abs=1e-9)
    assert (place.label, place.kind) == ("50.77,6.08", "point")
    assert aachen.index.find(text) == [place]


@pytest.mark.parametrize(
    "text",
    ["-33.5,-70.25", "−33.5 −70.25", "S33.5 W70.25", "33°30'S 70°15'W", "geo:-33.5,-70.25"],
)
def test_south_and_west_are_negative(aachen, text):
    place = aachen.index.resolve(text)
    assert (place.lat, place.lon) == (-33.5, -70.25)


@pytest.mark.parametrize(
    "text",
    [
        "nan,6.08", "nan nan", "50.77,inf", "91.0,6.08", "50.77,181.0", "1e400,6.0", "geo:95,6",
        "50°61'N 6°E", "N50.77 S6.08", "geo:", "https://example.org/", "9" * 400 + ".0,6.0",
    ],
)  # fmt: skip
def test_impossible_coordinates_are_bad_requests(aachen, text):
    with pytest.raises(BadRequest):
        aachen.index.resolve(text)


def test_a_swapped_pair_is_suggested(aachen):
    with pytest.raises(OffMap, match=r"did you mean 50\.77,6\.08"):
        aachen.index.resolve("6.08,50.77")


def test_a_short_link_is_explained(aachen):
    with pytest.raises(BadRequest, match="short link holds no coordinates"):
        aachen.index.resolve("https://maps.app.goo.gl/Ab12Cd")


@pytest.mark.parametrize(
    "text",
    ["geo:0,0?q=Peterstra%C3%9Fe+Aachen", f"{GOOGLE}?q=peterstr", f"{GOOGLE}/place/Peterstr"],
)
def test_words_in_a_link_are_searched_for(aachen, text):
    assert aachen.at(text) == "b"


@pytest.mark.parametrize("text", ["20 24", "N4 E40", "A1, 5", "12", "5.5", "1622 1/2"])
def test_numbers_and_roads_are_not_coordinates(text):
    assert read_pair(text) is None


def test_a_described_point_names_its_town_and_can_be_typed_back(aachen):
    place = aachen.index.describe(50.771234, 6.081)
    assert (place.label, place.town) == ("Near Aachen (50.771234,6.081)", "Aachen")
    assert aachen.resolve(place.label) == place
    assert aachen.index.describe(10.5, 190).label == "10.5,-170.0"


def test_a_map_across_the_date_line():
    sketch = Sketch(
        "a-b-c-d-e  T",
        {"abcde": {"name": "Long Road"}},
        {"T": town("Waiyevo")},
        metres=100,
        origin=(179.998, -16.8),
    )
    assert [sketch.at("Long Road Waiyevo"), sketch.at("Waiyevo")] == ["c", "T"]
    assert sketch.index.describe(-16.8, -179.995).town == "Waiyevo"


@example(1e-09, -1e-09)
@given(st.floats(-90, 90), st.floats(-180, 180))
def test_any_point_reads_back_however_it_is_written(lat, lon):
    def in_seconds(angle, letters):
        minutes, seconds = divmod(abs(angle) * 3600, 60)
        return f"{minutes // 60:.0f}°{minutes % 60:.0f}'{seconds:.4f}\"{letters[angle < 0]}"

    texts = [written(lat, lon), f"{lat},{lon}", f"{lat:.7f}; {lon:.7f}".replace(".", ",")]
    for text in [*texts, f"{in_seconds(lat, 'NS')} {in_seconds(lon, 'EW')}"]:
        assert read_pair(text) == pytest.approx((lat, lon), abs=1e-6)

"""Reading GPX as recorders and people save it."""

import gzip
import re

import numpy as np
import pytest

from engine.tracks import gpx
from engine.tracks.gpx import read_tracks
from maps.errors import BadFile
from tests.recordings import MONDAY_MORNING, in_gpx

POINTS = [[10.0, 51.0], [10.001, 51.002], [10.002, 51.004]]
TIMES = ["2027-01-04T07:00:00Z", "2027-01-04T07:00:15Z", "2027-01-04T07:00:30Z"]


def segment(times=TIMES, points=POINTS):
    fixes = (
        f'<trkpt lat="{lat}" lon="{lon}"><ele>9</ele>{time and f"<time>{time}</time>"}</trkpt>\n'
        for (lon, lat), time in zip(points, times, strict=True)
    )
    return f"<trkseg>{''.join(fixes)}</trkseg>"


def track(*segments):
    return f"<trk><name>Mühlenweg</name>{''.join(segments)}</trk>"


CLEAN = in_gpx(track(segment()))
EXTENSION = """<extensions xmlns:x="urn:x"><x:time>soon</x:time><x:trkpt lat="1" lon="1"/>
    </extensions></trkpt>"""


def declaring(encoding):
    return CLEAN.replace("UTF-8", encoding).encode(encoding, "xmlcharrefreplace")


@pytest.fixture
def read(tmp_path):
    def read(content):
        file = tmp_path / "drive.gpx"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_tracks(file)

    return read


SAME_TRACK = {
    "1.1": CLEAN,
    "1.0": in_gpx(track(segment()), 'version="1.0" xmlns="http://www.topografix.com/GPX/1/0"'),
    "no namespace": in_gpx(track(segment()), ""),
    "prefixed": re.sub("<(/?)(?=[a-z])", r"<\1g:", CLEAN).replace("xmlns", "xmlns:g"),
    "extensions": CLEAN.replace("</trkpt>", EXTENSION),
    "no ele": CLEAN.replace("<ele>9</ele>", ""),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": declaring("UTF-16"),
    "Latin-1": declaring("ISO-8859-1"),
    "Shift JIS": CLEAN.replace("UTF-8", "Shift_JIS").replace("Mühlenweg", "東京").encode("sjis"),
    "wrongly declared": CLEAN.encode("cp1252"),
    "blank lines first": f"\r\n\r\n{CLEAN}",
    "with plans": in_gpx(f'<wpt lat="1" lon="1"/><rte><rtept/></rte>{track(segment())}'),
    "file's own time": in_gpx(f"<metadata><time>{TIMES[2]}</time></metadata>{track(segment())}"),
    "fractions": CLEAN.replace("Z<", ".0000000Z<"),
    "offset": CLEAN.replace("T07", "T09").replace("Z<", "+02:00<"),
    "no zone": CLEAN.replace("Z<", "<"),
    "a time missing": in_gpx(track(segment([TIMES[0], "", TIMES[2]]))),
    "repeated points": in_gpx(track(segment(sorted(TIMES * 2), sorted(POINTS * 2)))),
    "newest first": in_gpx(track(segment(TIMES[::-1], POINTS[::-1]))),
    "segments": in_gpx(
        track(segment(TIMES[:1], POINTS[:1]), "<trkseg/>", segment(TIMES[1:], POINTS[1:]))
    ),
}  # fmt: skip


@pytest.mark.parametrize("form", SAME_TRACK)
def test_every_way_of_saving_a_track_reads_the_same(read, form):
    (found,) = read(SAME_TRACK[form])
    assert found.points.tolist() == POINTS
    assert (found.seconds - MONDAY_MORNING).tolist() == [0, 15, 30]


@pytest.mark.parametrize("time", ["", "1970-01-01T00:00:00Z", "0001-01-01T00:00:00", TIMES[0]])
def test_times_that_are_missing_or_made_up_leave_the_points(read, time):
    (found,) = read(in_gpx(track(segment([time] * 3))))
    assert found.points.tolist() == POINTS and not found.is_timed


def test_tracks_stay_apart_and_so_do_segments_that_do_not_follow_in_time(read):
    elsewhere = (np.array(POINTS) + 1).tolist()
    text = in_gpx(track(segment(), segment(points=elsewhere)) + track(*[segment([""] * 3)] * 2))
    assert [each.points.tolist() for each in read(text)] == [POINTS, elsewhere, POINTS, POINTS]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (in_gpx('<wpt lat="51" lon="10"/>'), "only waypoints or a planned route"),
        (in_gpx('<rte><rtept lat="51" lon="10"/></rte>'), "only waypoints or a planned route"),
        (in_gpx(track("<trkseg/>")), "no track points"),
        (CLEAN[:-30], "not well-formed XML"),
        (CLEAN.replace("<gpx", '<!DOCTYPE gpx [<!ENTITY a "b">]><gpx'), "DOCTYPE"),
        (" \n", "empty"),
        ("<kml/>", "not GPX: it starts with <kml>"),
        (in_gpx("<a>" * 100), "nested"),
        (gzip.compress(CLEAN.encode(), mtime=0), "compressed"),
        (CLEAN.replace("51.002", "51,002"), "line 4, a point's lat is '51,002'"),
        (CLEAN.replace("51.002", "nan"), "lat is 'nan'"),
        (CLEAN.replace("10.001", "181"), "lon is '181'"),
        (CLEAN.replace('lon="10.001"', ""), "lon is ''"),
        (CLEAN.replace(TIMES[1], "04/01/2027 07:00"), "time is '04/01/2027 07:00'"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(BadFile, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("limit", "value", "content", "cause"),
    [
        ("MAX_MEGABYTES", 1, CLEAN + " " * 2**20, "1 MB"),
        ("MAX_POINTS", 2, CLEAN.replace("<gpx", "<<gpx"), "2 track points"),  # before parsing
        ("MAX_POINTS", 2, declaring("UTF-16"), "2 track points"),
        ("MAX_SEGMENTS", 2, in_gpx(track(*[segment()] * 3)), "2 track segments"),
    ],
    ids=["size", "points", "points in UTF-16", "segments"],
)
def test_a_file_past_a_limit_is_refused(read, monkeypatch, limit, value, content, cause):
    monkeypatch.setattr(gpx, limit, value)
    with pytest.raises(BadFile, match=f"over the limit of {cause}"):
        read(content)

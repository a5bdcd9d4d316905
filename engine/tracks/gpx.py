"""Read the tracks of a GPX 1.0 or 1.1 file. Elements go by their local names."""

import math
from array import array
from datetime import UTC, datetime
from pathlib import Path
from xml.parsers import expat

import numpy as np

from engine.tracks.track import Track
from maps.arrays import Floats
from maps.errors import BadFile

MAX_MEGABYTES = 128
MAX_POINTS = 1_000_000
MAX_SEGMENTS = 10_000
_MAX_DEPTH = 50
_YEARS = range(1980, 2200)  # recorders write 0001 or 1970 for a time that they do not know

_TRACK = "/gpx/trk"
_ACTIVITY = f"{_TRACK}/type"
_SEGMENT = f"{_TRACK}/trkseg"
_POINT = f"{_SEGMENT}/trkpt"
_TIME = f"{_POINT}/time"
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"BZh")
_PLANS = ("/gpx/wpt", "/gpx/rte")


def read_tracks(file: Path) -> list[Track]:
    """At least one, or BadFile. Its message says what is wrong, without naming the file."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise BadFile(f"It cannot be read: {error.strerror}.") from error
    if len(data) > MAX_MEGABYTES * 2**20:
        raise _too_large(f"{MAX_MEGABYTES} MB")
    if data.count(b"<trkpt") > MAX_POINTS:  # far quicker than finding out by parsing
        raise _too_large(f"{MAX_POINTS:,} track points")
    if not data or data.isspace():
        raise BadFile("It is empty.")
    if data.startswith(_ARCHIVES):
        raise BadFile("It is compressed. Unpack it first.")
    return _Reader().read(data.lstrip())


class _Reader:
    def __init__(self) -> None:
        # All that is read here is ASCII, so this does for any encoding. A BOM overrides it.
        self._parser = expat.ParserCreate("iso-8859-1")
        self._parser.StartDoctypeDeclHandler = _refuse_doctype
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._paths = [""]
        self._text: list[str] = []
        self._fixes = array("d")  # lon, lat and seconds, for the track that is open
        self._segment_starts: list[int] = []
        self._activity = ""
        self._points = self._segments = 0
        self._has_plans = False
        self._tracks: list[Track] = []

    def read(self, data: bytes) -> list[Track]:
        try:
            self._parser.Parse(data, True)
        except expat.ExpatError as error:
            raise BadFile(f"It is not well-formed XML ({error}).") from error
        if self._tracks:
            return self._tracks
        if self._has_plans:
            raise BadFile("It holds only waypoints or a planned route, and no recorded track.")
        raise BadFile("It holds no track points.")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        path = f"{self._paths[-1]}/{name.rpartition(':')[2][:20]}"
        self._paths.append(path)
        if path == _POINT:
            self._points += 1
            if self._points > MAX_POINTS:
                raise _too_large(f"{MAX_POINTS:,} track points")
            lon, lat = self._degrees(attributes, "lon", 180), self._degrees(attributes, "lat", 90)
            self._fixes.extend((lon, lat, math.nan))
        elif path in (_TIME, _ACTIVITY):
            self._text = []
            self._parser.CharacterDataHandler = self._text.append
        elif path == _SEGMENT:
            self._segments += 1
            if self._segments > MAX_SEGMENTS:
                raise _too_large(f"{MAX_SEGMENTS:,} track segments")
            self._segment_starts.append(len(self._fixes) // 3)
        elif path in _PLANS:
            self._has_plans = True
        elif len(self._paths) == 2 and path != "/gpx":
            raise BadFile(f"It is not GPX: it starts with <{name[:40]}>.")
        elif len(self._paths) > _MAX_DEPTH:
            raise BadFile(f"It is not GPX: its elements are nested {_MAX_DEPTH} deep.")

    def _end(self, _name: str) -> None:
        path = self._paths.pop()
        if path in (_TIME, _ACTIVITY):
            self._parser.CharacterDataHandler = None
            text = "".join(self._text).strip()
            if path == _ACTIVITY:
                self._activity = text
            elif text:
                self._fixes[-1] = self._seconds(text)
        elif path == _TRACK and self._segment_starts:
            fixes = np.array(self._fixes).reshape(-1, 3)
            self._tracks += _tracks_of(fixes, self._segment_starts, self._activity)
            self._fixes, self._segment_starts, self._activity = array("d"), [], ""

    def _degrees(self, attributes: dict[str, str], name: str, limit: int) -> float:
        text = attributes.get(name, "")
        try:
            if abs(degrees := float(text)) <= limit:
                return degrees
        except ValueError:
            pass
        raise self._bad_value(name, text, f"a number from -{limit} to {limit}, such as 41.15")

    def _seconds(self, text: str) -> float:
        try:
            moment = datetime.fromisoformat(text.upper())
        except ValueError:
            raise self._bad_value("time", text, "like 2027-01-04T08:00:00Z") from None
        if moment.year not in _YEARS:
            return math.nan
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()

    def _bad_value(self, name: str, text: str, wanted: str) -> BadFile:
        line = self._parser.CurrentLineNumber
        return BadFile(f"On line {line}, a point's {name} is {text[:40]!r}; it must be {wanted}.")


def _tracks_of(fixes: Floats, segment_starts: list[int], activity: str) -> list[Track]:
    """Recorders start a segment at each loss of signal, so those that follow in time are joined."""
    groups: list[list[Floats]] = []
    for segment in map(_in_time_order, filter(len, np.split(fixes, segment_starts[1:]))):
        if groups and groups[-1][-1][-1, 2] <= segment[0, 2]:
            groups[-1].append(segment)
        else:
            groups.append([segment])
    joined = (_in_time_order(np.concatenate(group)) for group in groups)
    return [Track(each[:, :2], each[:, 2], activity) for each in joined]


def _in_time_order(fixes: Floats) -> Floats:
    """With a time of its own for each fix; or with none, if the times do not show any passing."""
    times = fixes[:, 2]
    timed = np.flatnonzero(~np.isnan(times))
    if len(fixes) > 1 and len(np.unique(times[timed])) < 2:
        return fixes * (1, 1, np.nan)
    filled = np.interp(np.arange(len(times)), timed, times[timed]) if len(timed) else times
    seconds, firsts = np.unique(filled, return_index=True)
    return np.column_stack([fixes[firsts, :2], seconds])


def _refuse_doctype(*_: object) -> None:
    raise BadFile("It has a DOCTYPE, which GPX never needs and which is unsafe to read.")


def _too_large(limit: str) -> BadFile:
    return BadFile(f"It is over the limit of {limit} a file. Export it in parts.")

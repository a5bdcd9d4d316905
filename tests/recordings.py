"""Simulated GPS recordings, and the GPX files that hold them."""

from datetime import UTC, datetime

import numpy as np

from engine.tracks.track import Track
from maps.geometry import METRES_PER_DEGREE, distances_m, wrapped

MONDAY_MORNING = datetime(2027, 1, 4, 7, tzinfo=UTC).timestamp()
GPX_1_1 = 'version="1.1" xmlns="http://www.topografix.com/GPX/1/1"'


def recorded(line, every_s=1, km_h=36, start=MONDAY_MORNING, halts=()):
    """A steady drive along [lon, lat] points. A halt is (share of the way, seconds)."""
    line = np.array(line)
    along = np.append(0, distances_m(line[:-1], line[1:]).cumsum())
    marks, waits = [0], [0]
    for share, seconds in sorted(halts):
        marks += [share * along[-1]] * 2
        waits += [0, seconds]
    marks = np.array([*marks, along[-1]])
    clock = marks / (km_h / 3.6) + np.cumsum([*waits, 0])
    seconds = np.arange(0, clock[-1] + every_s, every_s)
    metres = np.interp(seconds, clock, marks)
    return Track(np.column_stack([np.interp(metres, along, a) for a in line.T]), start + seconds)


def noisy(track, metres, random, wild_share=0.0):
    """Errors that drift over some 15 s, with jitter on top; and a share of fixes far out."""
    drift = random.normal(size=track.points.shape)
    for fix, kept in enumerate(np.exp(-np.diff(track.seconds) / 15), 1):
        drift[fix] = kept * drift[fix - 1] + np.sqrt(1 - kept**2) * drift[fix]
    errors = metres * (0.8 * drift + 0.6 * random.normal(size=drift.shape))
    is_wild = random.random((len(track), 1)) < wild_share
    errors += is_wild * random.normal(scale=200, size=drift.shape)
    squeeze = np.cos(np.radians(track.points[0, 1]))
    return Track(track.points + errors / METRES_PER_DEGREE / (squeeze, 1), track.seconds)


def joined(*tracks):
    """One after another, a second apart."""
    seconds = tracks[0].seconds
    for track in tracks[1:]:
        seconds = np.append(seconds, track.seconds - track.seconds[0] + seconds[-1] + 1)
    return Track(np.vstack([track.points for track in tracks]), seconds)


def untimed(track):
    return Track(track.points, track.seconds * np.nan)


def segment_xml(track, decimals=6):
    def time(seconds):
        if np.isnan(seconds):
            return ""
        return f"<time>{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}</time>"

    points = (
        f'<trkpt lat="{lat:.{decimals}f}" lon="{wrapped(lon):.{decimals}f}">{time(at)}</trkpt>\n'
        for (lon, lat), at in zip(track.points.tolist(), track.seconds.tolist(), strict=True)
    )
    return f"<trkseg>\n{''.join(points)}</trkseg>"


def in_gpx(body, attributes=GPX_1_1):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<gpx {attributes}>\n{body}\n</gpx>\n'


def gpx_of(*tracks, decimals=6):
    return in_gpx("".join(f"<trk>{segment_xml(track, decimals)}</trk>" for track in tracks))

"""Where in the world a map is: its country, its time zone and its side of the road."""

from importlib import resources
from typing import NamedTuple

import numpy as np
import tzfpy

from maps.compiler.segments import Segments
from maps.geometry import wrapped

_DRIVING_ON_THE_LEFT = """
    AG AI AU BB BD BM BN BS BT BW CC CK CX CY DM FJ FK GB GD GG GS GY HK ID IE IM IN JE JM JP KE
    KI KN KY LC LK LS MO MS MT MU MV MW MY MZ NA NF NP NR NU NZ PG PK PN SB SC SG SH SR SZ TC TH
    TK TL TO TT TV TZ UG VC VG VI WS ZA ZM ZW
""".split()  # noqa: SIM905


class Region(NamedTuple):
    country: str  # ISO 3166-1; "" at sea
    time_zone: str
    drives_on_left: bool


def find_region(segments: Segments, driving_side: str | None) -> Region:
    """`driving_side` is the user's word, if any: "left" or "right"."""
    points = segments.node_points[:: 1 + len(segments.node_points) // 10_000]
    lon, lat = points[np.abs(points - np.median(points, axis=0)).sum(axis=1).argmin()].tolist()
    time_zone = tzfpy.get_tz(wrapped(lon), lat) or "Etc/UTC"
    country = _country_of(time_zone, lon, lat)
    side = driving_side or _side_tagged(segments, country)
    if side:
        return Region(country, time_zone, side == "left")
    on_left = country in _DRIVING_ON_THE_LEFT if country else _roundabouts_run_clockwise(segments)
    return Region(country, time_zone, on_left)


def _country_of(time_zone: str, lon: float, lat: float) -> str:
    # Northern Vietnam shares Thailand's zone, but not its side of the road.
    if time_zone == "Asia/Bangkok" and ((lat > 18.5 and lon > 102) or (lat > 16 and lon > 105.1)):
        return "VN"
    table = (resources.files("tzdata.zoneinfo") / "zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return next((row[0] for row in rows if row[2] == time_zone), "")


def _side_tagged(segments: Segments, country: str) -> str | None:
    """An extract may also hold the relation of a neighbour that drives on the other side."""
    sides = {
        relation.tags.get("ISO3166-1", relation.tags.get("ISO3166-1:alpha2")): side
        for relation in segments.extract.relations
        if (side := relation.tags.get("driving_side")) in ("left", "right")
        and (relation.tags.get("admin_level", "2") == "2" or "ISO3166-1" in relation.tags)
    }
    if country in sides:
        return sides[country]
    return next(iter(sides.values())) if len(set(sides.values())) == 1 else None


def _roundabouts_run_clockwise(segments: Segments) -> bool:
    """By the sign of the area that they enclose."""
    sizes = np.diff(segments.point_start)
    circling = segments.of_way(lambda rule: rule.roundabout, bool).repeat(sizes)
    circling[segments.point_start[1:] - 1] = False
    starts = np.flatnonzero(circling)
    origin = segments.points_at(starts[:1])
    before, after = segments.points_at(starts) - origin, segments.points_at(starts + 1) - origin
    return bool(((after[:, 0] - before[:, 0]) * (after[:, 1] + before[:, 1])).sum() > 0)

"""A map's roads as GraphML: a directed edge for each way that a car may drive a segment.

Every value is a string, since osmnx loads nothing else.
"""

import bz2
import gzip
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

import numpy as np

from maps.compiler.junctions import Junctions
from maps.compiler.segments import Segments
from maps.compiler.times import side_minutes
from maps.credit import ATTRIBUTION
from maps.files import replacing
from maps.geometry import wrapped
from maps.manifest import SOURCE, Report
from maps.osm.extract import Tags
from maps.osm.reader import read_extract
from maps.progress import Progress, part_of
from maps.road_map import RoadMap
from maps.rules.access import Access
from maps.rules.ways import DIRECTIONS, read_way
from maps.signs import read_sign

_NODE_TAGS = ("highway", "junction", "ref")
_WAY_TAGS = (
    "highway", "route", "name", "ref", "junction", "service", "bridge", "tunnel", "lanes",
    "surface", "tracktype",
)  # fmt: skip
_KEYS = {
    "graph": ("crs", "created_with", "simplified", "name", "attribution"),
    "node": ("x", "y", "street_count", *_NODE_TAGS),
    "edge": (
        "osmid", "oneway", "reversed", "length", "travel_time", "speed_kph", "geometry",
        "maxspeed", "access", "motorcar", "toll", "destination", "destination:ref", "duration",
        *_WAY_TAGS,
    ),
}  # fmt: skip
_KEY_IDS = {
    pair: f"d{number}"
    for number, pair in enumerate((kind, key) for kind, keys in _KEYS.items() for key in keys)
}
_PACKERS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
}  # networkx goes by the suffix


class Exported(NamedTuple):
    nodes: int
    edges: int


def export_graphml(road_map: RoadMap, file: Path, progress: Progress) -> Exported:
    # The compiled graph has dropped OpenStreetMap's ids and tags, so the source is read again.
    extract = read_extract([road_map.folder / SOURCE], progress=part_of(progress, 0, 0.3))
    streets = _Streets(Segments(extract, Report()))
    about = {"crs": "epsg:4326", "created_with": "Byway", "simplified": True}
    about |= {"name": road_map.info.name, "attribution": ATTRIBUTION}
    pack = _PACKERS.get(file.suffix)
    with replacing(file) as raw, pack(raw, "wb") if pack else nullcontext(raw) as stream:
        stream.write(_opening().encode())
        for done, element in enumerate(streets.elements()):
            if done % 1000 == 0:
                progress(f"Writing {file.name}", 0.3 + 0.7 * done / sum(streets.size))
            stream.write(element.encode())
        stream.write(f"{_data('graph', about)}\n</graph>\n</graphml>\n".encode())
    return streets.size


class _Streets:
    def __init__(self, segments: Segments) -> None:
        self._segments, self._extract = segments, segments.extract
        self._seconds = side_minutes(segments, Junctions(segments)) * 60
        self._way_data = lru_cache(maxsize=10_000)(self._read_way)
        self._tail_ids = self._extract.node_ids[segments.node_source][segments.side_tail]
        # A plain graph cannot say that a node is closed, so each road ends at its own copy.
        self._is_barred = segments.of_node(lambda rule: rule.access is Access.CLOSED, bool)
        spare_ids = count(min(int(self._tail_ids.min()), 0) - 1, -1)
        for node in np.flatnonzero(self._is_barred).tolist():
            sides = segments.node_sides[segments.node_start[node] : segments.node_start[node + 1]]
            self._tail_ids[sides[1:]] = [next(spare_ids) for _ in sides[1:]]
        self._node_ids, self._a_side, self._degrees = np.unique(
            self._tail_ids, return_index=True, return_counts=True
        )
        self.size = Exported(len(self._node_ids), int(segments.side_open.sum()))

    def elements(self) -> Iterator[str]:
        segments, extract = self._segments, self._extract
        for node_id, side, degree in zip(self._node_ids, self._a_side, self._degrees, strict=True):
            source = segments.node_source[segments.side_tail[side]]
            lon, lat = extract.node_points[source].tolist()
            data = {"x": f"{wrapped(lon):.7f}", "y": f"{lat:.7f}", "street_count": degree}
            tags = _picked(extract.tags(extract.node_tags[source]), _NODE_TAGS)
            yield f'<node id="{node_id}">{_data("node", data | tags)}</node>\n'
        parallel: Counter[tuple[int, int]] = Counter()
        for side in np.flatnonzero(segments.side_open).tolist():
            ends = int(self._tail_ids[side]), int(self._tail_ids[side ^ 1])
            opening = f'<edge source="{ends[0]}" target="{ends[1]}" id="{parallel[ends]}">'
            parallel[ends] += 1
            yield f"{opening}{_data('edge', self._edge_data(side))}</edge>\n"

    def _edge_data(self, side: int) -> dict[str, object]:
        segments, (segment, backward) = self._segments, divmod(side, 2)
        way, metres, seconds = segments.way[segment], segments.metres[segment], self._seconds[side]
        is_one_way = bool(segments.one_way[segment])
        data: dict[str, object] = {
            "osmid": self._extract.way_ids[way],
            "oneway": is_one_way,
            "reversed": bool(backward) and not is_one_way,
            "length": f"{metres:.3f}",
            "travel_time": f"{seconds:.3f}",
            "speed_kph": f"{3.6 * metres / max(seconds, 1e-9):.2f}",
            **self._way_data(int(self._extract.way_tags[way]), backward),
        }
        if "route" in data:
            data["duration"] = f"{seconds / 60:.3f}"
        line = segments.points_at(slice(*segments.point_start[segment : segment + 2]))
        if len(line) > 2:
            corners = line[:: -1 if backward else 1].tolist()
            text = ", ".join(f"{wrapped(lon):.7f} {lat:.7f}" for lon, lat in corners)
            data["geometry"] = f"LINESTRING ({text})"
        return data

    def _read_way(self, tag_set: int, backward: int) -> Tags:
        """What holds for a car in one direction, however it was tagged."""
        tags = self._extract.tags(tag_set)
        rule = read_way(tags)
        assert rule is not None
        passage, sign = rule.passages[backward], read_sign(tags, DIRECTIONS[backward])
        is_public = passage.access is Access.OPEN
        return _picked(tags, _WAY_TAGS) | {
            "maxspeed": f"{passage.limit_kmh:.5g}" if passage.limit_kmh else "",
            "access": "" if is_public else "destination",
            "motorcar": "yes" if is_public else "destination",
            "toll": "yes" if passage.toll else "",
            "destination": sign.toward,
            "destination:ref": sign.toward_ref,
        }


def _picked(tags: Tags, keys: tuple[str, ...]) -> Tags:
    return {key: tags[key] for key in keys if key in tags}


def _opening() -> str:
    keys = (
        f'<key id="{key_id}" for="{kind}" attr.name="{key}" attr.type="string"/>\n'
        for (kind, key), key_id in _KEY_IDS.items()
    )
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        f'{"".join(keys)}<graph edgedefault="directed">\n'
    )


def _data(kind: str, values: Mapping[str, object]) -> str:
    return "".join(
        f'<data key="{_KEY_IDS[kind, key]}">{escape(str(value))}</data>'
        for key, value in values.items()
        if value != ""
    )

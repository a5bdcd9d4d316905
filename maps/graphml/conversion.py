"""GraphML files, turned into OpenStreetMap data that the importer can read."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple, TextIO
from xml.sax.saxutils import quoteattr

from maps.errors import BadFile
from maps.geometry import wrapped
from maps.graphml.parsing import Element, is_graphml, parse
from maps.graphml.tags import tags_of, two_way
from maps.osm.extract import Tags
from maps.progress import Progress

WARNING = (
    "GraphML holds no turn restrictions, so routes on this map may make forbidden turns. "
    "It also lacks house numbers, and usually tolls, barriers and many signals."
)

type Point = tuple[float, float]  # lon, lat

_LINE = re.compile(r"LINESTRING[\sZM]*\((.*)\)", re.IGNORECASE | re.DOTALL)
_IN_DEGREES = re.compile(r"epsg:(4326|4269|4258)|longlat|crs84|wgs ?84$", re.IGNORECASE)
_PROJECTED = (
    "its coordinates are not degrees. In osmnx, save it after project_graph(G, to_latlong=True)"
)


class _Node(NamedTuple):
    """Files that overlap share those with the same id and position."""

    id: str
    point: Point


class _Course(NamedTuple):
    start: _Node
    between: tuple[Point, ...]
    end: _Node

    def reversed(self) -> _Course:
        return _Course(self.end, self.between[::-1], self.start)


@contextmanager
def as_osm_files(
    paths: Sequence[Path], scratch_in: Path, progress: Progress
) -> Iterator[Sequence[Path]]:
    """The paths themselves, unless they are GraphML."""
    graphs = list(filter(is_graphml, paths))
    if not graphs:
        yield paths
        return
    if len(graphs) < len(paths):
        raise BadFile(f"{graphs[0].name} is GraphML, which can be joined only with other GraphML.")
    streets = _Streets()
    for path in paths:
        streets.add(path, progress)
    with tempfile.TemporaryDirectory(dir=scratch_in) as scratch:
        file = Path(scratch) / "streets.osm"
        with file.open("w", encoding="utf-8") as stream:
            streets.write(stream)
        del streets
        yield [file]


class _Streets:
    def __init__(self) -> None:
        self._nodes: dict[_Node, Tags] = {}
        self._edges: dict[tuple[_Course, str], Tags] = {}  # a path may share a road's course

    def add(self, path: Path, progress: Progress) -> None:
        nodes: dict[str, _Node] = {}
        early: list[Element] = []  # GraphML lets an edge come before its nodes

        def take(element: Element) -> None:
            kind, attributes, data = element
            if kind == "node":
                node = _Node(attributes.get("id", ""), _position(data))
                nodes[node.id], self._nodes[node] = node, tags_of(data)
            elif kind == "edge" and all(end in nodes for end in _ends(element)):
                self._add_edge(element, nodes)
            elif kind == "edge":
                early.append(element)
            elif not _IN_DEGREES.search(data.get("crs", "epsg:4326")):
                raise ValueError(_PROJECTED)
            else:
                for edge in early:
                    self._add_edge(edge, nodes)

        parse(path, take, lambda: progress(f"Reading {path.name}", 0.0))

    def write(self, stream: TextIO) -> None:
        numbers, next_number = {}, count(1)

        def write_node(point: Point, tags: Tags) -> int:
            number, (lon, lat) = next(next_number), point
            stream.write(
                f'<node id="{number}" lon="{lon:.7f}" lat="{lat:.7f}">{_xml(tags)}</node>\n'
            )
            return number

        stream.write('<osm version="0.6">\n')
        for node, tags in self._nodes.items():
            numbers[node] = write_node(node.point, tags)
        for way, (course, tags) in enumerate(self._ways(), 1):
            between = [write_node(point, {}) for point in course.between]
            refs = (
                f'<nd ref="{n}"/>' for n in (numbers[course.start], *between, numbers[course.end])
            )
            stream.write(f'<way id="{way}">{"".join(refs)}{_xml(tags)}</way>\n')
        stream.write("</osm>\n")

    def _add_edge(self, edge: Element, nodes: dict[str, _Node]) -> None:
        for missing in set(_ends(edge)) - nodes.keys():
            raise ValueError(f"an edge leads to the node {missing!r}, which is not there")
        start, end = (nodes[name] for name in _ends(edge))
        line = _line(edge.data.get("geometry", ""))
        if line[-1:] == [start.point] != line[:1]:
            line.reverse()
        course, tags = _Course(start, tuple(line[1:-1]), end), tags_of(edge.data)
        kind = tags.get("route") or tags.setdefault("highway", "road")
        self._edges[course, kind] = tags
        is_one_way = edge.data.get("oneway", "").lower() in ("true", "yes", "1")
        if edge.attributes["directed"] == "false" and not is_one_way:
            self._edges[course.reversed(), kind] = tags

    def _ways(self) -> Iterator[tuple[_Course, Tags]]:
        """Two edges that run opposite ways along one line are one street."""
        while self._edges:
            (course, kind), tags = self._edges.popitem()
            back = self._edges.pop((course.reversed(), kind), None)
            if back is None:
                yield course, tags | {"oneway": "yes"}
            else:
                yield course.reversed(), two_way(back, tags) | {"oneway": "no"}


def _ends(edge: Element) -> tuple[str, str]:
    """In an undirected graph, osmnx notes which way an edge ran."""
    ends = edge.attributes.get("source", ""), edge.attributes.get("target", "")
    is_turned = edge.attributes["directed"] == "false" and edge.data.get("from") == ends[1]
    return (ends[1], ends[0]) if is_turned else ends


def _position(data: dict[str, str]) -> Point:
    for lon, lat in (("x", "y"), ("lon", "lat")):
        if lon in data and lat in data:
            return _point(data[lon], data[lat])
    raise ValueError("a node has no x and y")


def _line(geometry: str) -> list[Point]:
    if geometry in ("", "nan", "None"):
        return []
    if not (found := _LINE.fullmatch(geometry)):
        raise ValueError(f"the geometry {geometry[:40]!r} is not a LINESTRING")
    corners = (corner.split() for corner in found[1].split(","))
    return [_point(lon, lat) for lon, lat, *_ in corners]


def _point(x: str, y: str) -> Point:
    lon, lat = float(x), float(y)
    if not (abs(lon) <= 360 and abs(lat) <= 90):
        raise ValueError(_PROJECTED)
    return round(wrapped(lon), 7), round(lat, 7)


def _xml(tags: Tags) -> str:
    return "".join(f"<tag k={quoteattr(k)} v={quoteattr(v)}/>" for k, v in tags.items())

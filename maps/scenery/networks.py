"""Roads and rivers: lines that are chained into strokes and thinned out together."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from maps.arrays import Ints
from maps.graph import RoadClass
from maps.osm.extract import Extract, Tags
from maps.rules.access import Access
from maps.rules.ways import read_way
from maps.scenery.detail import line_reaches
from maps.scenery.features import Layer, Names, tagged
from maps.scenery.lines import Pieces
from maps.scenery.store import Kind
from maps.scenery.strokes import strokes_of

# The share of dots that may be inked before lesser lines are left out.
_ROAD_INK = 0.2
_RIVER_INK = 0.015
# A line outweighs one of the next rank that is up to this number squared times as long.
_RANK_WEIGHT = 2.0


class _Class(NamedTuple):
    kind: Kind
    rank: int  # lower is more important
    carriageways: int = 1  # of a divided road, which far out share most of their dots


_ROADS = {
    RoadClass.MOTORWAY: _Class(Kind.HIGHWAY, 0),
    RoadClass.TRUNK: _Class(Kind.HIGHWAY, 1),
    RoadClass.PRIMARY: _Class(Kind.MAIN_ROAD, 2),
    RoadClass.SECONDARY: _Class(Kind.MAIN_ROAD, 3),
    RoadClass.TERTIARY: _Class(Kind.THROUGH_ROAD, 4),
    RoadClass.SERVICE: _Class(Kind.STREET, 8),
    RoadClass.FERRY: _Class(Kind.FERRY, 4),
}
_STREET = _Class(Kind.STREET, 6)
_RIVERS = {"river": _Class(Kind.RIVER, 0), "canal": _Class(Kind.RIVER, 1)}


def roads(extract: Extract, names: Names) -> Layer:
    ways = tagged(extract, extract.way_tags, rb"highway=|route=")
    return _network(extract, ways, _road_class, names, _ROAD_INK)


def rivers(extract: Extract, names: Names) -> Layer:
    ways = tagged(extract, extract.way_tags, rb"waterway=")
    return _network(extract, ways, _river_class, names, _RIVER_INK)


def _road_class(tags: Tags) -> _Class | None:
    rule = read_way(tags)
    if rule is None:
        return None
    if rule.link:
        return _Class(Kind.THROUGH_ROAD, 6)
    found = _ROADS.get(rule.road_class, _STREET)
    one_way = any(passage.access is Access.CLOSED for passage in rule.passages)
    return found._replace(carriageways=2) if one_way and found.kind <= Kind.MAIN_ROAD else found


def _river_class(tags: Tags) -> _Class | None:
    return _RIVERS.get(tags.get("waterway", "")) if tags.get("tunnel", "no") == "no" else None


def _network(
    extract: Extract,
    ways: Ints,
    classify: Callable[[Tags], _Class | None],
    names: Names,
    max_ink: float,
) -> Layer:
    def read(tags: Tags) -> tuple[int, int, int, int]:
        found = classify(tags)
        return (*found, names.of(tags)) if found else (-1, 0, 0, 0)

    readings, which = extract.read_tags(extract.way_tags[ways], read)
    table = np.array(readings, np.int32).reshape(-1, 4)[which]
    drawn = np.flatnonzero(table[:, 0] >= 0)
    pieces = Pieces.of(extract, ways[drawn])
    kinds, ranks, carriageways, numbers = table[drawn[pieces.ways]].T
    lines = pieces.lines(extract)
    strokes = strokes_of(pieces, lines, ranks, numbers)
    reaches, order = line_reaches(lines, strokes, _RANK_WEIGHT**-ranks, carriageways**-0.5, max_ink)
    return Layer(lines, kinds, reaches, numbers, order)

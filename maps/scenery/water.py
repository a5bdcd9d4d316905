"""Lakes and the sea: their shores, their names and the area they cover."""

from collections.abc import Iterator

import numpy as np

from maps.arrays import Floats, Ints
from maps.osm.extract import Extract, Tags
from maps.scenery import rings
from maps.scenery.features import Layer, Names, tagged
from maps.scenery.fill import Crossings
from maps.scenery.lines import Lines, Pieces
from maps.scenery.store import GRIDS, MIN_GRID_PER_DOT, Kind, square_keys

# Sizes in dots, as the root of the area, below which water is left out or goes unnamed.
_MIN_LAKE_DOTS = 5
_MIN_NAMED_DOTS = 10
# A coast that would put more of the roads under water is broken, and stays a line.
_MAX_DROWNED_SHARE = 0.2
_ROAD_SAMPLES = 2000


class Water:
    def __init__(self, extract: Extract, names: Names, roads: Floats) -> None:
        """`roads` are points on roads, which tell land from sea."""
        self._extract = extract
        self._shores: list[tuple[Floats, float]] = []  # each with its reach
        self._rings: list[tuple[Floats, float]] = []
        self._labels: list[tuple[Floats, float, int]] = []  # point, reach and name
        for tags, outer, inner in self._lakes():
            self._add_lake(outer, inner, names.of(tags))
        coastline = tagged(extract, extract.way_tags, rb"natural=coastline")
        coast = rings.chained(self._parts(coastline), may_reverse=False)
        self._shores += [(chain, _reach_of(chain)) for chain in coast]
        self._sea = _sea(coast, roads) if coast and len(roads) else Lines.of([])

    def shores(self) -> Layer:
        return _layer([(line, reach, 0) for line, reach in self._shores], Kind.SHORE)

    def labels(self) -> Layer:
        return _layer(self._labels, Kind.LAKE)

    def keys(self, grid: int) -> Ints:
        """Where water begins and ends along the rows of this grid."""
        lakes = [ring for ring, reach in self._rings if reach >= grid * MIN_GRID_PER_DOT]
        sea = Crossings.of(self._sea, grid).inside()
        return Crossings.of(Lines.of(lakes), grid).inside().plus(sea).inside().keys

    def _parts(self, ways: Ints) -> list[Floats]:
        return Pieces.of(self._extract, ways).lines(self._extract).each()

    def _lakes(self) -> Iterator[tuple[Tags, list[Floats], list[Floats]]]:
        """Tags, outer ways and inner ways."""
        extract, in_relations = self._extract, set()
        for relation in extract.relations:
            if relation.tags.get("type") == "multipolygon" and _is_water(relation.tags):
                outer: list[int] = []
                inner: list[int] = []
                for member in relation.members:
                    if member.kind == "w" and (way := extract.position_of(member)) >= 0:
                        (inner if member.role == "inner" else outer).append(way)
                in_relations.update(outer)
                yield (
                    relation.tags,
                    self._parts(np.array(outer, int)),
                    self._parts(np.array(inner, int)),
                )
        for way in tagged(extract, extract.way_tags, rb"natural=water|waterway=|landuse=").tolist():
            tags = extract.tags(extract.way_tags[way])
            if way not in in_relations and _is_water(tags):
                yield tags, self._parts(np.array([way])), []

    def _add_lake(self, outer: list[Floats], inner: list[Floats], name: int) -> None:
        outer, inner = (rings.chained(parts, may_reverse=True) for parts in (outer, inner))
        basins = rings.lake_rings(outer)
        size = sum(map(rings.signed_area, basins)) ** 0.5
        reach = size / _MIN_LAKE_DOTS
        if not reach:
            return
        self._shores += [(chain, reach) for chain in outer]
        self._shores += [(chain, min(reach, _reach_of(chain))) for chain in inner]
        islands = [ring[::-1] for ring in rings.lake_rings(inner)]
        self._rings += [(ring, reach) for ring in basins + islands]
        if name:
            middle = _widest_middle(max(basins, key=rings.signed_area))
            self._labels.append((middle, size / _MIN_NAMED_DOTS, name))


def _is_water(tags: Tags) -> bool:
    return (
        tags.get("natural") == "water"
        or tags.get("waterway") in ("riverbank", "dock")
        or tags.get("landuse") == "reservoir"
    )


def _layer(features: list[tuple[Floats, float, int]], kind: Kind) -> Layer:
    reaches = np.array([reach for _, reach, _ in features])
    names = np.array([name for *_, name in features], int)
    lines = Lines.of([line for line, *_ in features])
    return Layer(lines, np.full(len(names), kind), reaches, names, np.argsort(-reaches))


def _widest_middle(ring: Floats) -> Floats:
    """A point well inside: the middle of the widest span at half the ring's height."""
    x, y = ring.T
    level = (y.min() + y.max()) / 2
    edge = np.flatnonzero(np.diff(y > level))
    crossings = x[edge] + (level - y[edge]) * np.diff(x)[edge] / np.diff(y)[edge]
    spans = np.sort(crossings).reshape(-1, 2)
    return np.array([[spans[np.diff(spans).argmax()].mean(), level]])


def _reach_of(shore: Floats) -> float:
    return float(np.ptp(shore, axis=0).max()) / _MIN_LAKE_DOTS


def _sea(coast: list[Floats], roads: Floats) -> Lines:
    """Outlines whose winding number is positive on the sea."""
    known = np.concatenate([*coast, roads[:: len(roads) // _ROAD_SAMPLES + 1]])
    box = np.array([known.min(axis=0) - 1, known.max(axis=0) + 1])
    if all(rings.is_closed(chain[0], chain[-1]) for chain in coast):
        # Islands only, so the sea goes on beyond them.
        box = (box + np.ptp(box, axis=0).max() * np.array([[-2], [2]])).clip(min=0)
    outline = rings.coast_outline(coast, box)
    # The outline gives the winding number up to a constant, which most roads agree on.
    grid = GRIDS[1]
    columns, rows = (known[sum(map(len, coast)) :] // grid).astype(np.int64).T
    winding = Crossings.of(Lines.of(outline), grid).winding_at(square_keys(columns, rows))
    land = int(np.sort(winding)[len(winding) // 2])
    if np.mean(winding > land) > _MAX_DROWNED_SHARE:
        return Lines.of([])
    return Lines.of(outline + [rings.box_ring(box)[:: 1 if land < 0 else -1]] * abs(land))

"""Ways joined into streets and numbered roads."""

from itertools import pairwise

import numpy as np

from maps.arrays import Floats, Ints, spread, starts_of
from maps.geometry import UNITS_PER_DEGREE, distances_m
from maps.osm.extract import Extract
from maps.places import kinds
from maps.places.gather.entry import Entry
from maps.places.gather.nearby import best_of_each, centres, chained, close_pairs, numbered
from maps.places.gather.objects import shapes_of
from maps.places.gather.tags import CLOSED_TO_CARS, Described, Road
from maps.places.gather.towns import Towns
from maps.places.kinds import Standing
from maps.places.lexicon import identity
from maps.places.schema import JUNCTION

# The widest gap that leaves two ways of one name the same street.
_GAP_M = 200
_GAP_OUTSIDE_TOWNS_M = 600
_GAP_IN_ONE_TOWN_M = 2000
_GAP_IN_MAIN_ROAD_M = 15_000
_NO_ROAD = Road()


class Streets:
    """Works on pieces: a piece is a way under its name, or under one of its numbers."""

    def __init__(self, extract: Extract, by_tag_set: list[Described], towns: Towns) -> None:
        self._extract, self._by_tag_set = extract, by_tag_set
        self._roads = [about.road or _NO_ROAD for about in by_tag_set]
        titles = [_titles(about) for about in by_tag_set]
        self._titles = [title for each in titles for title in each]
        self._signatures = numbered(titles)
        starts = starts_of(map(len, titles))
        self._shapes = shapes_of(extract, np.flatnonzero(np.diff(starts)[extract.way_tags]))
        self._tag_sets = extract.way_tags[self._shapes.ways]
        self._way, self._title = spread(starts[self._tag_sets], starts[self._tag_sets + 1])
        self._middles = self._shapes.middles[self._way]
        self._localities = towns.localities(self._middles)
        self._town = numbered(locality.town for locality in self._localities)
        self._street = self._join_pieces()

    def _join_pieces(self) -> Ints:
        names = numbered(identity(title) for title, _ in self._titles)[self._title]
        is_number = np.array([is_ref for _, is_ref in self._titles], bool)[self._title]
        is_highway = np.array([road.is_highway for road in self._roads])[self._tag_sets[self._way]]
        in_town = np.array([bool(locality.town) for locality in self._localities], bool)
        samples = np.concatenate([self._shapes.ends[self._way], self._middles[:, None]], axis=1)
        # A piece whose name nothing else shares needs no looking at.
        shared = np.bincount(names)[names] > 1
        rules = [
            (shared & in_town, names, _GAP_M),
            (shared & in_town, names * len(names) + self._town, _GAP_IN_ONE_TOWN_M),
            (shared & np.isin(names, names[~in_town]), names, _GAP_OUTSIDE_TOWNS_M),
            (shared & (is_number | is_highway), names, _GAP_IN_MAIN_ROAD_M),
        ]
        pairs = []
        for applies, groups, gap_m in rules:
            pieces = np.flatnonzero(applies)
            dense = np.unique(groups[pieces], return_inverse=True)[1]
            pairs.append(pieces[close_pairs(samples[pieces], dense.repeat(3), gap_m) // 3])
        return chained(len(names), pairs)

    def entries(self) -> list[Entry]:
        """An entry for each street, in its main town, holding those for its other towns."""
        awkwardness = np.array([road.awkwardness for road in self._roads])[self._tag_sets]
        awkwardness = awkwardness[self._way]
        keys = self._street.astype(np.int64) * len(self._town) + self._town
        _, part, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        off_centre = distances_m(centres(self._middles, part)[part], self._middles)
        pieces = best_of_each(part, awkwardness, off_centre)
        no_town = np.array([not self._localities[piece].town for piece in pieces.tolist()], bool)
        closed = awkwardness[pieces] == CLOSED_TO_CARS
        pieces = pieces[np.lexsort((-sizes, no_town, closed, self._street[pieces]))]
        streets: list[Entry] = []
        for street, piece in zip(self._street[pieces].tolist(), pieces.tolist(), strict=True):
            if street == len(streets):
                streets.append(self._entry(piece))
            elif self._localities[piece].town and awkwardness[piece] < CLOSED_TO_CARS:
                streets[-1].other_parts.append(self._entry(piece))
        self._add_aliases(streets)
        counts = np.bincount(self._street).tolist()
        for entry, count, junctions in zip(streets, counts, self._junctions(), strict=True):
            entry.fame, entry.junctions = count, junctions
        return streets

    def _entry(self, piece: int) -> Entry:
        name, _ = self._titles[self._title[piece]]
        lon, lat = self._middles[piece].tolist()
        locality = self._localities[piece]
        return Entry(name, kinds.STREET, Standing.STREET, lon, lat, locality, street=name)

    def _add_aliases(self, streets: list[Entry]) -> None:
        has_aliases = np.array([bool(about.aliases) for about in self._by_tag_set])
        for piece in np.flatnonzero(has_aliases[self._tag_sets[self._way]]).tolist():
            if not self._titles[self._title[piece]][1]:
                street = streets[self._street[piece]]
                aliases = self._by_tag_set[self._tag_sets[self._way[piece]]].aliases
                street.aliases = tuple(dict.fromkeys(street.aliases + aliases))

    def _junctions(self) -> list[bytes]:
        """For each street, where it meets roads of other names."""
        shapes, junction_at = self._shapes, self._junction_numbers()
        junctions = junction_at[shapes.nodes]
        signatures = self._signatures[self._tag_sets][shapes.owners]
        # Each junction keeps one of its signatures; any way that differs shows a meeting.
        kept = np.empty(len(junction_at), signatures.dtype)
        kept[junctions] = signatures
        is_meeting = np.zeros(len(junction_at), bool)
        is_meeting[junctions[kept[junctions] != signatures]] = True
        meetings = np.flatnonzero(is_meeting[junctions])
        starts = np.searchsorted(meetings, shapes.starts)
        pieces, slots = spread(starts[self._way], starts[self._way + 1])
        keys = self._street[pieces].astype(np.int64) << 32 | shapes.nodes[meetings[slots]]
        keys.sort()
        keys = keys[np.diff(keys, prepend=-1) > 0]
        streets, nodes = keys >> 32, keys & 0xFFFFFFFF
        points: Floats = self._extract.node_points[nodes]
        rows = np.empty(len(keys), JUNCTION)
        rows["id"], rows["point"] = junction_at[nodes], np.rint(points * UNITS_PER_DEGREE)
        cuts = np.searchsorted(streets, np.arange(self._street.max(initial=-1) + 2)).tolist()
        return [rows[start:end].tobytes() for start, end in pairwise(cuts)]

    def _junction_numbers(self) -> Ints:
        """Each node's own number, except that all the nodes of a roundabout share one."""
        is_round = np.array([road.roundabout for road in self._roads])
        rings = shapes_of(self._extract, np.flatnonzero(is_round[self._extract.way_tags]))
        nodes, dense = np.unique(rings.nodes, return_inverse=True)
        ring = chained(len(nodes), [np.column_stack([dense, dense[rings.starts[rings.owners]]])])
        numbers = np.arange(len(self._extract.node_ids), dtype=np.int32)
        numbers[nodes] = nodes[best_of_each(ring, nodes)][ring]
        return numbers


def _titles(about: Described) -> tuple[tuple[str, bool], ...]:
    """What a road goes by, each with whether it is a number."""
    if about.road is None:
        return ()
    refs = tuple((ref, True) for ref in about.road.refs if ref != about.name)
    return ((about.name, False), *refs) if about.name else refs

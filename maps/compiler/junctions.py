"""Where a driver sees a junction, and which way each road leaves it."""

import math

import numpy as np

from maps.arrays import Bools, Floats, Ints, in_blocks
from maps.compiler.connectivity import groups_of
from maps.compiler.segments import Segments
from maps.geometry import headings, offsets_m

HEADING_OVER_M = 20.0
ONE_JUNCTION_M = 30.0
# The diagonal of a crossing of two divided roads. It stops a row of side streets merging.
_WIDEST_JUNCTION_M = ONE_JUNCTION_M * math.sqrt(2)
_LONGEST_FLARE_M = 80.0


class Junctions:
    def __init__(self, segments: Segments) -> None:
        self._segments = segments
        self.is_arm: Bools = segments.of_way(lambda rule: rule.makes_junctions, bool)
        self.node_arms = segments.count_at_nodes(self.is_arm)
        self.is_intersection: Bools = self.node_arms >= 3
        self.is_roundabout: Bools = segments.of_way(lambda rule: rule.roundabout, bool)
        self.node_on_roundabout: Bools = segments.count_at_nodes(self.is_roundabout) > 0
        self.side_onward = self._onward_sides()

        going_on = np.flatnonzero(self.side_onward >= 0)
        self.stretch = groups_of(len(segments), going_on // 2, self.side_onward[going_on] // 2)
        self.stretch_metres: Floats = np.bincount(self.stretch, segments.metres).astype(float)
        self.side_heading: Floats = in_blocks(2 * len(segments), self._leaving_headings)

        stretches, ends = self._stretches_between_intersections()
        self.is_inside_junction: Bools = np.isin(self.stretch, self._inner(stretches, ends))
        self.node_by_roundabout = self.node_on_roundabout | self._approaches(stretches, ends)

    def arriving_heading(self, sides: Ints) -> Floats:
        back: Floats = self.side_heading[sides ^ 1]
        return back + 180

    def _onward_sides(self) -> Ints:
        """The side that carries on from each side where there is no junction, else -1."""
        segments = self._segments
        sides, head = np.arange(2 * len(segments), dtype=np.int32), segments.side_head
        onward = np.full(len(sides), -1, np.int32)
        for among, count in (
            (self.is_arm.repeat(2), self.node_arms),
            (np.ones(len(sides), bool), segments.node_degree),
        ):
            # Of two sides that leave a node, their sum less one is the other.
            both = np.bincount(segments.side_tail, sides * among)
            through = among & (count == 2)[head]
            onward[through] = both[head[through]] - (sides[through] ^ 1)
        return onward

    def _leaving_headings(self, sides: Ints) -> Floats:
        segments, side = self._segments, sides.copy()
        ahead = np.full(len(side), HEADING_OVER_M)
        for _ in range(4):
            length = segments.metres[side // 2]
            hop = (ahead > length) & (self.side_onward[side] >= 0)
            ahead[hop] -= length[hop]
            side[hop] = self.side_onward[side[hop]]
        length = segments.metres[side // 2]
        # Just short of the far end, where the next segment's first point has the same mileage.
        ahead = np.minimum(ahead, length * 0.999)
        distinct, which = np.unique(side // 2, return_inverse=True)
        points, starts, mileage = segments.lines(distinct)
        wanted = mileage[starts[which]] + np.where(side & 1, length - ahead, ahead)
        reached = [np.interp(wanted, mileage, axis) for axis in points.T]
        origins = segments.node_points[segments.side_tail[sides]]
        return headings(origins, np.column_stack(reached)).astype(np.float32)

    def _stretches_between_intersections(self) -> tuple[Ints, Ints]:
        """Those stretches, and for each the two sides that run into its ends."""
        last_sides = np.flatnonzero(self.side_onward < 0)
        pairs = last_sides[np.argsort(self.stretch[last_sides // 2], kind="stable")].reshape(-1, 2)
        joins = self.is_intersection[self._segments.side_head[pairs]].all(axis=1)
        pairs = pairs[joins & self.is_arm[pairs[:, 0] // 2]]
        return self.stretch[pairs[:, 0] // 2], pairs

    def _inner(self, stretches: Ints, ends: Ints) -> list[int]:
        """Merge close intersections, closest first; the stretches within the merged ones."""
        metres = self.stretch_metres[stretches]
        short = np.flatnonzero(metres <= ONE_JUNCTION_M)
        short = short[np.argsort(metres[short], kind="stable")]
        nodes = self._segments.side_head[ends[short]]
        is_lone = (np.bincount(nodes.ravel())[nodes] == 1).all(axis=1)
        inner: list[int] = stretches[short[is_lone]].tolist()
        short, nodes = short[~is_lone], nodes[~is_lone]
        points = self._segments.node_points[nodes]
        east, north = offsets_m(points[:, 0], points[:, 1])
        # Each merged junction holds its nodes' positions in metres, as complex numbers.
        merged: dict[int, dict[int, complex]] = {}
        steps = (east + 1j * north).tolist()
        for stretch, (a, b), step in zip(
            stretches[short].tolist(), nodes.tolist(), steps, strict=True
        ):
            first, second = merged.setdefault(a, {a: 0j}), merged.setdefault(b, {b: 0j})
            if first is not second:
                shift = first[a] + step - second[b]
                moved = {node: place + shift for node, place in second.items()}
                width = max(abs(p - q) for p in first.values() for q in moved.values())
                if width > _WIDEST_JUNCTION_M:
                    continue
                first.update(moved)
                merged.update(dict.fromkeys(moved, first))
            inner.append(stretch)
        return inner

    def _approaches(self, stretches: Ints, ends: Ints) -> Bools:
        """Nodes where a road parts into a roundabout's way in and way out."""
        segments = self._segments
        nodes = segments.side_head[ends]
        on_it = self.node_on_roundabout[nodes]
        is_flare = (
            (on_it.sum(axis=1) == 1)
            & segments.one_way[ends[:, 0] // 2]
            & (self.stretch_metres[stretches] <= _LONGEST_FLARE_M)
        )
        flares = np.bincount(nodes[is_flare][~on_it[is_flare]], minlength=len(self.node_arms))
        parts: Bools = (flares == 2) & (self.node_arms == 3)
        return parts

"""Read OpenStreetMap files into one extract.

Relations are read first, then ways, then nodes, since each says which of the next are needed.
So the order within a file does not matter, and nothing unwanted is held in memory.
"""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, count
from pathlib import Path

import numpy as np

from maps.arrays import Bools, Floats, Ints, positions_in, spread, starts_of
from maps.geometry import Bounds
from maps.osm import files, limits, opl, wanted
from maps.osm.extract import Extract, Member, Relation
from maps.progress import Progress, part_of, silently

_WAY_LOCATION = re.compile(rb"x[-\d.]*y[-\d.]*")
_LOCATED_NODE = re.compile(rb"n(-?\d+)x([-\d.]+)y([-\d.]+)")
_NO_IDS = np.empty(0, np.int64)


def read_extract(
    paths: Sequence[Path],
    keep_as: Path | None = None,
    box: Bounds | None = None,
    progress: Progress = silently,
) -> Extract:
    """Read the part of the files within `box`, and write what was kept to the PBF `keep_as`."""
    # Scratch files go beside the result, as the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=keep_as and keep_as.parent) as scratch:
        reading = _Reading(Path(scratch), box)
        for done, path in enumerate(paths):
            progress(f"Reading {path.name}", 0.3 * done / len(paths))
            reading.add(path)
        extract = reading.finish(part_of(progress, 0.3, 0.9))
        if keep_as:
            progress("Saving the source", 0.9)
            files.join_as_pbf(reading.kept_files(), keep_as)
    return extract


class _Reading:
    def __init__(self, scratch: Path, box: Bounds | None) -> None:
        self._scratch = scratch
        self._box = box
        self._way_nodes = 0
        self._dumps: list[tuple[Path, set[bytes]]] = []
        self._tag_sets: dict[bytes, int] = defaultdict(count(1).__next__, {b"T": 0})
        # Nodes known only from coordinates on ways. They come last, so a real node wins.
        self._implied_nodes = scratch / "implied.opl"
        for path in [self._implied_nodes, *self.kept_files()]:
            path.touch()

    def kept_files(self) -> list[Path]:
        return [self._scratch / f"{kind}.opl" for kind in "nwr"]

    def add(self, path: Path) -> None:
        dump = self._scratch / f"dump-{len(self._dumps)}.opl"
        self._dumps.append((dump, files.dump_as_opl(path, dump, keeps_all=self._box is None)))

    def finish(self, progress: Progress) -> Extract:
        relations, members = self._read_relations()
        way_ids, way_starts, way_refs, way_tags = self._read_ways(
            members["w"], part_of(progress, 0.0, 0.4)
        )
        self._dumps.append((self._implied_nodes, set()))
        needed = np.sort(np.concatenate([way_refs, np.fromiter(members["n"], np.int64)]))
        node_ids, points, node_tags = self._read_nodes(needed, part_of(progress, 0.4, 1.0))
        _run_on_past_180(points)
        way_nodes = positions_in(node_ids, way_refs).astype(np.int32)
        return Extract(
            node_ids, points, node_tags,
            way_ids, way_starts, way_nodes, way_tags,
            relations, list(self._tag_sets),
        )  # fmt: skip

    def _batches(self, kind: bytes, stage: str, progress: Progress) -> Iterator[bytes]:
        for done, (dump, deleted) in enumerate(self._dumps):
            for text, share in opl.text_of(dump, kind):
                progress(stage, (done + share) / len(self._dumps))
                if deleted:
                    lines = text.splitlines(True)
                    text = b"".join(it for it in lines if it.partition(b" ")[0] not in deleted)
                yield text
                limits.check_contents_fit(self._way_nodes, len(self._tag_sets))

    def _keep(self, kind: str, text: bytes) -> None:
        with (self._scratch / f"{kind}.opl").open("ab") as file:
            file.write(text)

    def _tag_numbers(self, fields: list[bytes]) -> Ints:
        return np.fromiter(map(self._tag_sets.__getitem__, fields), np.int32, len(fields))

    def _read_relations(self) -> tuple[list[Relation], dict[str, set[int]]]:
        relations: dict[int, Relation] = {}
        needed: dict[str, set[int]] = defaultdict(set)
        for text in self._batches(b"r", "Reading relations", silently):
            kept = []
            for line in text.splitlines():
                name, tags, listed = line.split(b" ")
                with_members = wanted.relation_with_members(tags)
                if with_members or wanted.relation_for_its_tags(tags):
                    number, members = int(name[1:]), _members(listed)
                    relations.setdefault(number, Relation(number, opl.decode_tags(tags), members))
                    kept.append(line)
                    for member in members if with_members else ():
                        needed[member.kind].add(member.id)
            self._keep("r", b"\n".join([*kept, b""]))
        return [relations[number] for number in sorted(relations)], needed

    def _read_ways(self, members: set[int], progress: Progress) -> tuple[Ints, Ints, Ints, Ints]:
        """Ids, starts, node ids and tag sets."""
        in_box = self._nodes_in_box()
        parts: list[tuple[Ints, ...]] = [(_NO_IDS,) * 4]
        for text in self._batches(b"w", "Reading roads", progress):
            lines = [
                line
                for line in text.splitlines()
                if wanted.WAY.search((fields := line.split(b" "))[1])
                or int(fields[0][1:]) in members
            ]
            names, tags, lists = opl.columns(lines, 3)
            lists, has_locations = self._without_locations(lists)
            sizes = np.array([nodes.count(b"n") for nodes in lists], np.int64)
            refs = opl.numbers(lists)
            keep = sizes > 0
            if in_box is not None and not has_locations:
                owners = np.repeat(np.arange(len(sizes)), sizes)
                keep = np.isin(np.arange(len(sizes)), owners[positions_in(in_box, refs) >= 0])
            kept = compress(map(b" ".join, zip(names, tags, lists, strict=True)), keep)
            self._keep("w", b"\n".join([*kept, b""]))
            ids, tag_sets = opl.numbers(names), self._tag_numbers([*compress(tags, keep)])
            parts.append((ids[keep], sizes[keep], refs[np.repeat(keep, sizes)], tag_sets))
            self._way_nodes += int(sizes[keep].sum())
        ids, sizes, refs, tag_sets = map(np.concatenate, zip(*parts, strict=True))
        ids, first = np.unique(ids, return_index=True)
        starts = starts_of(sizes)
        _, in_order = spread(starts[first], starts[first + 1])
        return ids, starts_of(sizes[first]), refs[in_order], tag_sets[first]

    def _without_locations(self, lists: list[bytes]) -> tuple[list[bytes], bool]:
        """Node lists with any coordinates set aside, and whether there were some."""
        text = b" ".join(lists).replace(b"xy", b"")
        if b"x" not in text:
            return text.split(), False
        with self._implied_nodes.open("ab") as file:
            file.writelines(b"n%b T x%b y%b\n" % node for node in _LOCATED_NODE.findall(text))
        return _WAY_LOCATION.sub(b"", text).split(), True

    def _node_batches(self, progress: Progress) -> Iterator[tuple[opl.NodeLines, Bools]]:
        """Nodes, and which of them are in the box."""
        for nodes in map(opl.NodeLines, self._batches(b"n", "Reading points", progress)):
            yield nodes, nodes.has_point & (_holds(self._box, nodes.points) if self._box else True)

    def _nodes_in_box(self) -> Ints | None:
        if self._box is None:
            return None
        inside = [nodes.ids[is_inside] for nodes, is_inside in self._node_batches(silently)]
        return np.sort(np.concatenate([_NO_IDS, *inside]))

    def _read_nodes(self, needed: Ints, progress: Progress) -> tuple[Ints, Floats, Ints]:
        """Ids, points and tag sets."""
        all_ids: list[Ints] = [_NO_IDS]
        all_points: list[Floats] = [np.empty((0, 2))]
        all_tags = [self._tag_numbers([])]
        for nodes, is_inside in self._node_batches(progress):
            keep = is_inside & (positions_in(needed, nodes.ids) >= 0)
            apart = is_inside & nodes.has_tags & ~keep
            keep[apart] = [bool(wanted.NODE.search(tags)) for tags in nodes.tags(apart)]
            self._keep("n", nodes.text(keep))
            tag_sets = np.zeros(len(keep), np.int32)
            tag_sets[keep & nodes.has_tags] = self._tag_numbers(nodes.tags(keep & nodes.has_tags))
            all_ids.append(nodes.ids[keep])
            all_points.append(nodes.points[keep])
            all_tags.append(tag_sets[keep])
        ids, first = np.unique(np.concatenate(all_ids), return_index=True)
        return ids, np.concatenate(all_points)[first], np.concatenate(all_tags)[first]


def _holds(box: Bounds, points: Floats) -> Bools:
    west, south, east, north = box
    width = east - west if east >= west else east - west + 360
    lon, lat = points.T
    holds: Bools = ((lon - west) % 360 <= width) & (south <= lat) & (lat <= north)
    return holds


def _members(field: bytes) -> list[Member]:
    entries = (entry.partition("@") for entry in field[1:].decode().split(",") if entry)
    return [Member(name[0], int(name[1:]), opl.decode(role)) for name, _, role in entries]


def _run_on_past_180(points: Floats) -> None:
    """On a map across 180°, move the smaller side round so that longitudes have no jump."""
    lon = points[:, 0]
    if len(lon) and np.ptp(lon) > 180 and np.ptp(lon % 360) < np.ptp(lon):
        lon %= 360
        if lon.min() + lon.max() > 360:
            lon -= 360

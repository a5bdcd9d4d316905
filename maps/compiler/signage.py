"""Give each side its sign, and tell when two segments are the same road."""

from collections import defaultdict
from itertools import count

import numpy as np

from maps.arrays import Bools, Ints
from maps.compiler.segments import Segments
from maps.rules.ways import DIRECTIONS
from maps.signs import Sign, read_sign, spelling


class Signage:
    def __init__(self, segments: Segments) -> None:
        extract = segments.extract
        self._way = segments.way
        self.numbers: dict[Sign, int] = defaultdict(count().__next__)
        pairs, which = extract.read_tags(
            extract.way_tags[segments.way],
            lambda tags: [self.numbers[read_sign(tags, direction)] for direction in DIRECTIONS],
        )
        self.side_sign: Ints = np.array(pairs, np.int32)[which].ravel()
        self._name = self._numbered([spelling(sign.name) for sign in self.numbers])
        self._ref = self._numbered([sign.ref for sign in self.numbers])
        self._number_exits(segments)

    def same_road(self, first: Ints, second: Ints) -> Bools:
        """For pairs of segments."""
        name, ref = self._name[first], self._ref[first]
        same: Bools = (
            (self._way[first] == self._way[second])
            | ((name > 0) & (name == self._name[second]))
            | ((ref > 0) & (ref == self._ref[second]))
        )
        return same

    def _numbered(self, text_by_sign: list[str]) -> Ints:
        """For each segment, a number for its text; 0 for none."""
        numbers = defaultdict(count(1).__next__, {"": 0})
        return np.array([numbers[text] for text in text_by_sign], np.int32)[self.side_sign[::2]]

    def _number_exits(self, segments: Segments) -> None:
        """Copy what a motorway junction's node says onto the ramps that leave it."""
        signs = list(self.numbers)
        ramps = np.flatnonzero(segments.of_way(lambda rule: rule.link, bool).repeat(2))
        tag_sets = segments.extract.node_tags[segments.node_source[segments.side_tail[ramps]]]
        for side, tag_set in zip(ramps[tag_sets > 0], tag_sets[tag_sets > 0], strict=True):
            tags = segments.extract.tags(tag_set)
            if tags.get("highway") == "motorway_junction":
                sign = signs[self.side_sign[side]]
                sign = sign._replace(
                    exit_number=sign.exit_number or tags.get("ref", ""),
                    toward=sign.toward or tags.get("exit_to") or tags.get("name", ""),
                )
                self.side_sign[side] = self.numbers[sign]

"""House numbers estimated along `addr:interpolation` ways."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from maps.arrays import Floats
from maps.geometry import distances_m
from maps.osm.extract import Extract
from maps.places.gather.tags import Address, Described

_STEPS = {"odd": 2, "even": 2, "all": 1}
_MOST_HOUSES = 1000  # between two mapped numbers; more is a mapping error


def estimates(extract: Extract, by_tag_set: list[Described]) -> Iterator[tuple[Address, Floats]]:
    is_line = np.array([bool(about.interpolation) for about in by_tag_set])
    for way in np.flatnonzero(is_line[extract.way_tags]).tolist():
        line, nodes = by_tag_set[extract.way_tags[way]], extract.nodes_of(way)
        nodes = nodes[nodes >= 0]
        points = extract.node_points[nodes]
        along = np.cumsum([0, *distances_m(points[:-1], points[1:])])
        addresses = [by_tag_set[tag_set].address for tag_set in extract.node_tags[nodes].tolist()]
        known = [slot for slot, address in enumerate(addresses) if address.number]
        for start, end in pairwise(known):
            first, last = addresses[start], addresses[end]
            fields = zip(first, last, line.address, strict=True)
            shared = Address(*(next(filter(None, values), "") for values in fields))
            for number, share in _between(first.number, last.number, line.interpolation):
                metres = along[start] + share * (along[end] - along[start])
                point = np.array([np.interp(metres, along, axis) for axis in points.T])
                yield shared._replace(number=number), point


def _between(first: str, last: str, rule: str) -> Iterator[tuple[str, float]]:
    """The numbers between two, each with its share of the way from the first."""
    ends = [re.fullmatch(r"(\d{1,6}) ?([a-z]?)", number.lower()) for number in (first, last)]
    if not ends[0] or not ends[1]:
        return
    if rule == "alphabetic":
        # A bare `7` comes just before `7a`.
        start, end = (ord(match[2] or "`") for match in (ends[0], ends[1]))
        for code in range(min(start, end) + 1, max(start, end)):
            yield ends[0][1] + chr(code), (code - start) / (end - start)
        return
    start, end = int(ends[0][1]), int(ends[1][1])
    low, high = sorted((start, end))
    step = int(rule) if re.fullmatch("[0-9]{1,4}", rule) else _STEPS.get(rule, 0)
    if step and high - low <= step * _MOST_HOUSES:
        has_wrong_parity = (rule, low % 2) in (("odd", 0), ("even", 1))
        for number in range(low + (1 if has_wrong_parity else step), high, step):
            yield str(number), (number - start) / (end - start)

"""The names of settlements."""

import re

import numpy as np

from maps.osm.extract import Extract
from maps.scenery.detail import point_reaches
from maps.scenery.features import Layer, Names, tagged
from maps.scenery.lines import Lines
from maps.scenery.plane import project
from maps.scenery.store import Kind

# From the most important.
_KINDS = {
    "city": Kind.CITY,
    "town": Kind.TOWN,
    "borough": Kind.DISTRICT,
    "suburb": Kind.DISTRICT,
    "village": Kind.VILLAGE,
    "quarter": Kind.DISTRICT,
    "hamlet": Kind.VILLAGE,
    "neighbourhood": Kind.DISTRICT,
}


def towns(extract: Extract, names: Names) -> Layer:
    found = []
    for node in tagged(extract, extract.node_tags, rb"place=").tolist():
        tags = extract.tags(extract.node_tags[node])
        if (place := tags.get("place", "")) in _KINDS and (name := names.of(tags)):
            people = int(re.sub("[^0-9]", "", tags.get("population", "").split(";")[0])[:9] or 0)
            found.append((list(_KINDS).index(place), -people, node, _KINDS[place], name))
    *_, nodes, kinds, numbers = np.array(sorted(found), np.int64).reshape(-1, 5).T
    points = project(extract.node_points[nodes])
    lines = Lines(points, np.arange(len(nodes) + 1))
    return Layer(lines, kinds, point_reaches(points), numbers, np.arange(len(nodes)))

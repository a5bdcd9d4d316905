"""Scenery of drawn maps, and pictures of it as plain text."""

import tempfile
from pathlib import Path

import numpy as np

from maps.osm.reader import read_extract
from maps.scenery.build import build_scenery
from maps.scenery.plane import project
from maps.scenery.store import Scenery
from tests.drawn import GERMANY, osm_xml, positions


class Scene:
    """A drawing's scenery, built under `folder`. A letter that is not drawn is a missing node."""

    def __init__(self, folder, drawing, ways, nodes=None, relations=(), metres=50, origin=GERMANY):
        self.at = positions(drawing, metres, origin)
        folder = Path(tempfile.mkdtemp(dir=folder))
        source = folder / "drawn.osm"
        source.write_text(osm_xml(drawing, ways, nodes, relations, metres, origin), "utf-8")
        build_scenery(read_extract([source]), folder)
        self.scenery = Scenery(folder)

    def line(self, letters):
        return np.array([self.at[letter] for letter in letters])

    def wet(self, letters, dot=1):
        """Those of the letters that are on water."""
        points = zip(letters, project(self.line(letters)), strict=True)
        return "".join(letter for letter, at in points if self.scenery.water(*at[:, None], dot))


def text_of(rows):
    return ["".join(segment.text for segment in row) for row in rows]

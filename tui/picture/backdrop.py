"""The roads and water of one view."""

from typing import NamedTuple

import numpy as np

from maps.arrays import Bools, Ints
from maps.scenery.store import Kind, Scenery
from tui.picture import glyphs, raster
from tui.picture.canvas import Canvas
from tui.picture.look import Ink, Look
from tui.picture.view import CELL, View

# Shares of dots on roads. Outside them, the view takes in more detail or less.
_MIN_INK, _MAX_INK = 0.03, 0.24
_MAX_ADJUSTMENTS = 3


class Sighting(NamedTuple):
    """Each dot of the features in view."""

    x: Ints
    y: Ints
    features: Ints
    kinds: Ints


class Backdrop:
    def __init__(self, scenery: Scenery, view: View, look: Look, behind_routes: bool) -> None:
        self._view, self._look = view, look
        # Coarse cells hold less, and without colour only emptiness sets a route off.
        sparseness = 2.5 if look.ascii_only else 1.0
        if behind_routes:
            sparseness *= 1.3 if look.colours else 1.8
        xs, ys = (
            start + (np.arange(count) + 0.5) * view.dot
            for start, count in zip(view.corner, view.size, strict=True)
        )
        self._wet = scenery.water(xs, ys, view.dot * sparseness)
        self.seen = self._balanced(scenery, sparseness)
        self._behind_routes = behind_routes
        self._layers = self._ascii_layers() if look.ascii_only else self._braille_layers()

    def paint(self, canvas: Canvas, cleared: Bools) -> None:
        """Paint all but the `cleared` dots."""
        kept = ~raster.patterns(cleared)
        for ink, table, patterns in self._layers:
            cells = table[patterns & kept]
            canvas.paint(cells != " ", cells, self._look.style(ink))

    def _balanced(self, scenery: Scenery, sparseness: float) -> Sighting:
        """What is in view, at a detail that neither smears the screen nor leaves it empty."""
        land = max(np.count_nonzero(~self._wet), self._wet.size / 4) / sparseness
        factor, seen = 1.0, self._sight(scenery, sparseness)
        for _ in range(_MAX_ADJUSTMENTS):
            ink = np.count_nonzero(self._dots(seen, Kind.HIGHWAY, Kind.STREET)) / land
            if ink > _MAX_INK and factor >= 1:
                factor *= 1.4
            elif ink < _MIN_INK and factor <= 1:
                factor /= 1.4
            else:
                break
            seen = self._sight(scenery, sparseness * factor)
        return seen

    def _sight(self, scenery: Scenery, sparseness: float) -> Sighting:
        view = self._view
        corner = view.corner
        window = np.array([corner, corner + np.array(view.size) * view.dot])
        starts, ends, features = scenery.segments(window, view.dot * sparseness)
        x, y, segments = raster.trace(
            (starts - corner) / view.dot, (ends - corner) / view.dot, view.size
        )
        return Sighting(x, y, features[segments], scenery.kinds[features[segments]])

    def _dots(self, seen: Sighting, first: Kind, last: Kind) -> Bools:
        chosen = (seen.kinds >= first) & (seen.kinds <= last)
        return raster.bitmap(seen.x[chosen], seen.y[chosen], self._view.size)

    def _lines(self, first: Kind, last: Kind) -> Ints:
        return raster.patterns(raster.thinned(self._dots(self.seen, first, last)))

    def _braille_layers(self) -> list[tuple[Ink, glyphs.Glyphs, Ints]]:
        rows, columns = np.indices((self._view.height, self._view.width))
        ripples = raster.patterns(self._wet) & np.uint8(0b00100001)
        ferries = self._lines(Kind.FERRY, Kind.FERRY) * ((rows + columns) % 2 == 0)
        water = ripples | self._lines(Kind.RIVER, Kind.SHORE)
        roads = self._lines(Kind.HIGHWAY, Kind.STREET)
        main = self._lines(Kind.HIGHWAY, Kind.MAIN_ROAD)
        highways = self._lines(Kind.HIGHWAY, Kind.HIGHWAY)
        layers = [
            (Ink.WATER, water),
            (Ink.STREET, roads | ferries),
            (Ink.ROAD, roads * (main > 0)),
            (Ink.ROAD if self._behind_routes else Ink.HIGHWAY, roads * (highways > 0)),
        ]
        return [(ink, glyphs.BRAILLE, patterns) for ink, patterns in layers]

    def _ascii_layers(self) -> list[tuple[Ink, glyphs.Glyphs, Ints]]:
        wet = raster.patterns(self._wet)
        water = wet * (np.bitwise_count(wet) >= CELL.prod() / 2) | self._lines(
            Kind.RIVER, Kind.RIVER
        )
        return [
            (Ink.WATER, np.where(glyphs.SPECKS == " ", " ", "~").astype(object), water),
            (Ink.STREET, glyphs.SPECKS, self._lines(Kind.THROUGH_ROAD, Kind.FERRY)),
            (Ink.ROAD, glyphs.STROKES, self._lines(Kind.MAIN_ROAD, Kind.MAIN_ROAD)),
            (
                Ink.ROAD if self._behind_routes else Ink.HIGHWAY,
                glyphs.STROKES,
                self._lines(Kind.HIGHWAY, Kind.HIGHWAY),
            ),
        ]

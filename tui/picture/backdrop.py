"""The roads and water of one view."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from maps.arrays import Bools, Ints
from maps.scenery.store import Kind, Scenery
from tui.picture import glyphs, raster
from tui.picture.canvas import Canvas
from tui.picture.look import Ink, Look
from tui.picture.view import View

# Shares of the land's dots that are on roads. Outside them, a view takes more detail or less.
_MIN_INK, _MAX_INK = 0.04, 0.24
_ADJUSTMENT = 1.4
_MAX_ADJUSTMENTS = 3
_RIPPLE = np.uint8(0b00100001)


class Sighting(NamedTuple):
    """Each dot of the features in view."""

    x: Ints
    y: Ints
    features: Ints
    kinds: Ints


class _Layer(NamedTuple):
    ink: Ink
    glyphs: glyphs.Glyphs
    patterns: Ints


class Backdrop:
    def __init__(self, scenery: Scenery, view: View, look: Look, behind_routes: bool) -> None:
        self._view, self._look, self._behind_routes = view.over(scenery), look, behind_routes
        # Whole characters hold less than dots, and without colour only room sets a route off.
        sparseness = 2.0 if look.ascii_only else 1.0
        if behind_routes:
            sparseness *= 1.2 if look.colours else 1.6
        xs, ys = (
            start + (np.arange(count) + 0.5) * view.dot
            for start, count in zip(self._view.corner, view.size, strict=True)
        )
        # Shrunk by a dot, so that ponds too small for a shore leave no specks.
        self._wet = ~raster.grown(~scenery.water(xs, ys, view.dot), 1, 1)
        (left, top), (right, bottom) = scenery.extent
        mapped = np.outer((top <= ys) & (ys <= bottom), (left <= xs) & (xs <= right))
        self.seen = self._balanced(scenery, sparseness, int((mapped & ~self._wet).sum()))
        self._layers = [*self._water(), *self._roads()]
        self.road_cells = self._lines(Kind.HIGHWAY, Kind.STREET) > 0

    def paint(self, canvas: Canvas, cleared: Bools) -> None:
        """Paint all but the `cleared` dots."""
        kept = ~raster.patterns(cleared)
        for ink, table, patterns in self._layers:
            shown = patterns & kept
            canvas.paint((table != " ")[shown], table[shown], self._look.style(ink))

    def _balanced(self, scenery: Scenery, sparseness: float, land: int) -> Sighting:
        """What is in view, at a detail that neither smears the screen nor leaves it empty."""
        room = max(land, self._wet.size / 8) / sparseness
        factor, seen = 1.0, self._sight(scenery, sparseness)
        for _ in range(_MAX_ADJUSTMENTS):
            ink = np.count_nonzero(self._dots(seen, Kind.HIGHWAY, Kind.STREET)) / room
            if ink > _MAX_INK and factor >= 1:
                factor *= _ADJUSTMENT
            elif ink < _MIN_INK and factor * sparseness > 1 >= factor:
                factor /= _ADJUSTMENT
            else:
                break
            seen = self._sight(scenery, sparseness * factor)
        return seen

    def _sight(self, scenery: Scenery, sparseness: float) -> Sighting:
        view, corner = self._view, self._view.corner
        window = np.array([corner, corner + np.array(view.size) * view.dot])
        starts, ends, features = scenery.segments(window, view.dot, view.dot * sparseness)
        x, y, segments = raster.trace(
            (starts - corner) / view.dot, (ends - corner) / view.dot, view.size
        )
        return Sighting(x, y, features[segments], scenery.kinds[features[segments]])

    def _dots(self, seen: Sighting, first: Kind, last: Kind) -> Bools:
        chosen = (seen.kinds >= first) & (seen.kinds <= last)
        return raster.bitmap(seen.x[chosen], seen.y[chosen], self._view.size)

    def _lines(self, first: Kind, last: Kind) -> Ints:
        return raster.patterns(raster.thinned(self._dots(self.seen, first, last)))

    def _water(self) -> Iterator[_Layer]:
        wet, look = raster.patterns(self._wet), self._look
        rows, columns = np.indices(wet.shape)
        alternate = (rows + columns) % 2 == 0
        if look.ascii_only:
            shore = self._lines(Kind.RIVER, Kind.SHORE) > 0
            waves = wet * (np.bitwise_count(wet) > 3) * (alternate | shore)
            yield _Layer(Ink.WATER, glyphs.WAVES, waves | self._lines(Kind.RIVER, Kind.RIVER))
        elif look.colours:
            shores = self._lines(Kind.RIVER, Kind.SHORE)
            yield _Layer(Ink.WATER, glyphs.BRAILLE, wet & _RIPPLE | shores)
        else:
            yield _Layer(Ink.WATER, glyphs.WAVES, wet * (np.bitwise_count(wet) > 5) * alternate)
            yield _Layer(Ink.WATER, glyphs.BRAILLE, self._lines(Kind.RIVER, Kind.SHORE))
        ferries = self._lines(Kind.FERRY, Kind.FERRY) * alternate
        yield _Layer(Ink.STREET, glyphs.SPECKS if look.ascii_only else glyphs.BRAILLE, ferries)

    def _roads(self) -> Iterator[_Layer]:
        look, roads = self._look, self._lines(Kind.HIGHWAY, Kind.STREET)
        main = self._lines(Kind.HIGHWAY, Kind.MAIN_ROAD)
        highways = self._lines(Kind.HIGHWAY, Kind.HIGHWAY)
        highway_ink = Ink.ROAD if self._behind_routes else Ink.HIGHWAY
        if look.ascii_only:
            yield _Layer(Ink.STREET, glyphs.SPECKS, roads)
            yield _Layer(Ink.ROAD, glyphs.STROKES, main)
            yield _Layer(highway_ink, glyphs.STROKES, highways)
        elif self._behind_routes and not look.colours:
            yield _Layer(Ink.STREET, glyphs.FAINT_BRAILLE, roads)
            yield _Layer(Ink.ROAD, glyphs.BRAILLE, main)
        else:
            yield _Layer(Ink.STREET, glyphs.BRAILLE, roads)
            yield _Layer(Ink.ROAD, glyphs.BRAILLE, roads * (main > 0))
            yield _Layer(highway_ink, glyphs.BRAILLE, roads * (highways > 0))

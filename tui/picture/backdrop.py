"""The roads and water of one view."""

from collections.abc import Iterator
from enum import IntEnum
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


class Thrift(IntEnum):
    """Ways to send fewer bytes. Each includes those before it."""

    NONE = 0
    DOTTED_STREETS = 1  # in the main roads' tone, which saves changes of style
    PLAIN_WATER = 2
    ONE_TONE = 3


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
        self._alternate = np.indices((view.height, view.width)).sum(axis=0) % 2 == 0
        self._all_roads = self._lines(Kind.HIGHWAY, Kind.STREET)
        self.road_cells = self._all_roads > 0

    def painted(self, kept: Ints, thrift: Thrift) -> Canvas:
        """With only those dots that are in each cell's pattern in `kept`."""
        canvas = Canvas(self._view.width, self._view.height)
        for ink, table, patterns in (*self._water(thrift), *self._roads(thrift)):
            shown = patterns & kept
            canvas.paint((table != " ")[shown], table[shown], self._look.style(ink))
        return canvas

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

    def _water(self, thrift: Thrift) -> Iterator[_Layer]:
        wet, look = raster.patterns(self._wet), self._look
        mostly_wet = wet * (np.bitwise_count(wet) > 3)
        shores = self._lines(Kind.RIVER, Kind.SHORE)
        if look.ascii_only:
            waves = mostly_wet * (self._alternate | (shores > 0))
            yield _Layer(Ink.WATER, glyphs.WAVES, waves | self._lines(Kind.RIVER, Kind.RIVER))
        elif look.colours and thrift < Thrift.PLAIN_WATER:
            yield _Layer(Ink.WATER, glyphs.BRAILLE, wet & _RIPPLE | shores)
        else:
            yield _Layer(Ink.WATER, glyphs.WAVES, mostly_wet * self._alternate)
            yield _Layer(Ink.WATER, glyphs.BRAILLE, shores)

    def _roads(self, thrift: Thrift) -> Iterator[_Layer]:
        look, roads = self._look, self._all_roads
        main = self._lines(Kind.HIGHWAY, Kind.MAIN_ROAD)
        highways = self._lines(Kind.HIGHWAY, Kind.HIGHWAY)
        ferries = self._lines(Kind.FERRY, Kind.FERRY) * self._alternate
        street_ink = Ink.ROAD if thrift else Ink.STREET
        muted = self._behind_routes or thrift == Thrift.ONE_TONE
        highway_ink = Ink.ROAD if muted else Ink.HIGHWAY
        if look.ascii_only:
            yield _Layer(street_ink, glyphs.SPECKS, roads | ferries)
            yield _Layer(Ink.ROAD, glyphs.STROKES, main)
            yield _Layer(highway_ink, glyphs.STROKES, highways)
        else:
            dotted = thrift or (self._behind_routes and not look.colours)
            yield _Layer(
                street_ink, glyphs.FAINT_BRAILLE if dotted else glyphs.BRAILLE, roads | ferries
            )
            yield _Layer(Ink.ROAD, glyphs.BRAILLE, roads * (main > 0))
            yield _Layer(highway_ink, glyphs.BRAILLE, roads * (highways > 0))

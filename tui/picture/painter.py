"""Put a frame together: water, roads, routes, names, then marks."""

from functools import lru_cache

import numpy as np
from rich.segment import Segment

from maps.arrays import Bools
from maps.scenery.store import Scenery
from tui.picture import marks, raster, routes
from tui.picture.backdrop import Backdrop, Thrift
from tui.picture.canvas import Canvas
from tui.picture.look import Ink, Look
from tui.picture.names import Namer
from tui.picture.overlay import Overlay
from tui.picture.space import Space
from tui.picture.view import View

_BACKDROPS_KEPT = 8
# With its border and the cursor moves, a map that fills an 80x24 screen then stays under 8 kB.
_FRAME_BYTES = 6400
_SMALL_SCREEN_CELLS = 80 * 24


class Painter:
    def __init__(self, scenery: Scenery) -> None:
        self._scenery = scenery
        self._backdrop = lru_cache(_BACKDROPS_KEPT)(lambda *key: Backdrop(scenery, *key))
        self._layout: _Layout | None = None

    def draw(self, view: View, overlay: Overlay, look: Look) -> list[list[Segment]]:
        """`view.height` rows, each `view.width` cells wide."""
        if view.width < 1 or view.height < 1:
            return [[] for _ in range(view.height)]
        if self._layout is None or self._layout.key != _layout_key(view, overlay, look):
            backdrop = self._backdrop(view, look, bool(overlay.routes))
            self._layout = _Layout(self._scenery, backdrop, view, overlay, look)
        return self._layout.draw(overlay)


def _layout_key(view: View, overlay: Overlay, look: Look) -> tuple[object, ...]:
    lines = [id(line) for line in (*overlay.routes.values(), *overlay.avoided)]
    return view, look, [*overlay.routes], lines, overlay.start, overlay.end, [*overlay.vias]


class _Layout:
    """All that stays put while the highlight and the pointers move."""

    def __init__(
        self, scenery: Scenery, backdrop: Backdrop, view: View, overlay: Overlay, look: Look
    ) -> None:
        self.key = _layout_key(view, overlay, look)
        # Holding the lines keeps their ids, in the key, from being reused.
        self._lines = [*overlay.routes.values(), *overlay.avoided]
        self._view, self._look = view, look
        self._traces = {
            letter: routes.Trace([line], view, look) for letter, line in overlay.routes.items()
        }
        self._avoided = routes.Trace(overlay.avoided, view, look).cells
        route_cells, route_dots = self._avoided.copy(), np.zeros(view.size[::-1], bool)
        for trace in self._traces.values():
            route_cells |= trace.cells
            route_dots |= trace.dots

        self._place_text(scenery, backdrop, overlay, route_cells)

        margins = Space(view.width, view.height)
        for label in (*self._marks, *(label for label, _ in self._names)):
            margins.reserve(label)
        kept = ~raster.patterns(raster.grown(route_dots, 1, 1)) * ~margins.taken
        is_large = view.width * view.height > _SMALL_SCREEN_CELLS
        for thrift in Thrift:
            self._ground = backdrop.painted(kept, thrift)
            if is_large or self._painted(None).bytes_to_send() <= _FRAME_BYTES:
                break

    def _place_text(
        self, scenery: Scenery, backdrop: Backdrop, overlay: Overlay, route_cells: Bools
    ) -> None:
        """Stops claim their cells first, then letters, the words beside stops, and names."""
        view, look = self._view, self._look
        stops = marks.place_stops(overlay, view, look)
        space = Space(view.width, view.height)
        for mark, _ in stops:
            space.reserve(mark, across=0)
        self._letters = routes.place_letters(self._traces, space)
        space.taken |= raster.grown(route_cells, 1, 0)
        space.drawn_on = backdrop.road_cells
        words = [marks.place_word(word, mark, space) for mark, word in stops]
        self._marks = [*filter(None, words), *(mark for mark, _ in reversed(stops))]
        for label in (*self._marks, *self._letters.values()):
            space.reserve(label, across=2)
        self._names = Namer(scenery, backdrop.seen, view, look, space).place(route_cells)

    def draw(self, overlay: Overlay) -> list[list[Segment]]:
        canvas = self._painted(overlay.highlighted if overlay.highlighted in self._traces else None)
        marks.write_pointers(canvas, overlay, self._view, self._look)
        return canvas.rows()

    def _painted(self, letter: str | None) -> Canvas:
        canvas, look = self._ground.copy(), self._look
        routes.paint_others(canvas, self._traces, letter, look)
        canvas.paint(self._avoided, look.either("×", "x"), look.style(Ink.AVOIDED))
        if letter:
            routes.paint_highlighted(canvas, self._traces[letter], letter, look)
        for label, ink in self._names:
            canvas.write(*label, look.style(ink))
        routes.write_letters(canvas, self._letters, letter, look)
        for label in self._marks:
            canvas.write(*label, look.style(Ink.MARK))
        return canvas

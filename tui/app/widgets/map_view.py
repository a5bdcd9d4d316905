"""The map in its frame, and what part of it is in view."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.strip import Strip

from maps.arrays import Floats
from tui.app import keys
from tui.app.widgets.panel import ACCENT, Panel, fitted
from tui.picture.legend import framed
from tui.picture.look import Ink, Look
from tui.picture.overlay import Overlay
from tui.picture.painter import Painter
from tui.picture.pointing import meant
from tui.picture.view import View

if TYPE_CHECKING:
    from maps.scenery.store import Scenery

_PANS_ACROSS = 6  # key presses to move by one whole view


class MapView(Panel):
    """It follows the routes, or the junction shown, until the user moves it."""

    BINDINGS = keys.MAP

    def __init__(self, *, can_focus: bool = True) -> None:
        super().__init__()
        self.can_focus = can_focus
        self.caption: Callable[[], str] = lambda: ""
        self._scenery: Scenery | None = None
        self._painter: Painter | None = None
        self._overlay, self._look = Overlay(), Look()
        self._moved: View | None = None
        self._is_whole = False  # with no routes: all of the map, or enough to fill the frame
        self._pointed: tuple[float, float] | None = None

    def show(self, scenery: Scenery | None, overlay: Overlay, look: Look) -> None:
        if scenery is not self._scenery:
            self._scenery, self._painter = scenery, Painter(scenery) if scenery else None
            self._moved = self._pointed = None
        before, junction = self._overlay.junction, overlay.junction
        if junction != before:  # from one junction to the next, the user's zoom is kept
            self._moved = self._moved and before and junction and self._moved.centred(*junction)
        self._overlay, self._look = overlay, look
        self.refresh()

    @property
    def view(self) -> View | None:
        width, height = self.size.width - 2, self.size.height - 2
        if self._scenery is None or min(width, height) < 1:
            return None
        if self._moved:
            return self._moved.resized(width, height)
        overlay = self._overlay
        if overlay.routes:
            view = View.fit(np.concatenate(list(overlay.routes.values())), width, height)
        else:
            view = View.of_map(self._scenery, width, height)
            if not self._is_whole:
                view = view.filled_with(self._scenery)
        return view.close_up(*overlay.junction) if overlay.junction else view

    @property
    def pointed(self) -> tuple[float, float] | None:
        """Where the crosshair is, as lon and lat."""
        if not self._pointed or not (view := self.view):
            return self._pointed
        routes, highlighted = self._overlay.routes, self._overlay.highlighted
        on_top_first = sorted(routes, key=lambda letter: letter != highlighted)
        return meant(self._pointed, map(routes.__getitem__, on_top_first), view)

    def point(self, at: tuple[int, int] | None = None) -> None:
        """Put the crosshair on a cell, by default the middle one, and hold the view still."""
        if view := self.view:
            self._moved = view
            self._pointed = view.lon_lat(*(at or (view.width // 2, view.height // 2)))
            self.refresh()

    def stop_pointing(self) -> None:
        self._pointed = None
        self.refresh()

    def fit(self, *, whole: bool = False) -> None:
        self._moved, self._is_whole = None, whole
        if self._pointed:
            self.point()
        self.refresh()

    def fit_to(self, points: Floats) -> None:
        if (view := self.view) and len(points):
            self._move_to(View.fit(points, view.width, view.height))

    def zoom(self, steps: int) -> None:
        if view := self.view:
            view = view.centred(*self._pointed) if self._pointed else view
            self._move_to(view.zoomed(steps))

    def pan(self, east: int, south: int) -> None:
        if view := self.view:
            columns, rows = (max(side // _PANS_ACROSS, 1) for side in (view.width, view.height))
            cell = self._crosshair(view)
            self._move_to(view.panned(east * columns, south * rows))
            if cell:
                self.point(cell)

    def action_nudge(self, east: int, south: int) -> None:
        view = self.view
        if not view or not (cell := self._crosshair(view)):
            return self.pan(east, south)
        column, row = cell[0] + east, cell[1] + south
        if 0 <= column < view.width and 0 <= row < view.height:
            return self.point((column, row))
        return self.pan(east, south)

    def _move_to(self, view: View) -> None:
        assert self._scenery
        self._moved = view.kept_on(self._scenery)
        self.refresh()

    def _crosshair(self, view: View) -> tuple[int, int] | None:
        if not self._pointed:
            return None
        column, row = view.cell_of(*self._pointed)
        return min(max(column, 0), view.width - 1), min(max(row, 0), view.height - 1)

    def strips(self, size: Size) -> list[Strip]:
        view = self.view
        if not view or not self._painter:
            return []
        overlay = replace(self._overlay, crosshair=self._crosshair(view))
        rows = framed(self._painter.draw(view, overlay, self._look), view, self._look)
        return [self._top_edge(size.width), *(Strip(row) for row in rows[1:])]

    def _top_edge(self, width: int) -> Strip:
        words, frame = self.caption(), self._look.style(Ink.ROAD)
        caption = self.text((f" {words} ", ACCENT if self.in_focus else frame))
        caption = fitted(caption, min(caption.cell_len, width - 4) if words else 0)
        rule = "─" * (width - 3 - caption.cell_len)
        edge = Text.assemble((f"┌{rule}", frame), caption, ("─┐", frame), end="")
        return Strip(edge.render(self.app.console))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if view := self.view:  # only a drag gets this far
            self._move_to(view.panned(-event.delta_x, -event.delta_y))

    def on_click(self, event: events.Click) -> None:
        if self._pointed:
            self.point((event.x - 1, event.y - 1))

    def on_mouse_scroll_up(self) -> None:
        self.zoom(1)

    def on_mouse_scroll_down(self) -> None:
        self.zoom(-1)

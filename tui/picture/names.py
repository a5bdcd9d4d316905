"""Which towns, lakes and roads are named, and where."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from rich.cells import cell_len

from maps.arrays import Bools
from maps.scenery.store import Kind, Scenery
from maps.text import printable
from tui.picture import raster
from tui.picture.backdrop import Sighting
from tui.picture.look import Ink, Look
from tui.picture.shortening import shortened
from tui.picture.space import Label, Space, count_along, off_centre
from tui.picture.view import CELL, View
from tui.wording.language import in_ascii

_NAMES_PER_ROOT_CELL = 0.2  # a large map has more names, though fewer for its area
_MAX_NAME_CELLS = 28
_TRIES_PER_NAME = 3
_MIN_ROAD_CELLS = 5
# Scales in metres to a column. Far out, a road is known by its number and small fry go unnamed.
_NUMBERS_FROM = 60
_NAMED_UP_TO = {Kind.STREET: 40, Kind.THROUGH_ROAD: 120, Kind.DISTRICT: 150}

type _Tries = Iterator[tuple[Label | None, Ink]]


class Namer:
    def __init__(
        self, scenery: Scenery, seen: Sighting, view: View, look: Look, space: Space
    ) -> None:
        self._scenery, self._view, self._look, self._space = scenery, view, look, space
        named = np.flatnonzero(scenery.names[seen.features])
        named = named[np.argsort(seen.features[named])]  # by importance
        self._kinds, self._names = seen.kinds[named], scenery.names[seen.features[named]]
        self._columns, self._rows = seen.x[named] // CELL[0], seen.y[named] // CELL[1]
        self._far = view.metres_per_column > _NUMBERS_FROM
        self._tried: set[str] = set()
        self._placed: list[tuple[Label, Ink]] = []

    def place(self, on_routes: Bools) -> list[tuple[Label, Ink]]:
        """Settlements come first, then the roads that routes take, then the rest."""
        view = self._view
        room = int((view.width * view.height) ** 0.5 * _NAMES_PER_ROOT_CELL)
        too_small = [kind for kind, scale in _NAMED_UP_TO.items() if view.metres_per_column > scale]
        notable, lines = ~np.isin(self._kinds, too_small), self._kinds <= Kind.RIVER
        driven = (self._kinds <= Kind.FERRY) & on_routes[self._rows, self._columns]
        self._fill(self._points(notable & ~lines), room * 3 // 5)
        self._fill(self._lines(driven, by_length=True), (room + len(self._placed) + 1) // 2)
        self._fill(self._lines(notable & lines, by_length=False), room)
        return self._placed

    def _fill(self, tries: _Tries, total: int) -> None:
        wanted = total - len(self._placed)
        placed = ((label, ink) for label, ink in islice(tries, wanted * _TRIES_PER_NAME) if label)
        for label, ink in islice(placed, wanted):
            # Wide margins spread the names out, and long names get wider ones.
            across = max(self._view.width // 24, cell_len(label.text) // 3, 3)
            self._space.reserve(label, across, down=max(self._view.height // 20, 1))
            self._placed.append((label, ink))

    def _points(self, chosen: Bools) -> _Tries:
        for dot in np.flatnonzero(chosen):
            local, latin, _ = self._scenery.name(self._names[dot])
            if text := self._fresh(self._in_script(local, latin)):
                half = cell_len(text) // 2
                shifts = np.arange(-half - 2, half + 3)
                columns, rows = self._columns[dot] - half + shifts, self._rows[dot] + 0 * shifts
                row_costs = (0, 1, 4) if self._kinds[dot] == Kind.CITY else (0, 1)
                label = self._space.claim(text, columns, rows, -np.abs(shifts) / 3, row_costs)
                yield label, Ink.WATER if self._kinds[dot] == Kind.LAKE else Ink.TOWN_NAME

    def _lines(self, chosen: Bools, by_length: bool) -> _Tries:
        dots = np.flatnonzero(chosen)
        names, first, counts = np.unique(self._names[dots], return_index=True, return_counts=True)
        order = np.argsort(-counts if by_length else first)
        for line in order[counts[order] >= _MIN_ROAD_CELLS * CELL[0]]:
            if text := self._fresh(self._road_text(names[line])):
                own = dots[self._names[dots] == names[line]]
                size = (self._view.width, self._view.height)
                cells = raster.bitmap(self._columns[own], self._rows[own], size)
                ink = Ink.WATER if self._kinds[own[0]] == Kind.RIVER else Ink.ROAD_NAME
                # Far out, a name longer than its road would hide more than it tells.
                if cells.sum() >= max(_MIN_ROAD_CELLS, cell_len(text) * self._far):
                    yield self._along(text, cells) or self._beside(text, cells), ink

    def _along(self, text: str, cells: Bools) -> Label | None:
        """On a stretch that runs across the screen, or just over or under it."""
        length = cell_len(text)
        rows, columns = np.nonzero(cells)
        starts = (columns - length // 2).clip(min=0)
        covered = count_along(cells, starts, rows, length) / length
        scores, level = covered - off_centre(columns, rows), covered >= 0.5
        if not level.any():
            return None
        return self._space.claim(text, starts[level], rows[level], scores[level], (0, 1))

    def _beside(self, text: str, cells: Bools) -> Label | None:
        """Pointing at a stretch that runs up the screen."""
        rows, columns = np.nonzero(cells)
        scores = -off_centre(columns, rows)
        right, left = self._look.either("‹", "<") + text, text + self._look.either("›", ">")
        return self._space.claim(right, columns + 1, rows, scores) or self._space.claim(
            left, columns - cell_len(left), rows, scores
        )

    def _road_text(self, name: int) -> str:
        local, latin, ref = self._scenery.name(name)
        # A bare number would pass for a via.
        if ref and not ref.isdigit() and (self._far or not local):
            return self._in_script(ref, "")
        return self._in_script(shortened(local), shortened(latin))

    def _in_script(self, local: str, latin: str) -> str:
        return printable(in_ascii(latin or local) if self._look.ascii_only else local).strip()

    def _fresh(self, text: str) -> str:
        """The text, unless it has had its turn, is too long, or could be a route's letter."""
        if text in self._tried or not 1 < cell_len(text) <= _MAX_NAME_CELLS:
            return ""
        self._tried.add(text)
        return text

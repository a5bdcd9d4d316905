"""Which towns, lakes and roads are named, and where."""

import unicodedata
from collections.abc import Iterator

import numpy as np
from rich.cells import cell_len

from maps.arrays import Bools, Ints
from maps.scenery.store import Kind, Scenery
from maps.text import printable
from tui.picture import raster
from tui.picture.backdrop import Sighting
from tui.picture.look import Ink, Look
from tui.picture.space import Label, Space, count_along, off_centre
from tui.picture.view import CELL, View
from tui.wording.language import in_ascii

_NAMES_PER_ROOT_CELL = 0.2  # a large map has more names, though fewer for its area
_MAX_NAME_CELLS = 28
_TRIES_PER_NAME = 3
_MIN_ROAD_CELLS = 5
# From this far out, a road is known by its number rather than its name.
_NUMBERS_FROM_M_PER_COLUMN = 60
_NAMED_TO_M_PER_COLUMN = {Kind.STREET: 40, Kind.THROUGH_ROAD: 120, Kind.DISTRICT: 150}


class Namer:
    def __init__(
        self, scenery: Scenery, seen: Sighting, view: View, look: Look, space: Space
    ) -> None:
        self._scenery, self._view, self._look, self._space = scenery, view, look, space
        named = np.flatnonzero(scenery.names[seen.features])
        self._features, self._kinds = seen.features[named], seen.kinds[named]
        self._names = scenery.names[self._features]
        self._columns, self._rows = seen.x[named] // CELL[0], seen.y[named] // CELL[1]
        self._margins = max(3, view.width // 24), max(1, view.height // 20)
        self._written: set[str] = set()

    def place(self, on_routes: Bools) -> list[tuple[Label, Ink]]:
        """Settlements come first, then the roads that routes take, then the rest."""
        room = int((self._view.width * self._view.height) ** 0.5 * _NAMES_PER_ROOT_CELL)
        points, roads = self._kinds >= Kind.CITY, self._kinds <= Kind.RIVER
        driven = roads & on_routes[self._rows, self._columns]
        for kind, farthest in _NAMED_TO_M_PER_COLUMN.items():
            if self._view.metres_per_column > farthest:
                roads &= self._kinds != kind
                points &= self._kinds != kind
        labels = self._some(self._points(points), room * 3 // 5)
        labels += self._some(self._roads(driven, by_length=True), (room - len(labels) + 1) // 2)
        return labels + self._some(self._roads(roads, by_length=False), room - len(labels))

    def _some(
        self, tries: Iterator[tuple[Label | None, Ink]], count: int
    ) -> list[tuple[Label, Ink]]:
        placed: list[tuple[Label, Ink]] = []
        for _ in range(count * _TRIES_PER_NAME + 2):
            if len(placed) >= count or (tried := next(tries, None)) is None:
                break
            label, ink = tried
            if label:
                self._space.reserve(label, *self._margins)
                placed.append((label, ink))
        return placed

    def _points(self, chosen: Bools) -> Iterator[tuple[Label | None, Ink]]:
        dots = np.flatnonzero(chosen)
        for dot in dots[np.argsort(self._features[dots])]:
            if text := self._text(self._names[dot], by_number=False):
                half = cell_len(text) // 2
                shifts = np.arange(-half - 2, half + 3)
                rows = np.full_like(shifts, self._rows[dot])
                row_costs = (0, 1, 4) if self._kinds[dot] == Kind.CITY else (0, 1)
                columns = self._columns[dot] - half + shifts
                label = self._space.claim(text, columns, rows, -np.abs(shifts) / 3, row_costs)
                yield label, Ink.WATER if self._kinds[dot] == Kind.LAKE else Ink.TOWN_NAME

    def _roads(self, chosen: Bools, by_length: bool) -> Iterator[tuple[Label | None, Ink]]:
        dots = np.flatnonzero(chosen)
        dots = dots[np.argsort(self._features[dots])]
        names, first, counts = np.unique(self._names[dots], return_index=True, return_counts=True)
        order = np.argsort(-counts if by_length else first)
        far = self._view.metres_per_column > _NUMBERS_FROM_M_PER_COLUMN
        for road in order[counts[order] >= _MIN_ROAD_CELLS * CELL[0]]:
            if text := self._text(names[road], by_number=far):
                own = dots[self._names[dots] == names[road]]
                ink = Ink.WATER if self._kinds[own[0]] == Kind.RIVER else Ink.ROAD_NAME
                if len(own) >= cell_len(text) * CELL[0] or not far:
                    yield self._along(text, own) or self._beside(text, own), ink

    def _cells(self, dots: Ints) -> Bools:
        size = (self._view.width, self._view.height)
        return raster.bitmap(self._columns[dots], self._rows[dots], size)

    def _along(self, text: str, dots: Ints) -> Label | None:
        """On a stretch that runs across the screen, or just over or under it."""
        cells, length = self._cells(dots), cell_len(text)
        rows, columns = np.nonzero(cells)
        starts = (columns - length // 2).clip(min=0)
        covered = count_along(cells, starts, rows, length) / length
        scores = covered - off_centre(columns, rows)
        level = covered >= 0.5
        return self._space.claim(text, starts[level], rows[level], scores[level], (0, 1))

    def _beside(self, text: str, dots: Ints) -> Label | None:
        """Pointing at a stretch that runs up the screen."""
        rows, columns = np.nonzero(self._cells(dots))
        if len(rows) < _MIN_ROAD_CELLS:
            return None
        scores = -off_centre(columns, rows)
        before, after = self._look.either("‹", "<") + text, text + self._look.either("›", ">")
        return self._space.claim(before, columns + 1, rows, scores) or self._space.claim(
            after, columns - cell_len(after), rows, scores
        )

    def _text(self, number: int, by_number: bool) -> str:
        """What to write for a name; nothing if it is too long or has had its turn."""
        local, latin, ref = self._scenery.name(number)
        text = (latin or local) if self._look.ascii_only else local
        # A bare number would pass for a via, and a bare letter for a route.
        text = ref if ref and not ref.isdigit() and (by_number or not text) else text
        text = in_ascii(text) if self._look.ascii_only else unicodedata.normalize("NFC", text)
        text = printable(text).strip()
        if text in self._written or not 1 < cell_len(text) <= _MAX_NAME_CELLS:
            return ""
        self._written.add(text)
        return text

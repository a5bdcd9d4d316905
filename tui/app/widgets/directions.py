"""A route's steps. The map follows the cursor from junction to junction."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from rich.text import Text

from tui.app import keys
from tui.app.widgets.panel import QUIET, spread
from tui.app.widgets.rows import Rows
from tui.wording.directions import step_distance, summary
from tui.wording.units import Units

if TYPE_CHECKING:
    from engine.directions import Step
    from engine.route import Route

_DISTANCE_WIDTH = 8
_INDENT = Text("  ")
_ENDS_OF_LEGS = ("stop", "arrive")


class Directions(Rows, can_focus=True):
    BINDINGS = keys.DIRECTIONS

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self._changed = changed
        self._route: Route | None = None
        self._units = Units.METRIC
        self._is_followed = False  # until a key is pressed, the map shows the whole route

    def show(self, route: Route | None, units: Units) -> None:
        if route is not self._route:
            self.rewind()
        self._route, self._units = route, units
        self.refresh()

    def rewind(self) -> None:
        self.cursor, self._is_followed = 0, False

    @property
    def count(self) -> int:
        return len(self._route.steps) if self._route else 0

    @property
    def step(self) -> Step | None:
        return self._route.steps[self.cursor] if self._route and self._is_followed else None

    def go_to(self, row: int) -> None:
        super().go_to(row)
        self._is_followed = True
        self._changed()

    def rows(self, width: int) -> list[list[Text]]:
        if not self._route:
            return []
        stops = [n for n, via in enumerate(self._route.itinerary.vias, 1) if via.stop]
        legs = iter(np.add.reduceat(self._route.legs, [0, *stops]) if stops else ())
        rows = []
        for step in self._route.steps:
            words = self.text(step.text)
            if step.kind in _ENDS_OF_LEGS and (leg := next(legs, None)) is not None:
                words += self.text((f" (this leg: {summary(leg, self._units)})", QUIET))
            first, *rest = self.wrapped(words, width - _DISTANCE_WIDTH)
            distance = self.text((step_distance(step, self._units), QUIET))
            rows.append([spread(first, distance, width), *(_INDENT + line for line in rest)])
        return rows

"""A plan as plain `byway route` prints it: the table, the map and the directions."""

import os
import sys
from collections.abc import Sequence

import numpy as np
from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments

from profiles.advisor import Advisor
from profiles.plan import Plan
from tui.cli.advice import units_of
from tui.cli.output import displayable
from tui.config import prefers_ascii
from tui.exports.listing import Listed
from tui.exports.text import route_lines
from tui.picture.legend import framed
from tui.picture.look import Look
from tui.picture.overlay import Overlay
from tui.picture.painter import Painter
from tui.picture.view import View
from tui.wording.columns import lined_up
from tui.wording.language import listed
from tui.wording.measures import Measure
from tui.wording.notices import BAN_NAMES, notices
from tui.wording.table import BEST_MARK, compare
from tui.wording.units import Units
from tui.wording.why import VIA

_NARROWEST_MAP, _WIDEST_MAP = 40, 120
_COLUMNS_PER_MAP_ROW = 4


class Printout:
    def __init__(self, advisor: Advisor, ascii_only: bool) -> None:
        self._scenery = advisor.road_map.scenery
        self._units = units_of(advisor)
        # Left to itself, Rich would still send bold and dim under NO_COLOR.
        plain = "NO_COLOR" in os.environ or not sys.stdout.isatty()
        self._console = Console(color_system=None if plain else "auto")
        self._look = Look(
            ascii_only=ascii_only or prefers_ascii(),
            colours=Look.colours_of(self._console),
            imperial=self._units is Units.IMPERIAL,
        )

    def show(
        self, plan: Plan, routes: Sequence[Listed], picked: Listed, axes: Sequence[Measure]
    ) -> None:
        self._say(*_heading(plan), "", *map(self._fitted, self._table(routes, axes)), "")
        if remarks := notices(plan, self._units):
            self._say(*remarks, "")
        self._draw(plan, routes, picked)
        self._say("", *route_lines(plan.itinerary, picked, self._units))

    def _say(self, *lines: str) -> None:
        for line in lines:
            print(displayable(line, self._look.ascii_only))

    def _fitted(self, row: str) -> str:
        """A row that would wrap on the terminal goes without its main road."""
        too_wide = cell_len(displayable(row, self._look.ascii_only)) > self._console.width
        return row.partition(VIA)[0] if too_wide and sys.stdout.isatty() else row

    def _table(self, routes: Sequence[Listed], axes: Sequence[Measure]) -> list[str]:
        table = compare(
            [route.route.features for route in routes], self._units, [axis.column for axis in axes]
        )
        rows = [["", *(f"{column.header} " for column in table.columns), "Why"]]
        for route, cells in zip(routes, table.rows, strict=True):
            figures = (cell.text + (BEST_MARK if cell.best else " ") for cell in cells)
            rows.append([route.id, *figures, route.why])
        return lined_up(rows, right=range(1, len(table.columns) + 1), gap=" ")

    def _draw(self, plan: Plan, routes: Sequence[Listed], picked: Listed) -> None:
        width = min(max(self._console.width, _NARROWEST_MAP), _WIDEST_MAP) - 2
        lines = {route.id: route.route.geometry for route in routes}
        view = View.fit(np.concatenate(list(lines.values())), width, width // _COLUMNS_PER_MAP_ROW)
        start, *vias, end = ((snap.lon, snap.lat) for snap in plan.trip.snaps)
        avoided = [line for avoid in plan.trip.avoided for line in avoid.lines]
        overlay = Overlay(
            routes=lines, highlighted=picked.id, start=start, end=end, vias=vias, avoided=avoided
        )
        rows = Painter(self._scenery).draw(view, overlay, self._look)
        for row in framed(rows, view, self._look):
            self._console.print(Segments([*row, Segment.line()]), crop=False)


def _heading(plan: Plan) -> list[str]:
    itinerary = plan.itinerary
    rows = [
        ("From", itinerary.start.label),
        *(("Via" if via.stop else "Through", via.place.label) for via in itinerary.vias),
        ("To", itinerary.end.label),
    ]
    avoiding = [avoid.name for avoid in plan.trip.avoided]
    avoiding += [BAN_NAMES[ban] for ban in sorted(itinerary.bans)]
    if avoiding:
        rows.append(("Avoiding", listed(avoiding)))
    return lined_up(rows)

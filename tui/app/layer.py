"""A screen that the shell draws itself, and how one lies on another."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

if TYPE_CHECKING:
    from tui.app.shell import Shell

_FADED = Style(dim=True)


class Layer(Screen[None], inherit_bindings=False):
    _frame: list[Strip] | None = None

    @property
    def frame(self) -> list[Strip]:
        if self._frame is None:
            update = self._compositor.render_update(full=True)
            self._frame = [Strip.join(row) for row in update.strips]  # type: ignore[union-attr]
        return self._frame

    def over(self, behind: Sequence[Strip]) -> list[Strip]:
        """This screen's children, with what lies behind them faded."""
        rows = [Strip([Segment(row.text, _FADED)], row.cell_length) for row in behind]
        for child in self.displayed_children:
            area = child.region.intersection(Region(0, 0, self.size.width, len(rows)))
            for y in area.line_range:
                own = self.frame[y].crop(area.x, area.right)
                rows[y] = Strip.join([rows[y].crop(0, area.x), own, rows[y].crop(area.right)])
        return rows

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # they have not changed, and it is slow

    def _compositor_refresh(self) -> None:
        # Textual would render all of each widget that was refreshed, and send every style in full.
        self._frame = None
        self._dirty_widgets.clear()
        cast("Shell", self.app).draw()

"""A screen with a map on it."""

from typing import TYPE_CHECKING

from textual.widget import Widget

from tui.app.keys import key_name
from tui.app.screens.page import Page
from tui.app.widgets.map_view import MapView
from tui.picture.overlay import Overlay

if TYPE_CHECKING:
    from tui.app.app import BywayApp


class MapPage(Page):
    def __init__(self, byway: BywayApp, map_view: MapView, *parts: Widget) -> None:
        """The map is one of the parts, or inside one."""
        super().__init__(byway, *parts)
        self.map = map_view
        self.map.caption = self.caption

    def show_map(self, overlay: Overlay) -> None:
        road_map = self.journey.guide.road_map
        self.map.show(road_map.scenery if road_map else None, overlay, self.byway.look)

    def caption(self) -> str:
        """For the map's frame: how to work it."""
        hints = {
            f"{key_name(binding)} {binding.description}": None
            for _, binding, *_ in self.active_bindings.values()
            if binding.description and not binding.show
        }
        return "  ".join(hints)

    def action_zoom(self, steps: int) -> None:
        self.map.zoom(steps)

    def action_pan(self, east: int, south: int) -> None:
        self.map.pan(east, south)

    def action_fit(self) -> None:
        self.map.fit()

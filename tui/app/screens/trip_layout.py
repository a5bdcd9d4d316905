"""The parts of the main screen, and which of them are on show."""

from typing import TYPE_CHECKING

from textual.containers import Container
from textual.widget import Widget

from maps.errors import OffMap
from maps.place import Place
from tui.app.draft import Draft
from tui.app.journey import Stage
from tui.app.menus.drivers import use_driver
from tui.app.overlays import trip_overlay
from tui.app.screens.map_page import MapPage
from tui.app.screens.page import WIDE
from tui.app.widgets.directions import Directions
from tui.app.widgets.map_view import MapView
from tui.app.widgets.panel import WARNING
from tui.app.widgets.paragraph import Paragraph
from tui.app.widgets.route_table import RouteTable
from tui.app.widgets.suggestions import Suggestions
from tui.app.widgets.trip_form import TripForm
from tui.app.widgets.welcome import Welcome
from tui.exports.listing import Listed
from tui.wording.directions import summary
from tui.wording.language import listed
from tui.wording.notices import BAN_NAMES

if TYPE_CHECKING:
    from tui.app.app import BywayApp

_TALL = 36  # rows, from which lists can be longer


class TripLayout(MapPage):
    def __init__(self, byway: BywayApp) -> None:
        self.suggestions = Suggestions(lambda: self.journey, self.update)
        self.form = TripForm(
            self.suggestions,
            lambda draft: self.journey.start(draft),
            lambda name: use_driver(byway, name),
        )
        map_view, self.table = MapView(), RouteTable()
        self.directions = Directions(self.update)
        self._avoiding, self._welcome = Paragraph(), Welcome()
        self._avoiding.add_class("avoiding")
        middle = Container(map_view, self.table, self.directions, self._welcome, classes="middle")
        super().__init__(byway, map_view, self.form, self._avoiding, middle, self.suggestions)
        self.is_full_screen = False
        self._stage = Stage.ENTRY
        self._draft: Draft | None = None
        self._routes: list[Listed] = []
        self._driver = ""

    def go_to(self, pane: Widget) -> None:
        """Move the focus out of the fields, at once."""
        if self.form.in_focus:
            self.form.leave()
        if pane is not self.map:
            self.is_full_screen = False
            self.map.stop_pointing()
        if pane is self.table:
            self.directions.rewind()
        pane.display = True
        self.set_focus(pane)
        self.update()

    def update(self) -> None:
        journey, guide = self.journey, self.journey.guide
        if journey.draft is not self._draft:
            self._take_draft()
        if guide.advisor.driver.name != self._driver:
            self._driver = guide.advisor.driver.name
            self.form.driver.show(self._driver)
        if journey.routes is not self._routes:
            self._routes = journey.routes
            self.byway.note_news()
        if journey.stage is not self._stage:
            self._change_stage()
        self._arrange()
        self.table.show(journey, self.byway.look)
        self.directions.show(journey.route.route if journey.routes else None, guide.units)
        self._welcome.show(guide)
        self._show_avoids()
        self._show_map()
        super().update()

    def on_resize(self) -> None:
        self.update()

    def on_descendant_focus(self) -> None:
        """The mouse moves the focus too."""
        if not self.form.in_focus:
            self.suggestions.close()
        self.update()

    def remark(self) -> str:
        journey, activity = self.journey, self.journey.guide.activity
        if activity:
            then = " The routes will follow." if journey.is_open else " You can type meanwhile."
            return f"{activity}…{then}" + (
                " A first run is slowest." if journey.guide.is_slow else ""
            )
        if journey.stage is Stage.PLANNING:
            return "Looking for other routes…" if journey.routes else "Planning…"
        if journey.stage is Stage.COMPARING:
            route = journey.route
            return f"{route.id}: {summary(route.route.features, journey.guide.units)}; {route.why}"
        return ""

    def caption(self) -> str:
        """What the crosshair is on, or else how to work the map."""
        if place := self.pointed_place:
            return place.label
        return "" if self.form.in_focus else super().caption()

    @property
    def pointed_place(self) -> Place | None:
        road_map, point = self.journey.guide.road_map, self.map.pointed
        try:
            return road_map.places.describe(point[1], point[0]) if road_map and point else None
        except OffMap:
            return None

    def _take_draft(self) -> None:
        """Not over what the user has typed while the search ran."""
        is_answer = self._stage is Stage.PLANNING and self.journey.stage is Stage.COMPARING
        self._draft = self.journey.draft
        if not (is_answer and self.form.in_focus):
            self.form.show(self._draft)

    def _change_stage(self) -> None:
        before, self._stage = self._stage, self.journey.stage
        if self._stage is Stage.ENTRY:
            self.is_full_screen = False
            if self.focused is not self.map:
                self.form.enter(select=False)  # a key typed ahead must not wipe it
        elif before is Stage.PLANNING:
            self.map.fit()
        else:
            self.directions.rewind()
            self.map.fit()
            self.go_to(self.directions if self._stage is Stage.CHOSEN else self.table)

    def _arrange(self) -> None:
        stage, full = self.journey.stage, self.is_full_screen
        is_wide = self.byway.size.width >= WIDE
        reading = self.focused is self.directions or stage is Stage.CHOSEN
        self.directions.set_class(is_wide, "beside")
        for rows in (self.table, self.directions):
            rows.set_class(self.byway.size.height >= _TALL, "tall")
        self.table.set_class(stage is Stage.CHOSEN or (reading and not is_wide), "one-route")
        self.form.display = not full
        self.form.details.display = stage is Stage.ENTRY or self.form.in_focus
        self._welcome.display = stage is Stage.ENTRY and not full
        self.table.display = stage is not Stage.ENTRY and not full
        self.directions.display = stage is not Stage.ENTRY and (reading or is_wide) and not full

    def _show_avoids(self) -> None:
        journey, guide = self.journey, self.journey.guide
        if journey.plan:
            roads = [avoided.name for avoided in journey.plan.trip.avoided]
        else:
            places = (*(avoid.place for avoid in guide.avoids), *journey.draft.avoids)
            roads = [place.street or place.label for place in places]
        bans = [BAN_NAMES[ban] for ban in sorted({*guide.bans, *journey.draft.bans})]
        names = list(dict.fromkeys([*bans, *(road or "an unnamed road" for road in roads)]))
        self._avoiding.display = bool(names)
        self._avoiding.show(f"Avoiding {listed(names)}", WARNING)

    def _show_map(self) -> None:
        step, place = self.directions.step, self.suggestions.place
        spot = step or place
        point = (spot.lon, spot.lat) if spot else None
        self.show_map(trip_overlay(self.journey, self.form.draft, point))

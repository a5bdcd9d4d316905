"""The main screen: what each of its keys does, and when."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.screen import Screen
from textual.widget import Widget

from engine.wants import Want
from maps.errors import OffMap
from tui.app import keys
from tui.app.draft import Draft
from tui.app.journey import Stage
from tui.app.menus import avoids, drivers, exports, maps, places, routes
from tui.app.screens.profile import ProfileScreen
from tui.app.screens.survey import open_survey
from tui.app.screens.tradeoff import TradeoffScreen
from tui.app.screens.trip_layout import TripLayout
from tui.picture.parting import parting

_NEED_A_CHOICE = ("tweak", "tweak_menu", "select", "tradeoff", "explain", "parting", "next_route")
_NEED_A_TRIP = ("directions", "export", "keep_place")
_SWITCHES = {"driver": drivers.driver_menu, "context": drivers.context_menu, "map": maps.map_menu}


class TripScreen(TripLayout):
    BINDINGS = (*keys.COMPARING, *keys.TRIP, *keys.TRIP_MAP, *keys.VIEW)  # type: ignore[assignment]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        journey = self.journey
        if action in _NEED_A_CHOICE:
            return journey.is_open
        if action == "directions" and journey.stage is Stage.CHOSEN:
            return self.focused is not self.directions
        if action in _NEED_A_TRIP:
            return journey.stage is not Stage.ENTRY
        if action == "mark":
            return bool(self.map.pointed)
        if action == "best_order":
            return self.form.draft.is_complete and len(self.form.fields) > 3
        if action == "reverse":
            return not self.form.draft.is_blank
        return True

    def _open_after_search(self, screen: Callable[[], Screen[None]]) -> object:
        """A menu about the routes has to wait for them."""
        if not self.journey.jobs.busy:
            return self.app.push_screen(screen())
        self.journey.after_search(lambda: self.app.push_screen(screen()))
        return None

    def action_tweak(self, want: str) -> None:
        self.journey.tweak(Want(want))

    def action_tweak_menu(self) -> object:
        return self.app.push_screen(routes.tweak_menu(self.journey))

    def action_select(self, learn: bool) -> None:
        if self.journey.routes and not self.journey.jobs.busy and not self.byway.is_typed_ahead:
            self.journey.select(learn)

    def action_cancel(self) -> None:
        self.journey.edit(self.form.draft)
        self.form.enter()

    def action_new_trip(self) -> None:
        self.journey.edit(Draft())
        self.is_full_screen = False
        self.map.stop_pointing()
        self.map.fit()
        self.update()
        self.form.enter()

    def action_example(self) -> None:
        journey = self.journey

        async def try_it() -> None:
            await journey.guide.opened()
            if journey.guide.example:
                journey.start(Draft.through(*map(journey.planner.pick, journey.guide.example)))
            else:
                self.byway.say("This map names too few places for an example. Try Ctrl+G.")

        journey.after_search(try_it)

    def action_undo(self) -> None:
        self.journey.undo()

    def action_next_route(self, step: int) -> None:
        self.journey.move(step)

    def action_reverse(self) -> None:
        self.journey.amend(self.form.draft.reversed())

    def action_best_order(self) -> None:
        self.journey.start(self.form.draft, "The stops are in their best order.", best_order=True)

    def action_add_stop(self) -> None:
        self.is_full_screen = False
        self.update()
        self.form.action_add_stop()

    def action_directions(self) -> None:
        self.go_to(self.table if self.focused is self.directions else self.directions)

    def action_leave_directions(self) -> None:
        if self.journey.stage is Stage.CHOSEN:
            self.action_cancel()
        else:
            self.go_to(self.table)

    def action_leave_form(self) -> None:
        self.go_to(self._home or self.map)

    def action_leave_map(self) -> None:
        self.is_full_screen = False
        self.map.stop_pointing()
        self.update()
        if self._home:
            self.go_to(self._home)
        else:
            self.form.enter()

    def action_next_pane(self, step: int) -> None:
        panes: list[Widget] = [self.form, self.map, *([self._home] if self._home else [])]
        here = 0 if self.form.in_focus else 1 if self.focused is self.map else 2
        pane = panes[(here + step) % len(panes)]
        if pane is not self.form:
            return self.go_to(pane)
        self.action_leave_map()
        return self.form.enter()

    @property
    def _home(self) -> Widget | None:
        """Where the focus rests, once there is a trip."""
        if self.journey.stage is Stage.ENTRY:
            return None
        return self.directions if self.journey.stage is Stage.CHOSEN else self.table

    def action_fit(self) -> None:
        self.directions.rewind()
        self.update()
        self.map.fit(whole=True)

    def action_parting(self) -> None:
        def zoom() -> None:
            if rival := self.journey.rival:
                route = self.journey.route
                self.map.fit_to(parting(route.route.geometry, rival.route.geometry))
                self.byway.say(f"Where {route.id} parts from {rival.id}. 0 shows all again.")

        self.journey.after_search(zoom)

    def action_full_screen(self) -> None:
        if self.is_full_screen:
            return self.action_leave_map()
        self.is_full_screen = True
        return self.go_to(self.map)

    def action_point(self) -> None:
        if self.map.pointed:
            return self.action_leave_map()
        self.map.point()
        return self.go_to(self.map)

    def action_mark(self, role: str) -> None:
        journey, draft, place = self.journey, self.form.draft, self.pointed_place
        if not place:
            raise OffMap("The crosshair is off the map.")
        if role == "avoid":
            return journey.amend(replace(draft, avoids=(*draft.avoids, place)))
        text, last = journey.planner.pick(place), len(draft.entries) - 1
        if role == "via":
            draft = draft.with_via(last, text)
        else:
            draft = draft.with_text(0 if role == "start" else last, text)
        return journey.start(draft) if draft.is_complete else journey.edit(draft)

    def action_profile(self) -> object:
        return self.app.push_screen(ProfileScreen(self.byway))

    def action_tradeoff(self) -> object:
        return self._open_after_search(partial(TradeoffScreen, self.byway))

    def action_explain(self) -> object:
        return self._open_after_search(partial(routes.explanation, self.journey))

    def action_export(self) -> object:
        return self._open_after_search(partial(exports.export_menu, self.byway))

    def action_keep_place(self) -> object:
        return self._open_after_search(partial(places.keep_menu, self.byway))

    def action_avoid(self) -> object:
        return self._open_after_search(partial(avoids.avoid_menu, self.byway, self.directions.step))

    def action_ban(self) -> object:
        return self.app.push_screen(avoids.ban_menu(self.byway))

    def action_switch(self, what: str) -> object:
        return self.app.push_screen(_SWITCHES[what](self.byway))

    def action_download(self) -> object:
        return maps.ask_for_region(self.byway)

    def action_survey(self) -> object:
        return open_survey(self.byway)

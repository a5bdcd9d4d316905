"""The app: one journey, the screens that show it, and the line that reports on it."""

from functools import partial

from textual import events

from maps.errors import Ambiguous, BywayError
from profiles.driver import DEFAULT_DRIVER
from tui import config
from tui.app import keys, memory
from tui.app.draft import Draft
from tui.app.guide import Guide
from tui.app.jobs import Jobs, carry_out
from tui.app.journey import Journey, Stage
from tui.app.memory import InUse, Unfinished
from tui.app.menus.commands import Help, palette
from tui.app.menus.places import which_place
from tui.app.screens.page import Page
from tui.app.screens.survey import open_survey
from tui.app.screens.trip import TripScreen
from tui.app.shell import Shell
from tui.failures import InternalError, error_message, explained
from tui.picture.look import Look
from tui.wording.notices import new_driver
from tui.wording.units import Units

_RESTORED = "Your last trip was cut off, so here it is again. n starts a new one."


class BywayApp(Shell):
    TITLE = "Byway"
    CSS_PATH = "app.tcss"
    BINDINGS = keys.APP

    def __init__(self, in_use: InUse, draft: Draft, *, ascii_only: bool, survey: bool) -> None:
        super().__init__(ascii_only)
        self.journey = Journey(Guide(*in_use), self)
        self.message, self.is_error = "", False
        self.faults: list[BywayError] = []  # Byway's own, which the user was told of
        self.trip_screen = TripScreen(self)
        self._restored = memory.unfinished_trip(in_use) if draft == Draft() else None
        self._first_draft, self._opens_survey = draft, survey
        self.errands = Jobs(self.fail)  # getting maps
        self._chores = Jobs(self.fail)
        self._kept: object = None

    @property
    def look(self) -> Look:
        imperial = self.journey.guide.units is Units.IMPERIAL
        return Look(self.ascii_only, self.colours, imperial)

    async def on_mount(self) -> None:
        await self.push_screen(self.trip_screen)
        journey = self.journey
        journey.guide.start(self.changed, self.fail)
        draft, tweaks = self._restored or Unfinished(self._first_draft)
        driver = journey.guide.advisor.driver
        is_new = not driver.exists and driver.name != DEFAULT_DRIVER
        greeting = _RESTORED if self._restored else new_driver(driver.name) if is_new else ""
        if draft.is_complete:
            journey.start(draft, greeting)
            for route_id, want in tweaks:
                journey.tweak(want, route_id)
            if tweaks:
                journey.after_search(partial(self.say, greeting))
        else:
            journey.edit(draft, "" if self._restored else greeting)
            self.trip_screen.form.enter(len(draft.entries) - 1 if draft.entries[0].text else 0)
        if self._opens_survey:
            await carry_out(partial(open_survey, self))

    def changed(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.update()
        self._keep(self.journey.draft if self.journey.is_open else None)

    def say(self, message: str, *, is_error: bool = False) -> None:
        self.message, self.is_error = message, is_error
        self.changed()

    def fail(self, error: Exception) -> None:
        failure = explained(error)
        if isinstance(failure, InternalError):
            self.faults.append(failure)
        self.say(error_message(failure), is_error=True)

    def correct(self, field: int, error: BywayError) -> None:
        self.trip_screen.form.enter(field, select=False)
        if isinstance(error, Ambiguous):
            self.push_screen(which_place(self, field, error))
        else:
            self.fail(error)

    async def switch_map(self, name: str, message: str = "") -> None:
        """On a new version of the same map, what is in the fields stays."""
        await self._close_journey()
        advisor, draft = self.journey.guide.advisor, self.trip_screen.form.draft
        self.journey = Journey(Guide(name, advisor.driver.name, advisor.context), self)
        self.journey.guide.start(self.changed, self.fail)
        self.trip_screen.action_new_trip()
        self.journey.edit(draft if name == advisor.map_name else Draft(), message)

    @property
    def queues(self) -> list[Jobs]:
        """All that can be going on in the background."""
        journey, lookups = self.journey, self.trip_screen.suggestions.lookups
        return [journey.guide.loading, journey.jobs, lookups, self.errands, self._chores]

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key):
            return await super().on_event(event)
        try:
            await super().on_event(event)
        except Exception as error:
            self.fail(error)
        return None

    async def action_help(self) -> None:
        await self.push_screen(Help(self))

    async def action_palette(self) -> None:
        await self.push_screen(palette(self))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "palette" or isinstance(self.screen, Page)

    def action_toggle_ascii(self) -> None:
        self.ascii_only = not self.ascii_only
        self.redraw()
        self.say(f"Drawing in {'plain ASCII' if self.ascii_only else 'Braille'}. F6 switches back.")
        remember = partial(config.remember, ascii=self.ascii_only)
        self._chores.add(partial(self._chores.call, remember), vital=True)

    async def action_quit(self) -> None:
        await self.end()

    async def end(self, status: int = 0) -> None:
        """Once every choice is on disk. Unless the user quit, their trip is kept for next time."""
        await self._close_journey()
        draft = self.trip_screen.form.draft
        is_cut_off = status and self.journey.stage is not Stage.CHOSEN and not draft.is_blank
        self._keep(draft if is_cut_off else None)
        for jobs in self.queues:
            await jobs.close()
        self.exit(return_code=status)

    async def _close_journey(self) -> None:
        await self.journey.jobs.close()
        await self.journey.guide.loading.close()

    def _keep(self, draft: Draft | None) -> None:
        advisor = self.journey.guide.advisor
        trip = Unfinished(draft, self.journey.tweaks) if draft else None
        state = InUse(advisor.map_name, advisor.driver.name, advisor.context), trip
        if state != self._kept:
            self._kept = state
            self._chores.add(partial(self._chores.call, memory.keep, *state), vital=True)

"""The trip in hand: turns what the user asks for into calls on the advisor, one at a time."""

import asyncio
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Protocol

from engine.wants import Want
from maps.errors import BywayError, NoRoute
from profiles.plan import Offer, Plan
from tui.app.draft import Draft
from tui.app.guide import Guide
from tui.app.jobs import Deed, Jobs
from tui.app.planning import BadField, Planner
from tui.exports.listing import Listed, listing
from tui.wording.notices import notices
from tui.wording.tweaks import no_better_route, tweak_outcome
from tui.wording.weights import after_select, after_undo

if TYPE_CHECKING:
    from engine.route import Route

_NOTICEABLE_S = 0.4


class Stage(Enum):
    ENTRY = auto()
    PLANNING = auto()
    COMPARING = auto()
    CHOSEN = auto()


class Listener(Protocol):
    def changed(self) -> None: ...
    def say(self, message: str) -> None: ...
    def fail(self, error: Exception) -> None: ...
    def correct(self, field: int, error: BywayError) -> None: ...


class Journey:
    """Its methods return at once. Whatever depends on a search waits its turn behind that."""

    def __init__(self, guide: Guide, listener: Listener) -> None:
        self.guide, self.planner = guide, Planner(guide)
        self.jobs = Jobs(listener.fail)
        self.stage = Stage.ENTRY
        self.draft = Draft()
        self.tweaks: tuple[tuple[str, Want], ...] = ()
        self.plan: Plan | None = None
        self.routes: list[Listed] = []
        self.highlighted = 0
        self.excuse = ""  # for a wait. Not a message, whose change of height would redraw the map
        self._listener = listener

    @property
    def route(self) -> Listed:
        return self.routes[self.highlighted]

    @property
    def rival(self) -> Listed | None:
        """What to compare the highlighted route with: the one it was tweaked from, or the first."""
        parent = self.plan.offer(self.route.id).parent if self.plan else None
        others = [route for route in self.routes if route is not self.route]
        return min(others, key=lambda route: route.id != parent, default=None)

    @property
    def is_open(self) -> bool:
        """Whether there are routes to choose among, or soon will be."""
        return self.stage in (Stage.PLANNING, Stage.COMPARING)

    def edit(self, draft: Draft, message: str = "") -> None:
        """Back to trip entry, learning nothing."""
        self._restart(draft, Stage.ENTRY, message)

    def start(self, draft: Draft, message: str = "", *, best_order: bool = False) -> None:
        self._restart(draft.without_blank_vias(), Stage.PLANNING, "")
        self.jobs.add(partial(self._plan, message, best_order, None))

    def amend(self, draft: Draft, message: str = "") -> None:
        """Plan the trip again if it has been planned. A change that leaves no route is undone."""
        if self.stage is Stage.ENTRY:
            self.edit(draft, message)
            return
        before = self.draft if draft != self.draft else None
        self._restart(draft.without_blank_vias(), Stage.PLANNING, "")
        self.jobs.add(partial(self._plan, message, False, before))

    def after_search(self, deed: Deed) -> None:
        """Now if the routes are there, and otherwise once they are."""
        self.jobs.add(deed)

    def highlight(self, row: int) -> None:
        if self.routes and row != self.highlighted:
            self.highlighted = min(max(row, 0), len(self.routes) - 1)
            self._listener.say("")

    def move(self, rows: int) -> None:
        if self.jobs.busy:
            self.after_search(lambda: self.highlight(self.highlighted + rows))
        else:
            self.highlight(self.highlighted + rows)

    def tweak(self, want: Want, route_id: str | None = None) -> None:
        """Of the route named, or of whichever is highlighted when its turn comes."""
        self.jobs.add(partial(self._tweak, want, route_id))

    def add(self, route: Route) -> None:
        async def add() -> None:
            offer = await self.jobs.call(self.guide.advisor.add, route)
            known = len(self.routes)
            await self._list(offer)
            news = "is now in the table" if len(self.routes) > known else "was in the table already"
            self._listener.say(f"Route {offer.id} {news}.")

        self.jobs.add(add)

    def select(self, learn: bool) -> None:
        self.jobs.add(partial(self._select, self.plan, self.route, learn), vital=True)

    def undo(self) -> None:
        self.jobs.add(self._undo, vital=True)

    def alter(self, change: Callable[[], object], message: str, *, replan: bool = True) -> None:
        """Change the driver, or switch to another, and show what difference that makes."""

        async def alter() -> None:
            await self.guide.opened()
            await self.jobs.call(change)
            await self.jobs.call(self.guide.look_again)
            self._catch_up(message, replan)

        self.jobs.add(alter, vital=True)

    async def _call[T](self, excuse: str, function: Callable[..., T], *args: object) -> T:
        """The excuse is shown only if the call takes long enough to be noticed."""
        timer = asyncio.get_running_loop().call_later(_NOTICEABLE_S, self._set_excuse, excuse)
        try:
            return await self.jobs.call(function, *args)
        finally:
            timer.cancel()
            self.excuse = ""

    def _set_excuse(self, excuse: str) -> None:
        self.excuse = excuse
        self._listener.changed()

    def _catch_up(self, message: str, replan: bool) -> None:
        # A plan that is still waiting its turn will see the change anyway.
        if replan and self.stage is Stage.COMPARING:
            self.start(self.draft, message)
        else:
            self._listener.say(message)

    def _restart(self, draft: Draft, stage: Stage, message: str) -> None:
        self.jobs.drop()
        self.draft, self.stage, self.tweaks = draft, stage, ()
        self.plan, self.routes, self.highlighted = None, [], 0
        self._listener.say(message)

    async def _plan(self, message: str, best_order: bool, before: Draft | None) -> None:
        show_first = self.jobs.relay(self._show_first)
        try:
            plan, self.draft = await self.planner.plan(
                self.draft,
                self.jobs,
                best_order,
                lambda plan: show_first(plan, _with_details(plan)),
            )
            await self._list(plan.offers[0], plan)
        except Exception as error:
            if before and isinstance(error, NoRoute):
                return self.start(before, f"{error.message} The trip is as it was.")
            self.edit(self.draft)
            if isinstance(error, BadField):
                return self._listener.correct(error.field, error.error)
            raise
        self.stage = Stage.COMPARING
        remarks = [message, *self.planner.doubts(plan), *notices(plan, self.guide.units)]
        return self._listener.say(" ".join(filter(None, remarks)))

    def _show_first(self, plan: Plan, routes: list[Listed]) -> None:
        """Route A, while the others are being looked for."""
        self.plan, self.routes = plan, routes
        self._listener.changed()

    async def _list(self, highlighted: Offer, plan: Plan | None = None) -> None:
        plan = plan or self.plan
        assert plan
        self.routes = await self.jobs.call(_with_details, plan)
        self.plan = plan
        self.highlighted = [route.id for route in self.routes].index(highlighted.id)

    async def _tweak(self, want: Want, route_id: str | None) -> None:
        if self.stage is not Stage.COMPARING:
            return
        old = next((route for route in self.routes if route.id == route_id), self.route)
        offer = await self._call("Searching…", self.guide.advisor.tweak, old.id, want)
        features = old.route.features
        if offer is None:
            self._listener.say(no_better_route(want, old.id, features))
            return
        await self._list(offer)
        self.tweaks += ((old.id, want),)
        self._listener.say(
            tweak_outcome(want, offer.id, offer.route.features, old.id, features, self.guide.units)
        )

    async def _select(self, plan: Plan | None, route: Listed, learn: bool) -> None:
        lesson = await self._call("Saving your choice…", self.guide.advisor.select, route.id, learn)
        await self.jobs.call(self.guide.look_again)
        if self.plan is plan:  # not if the next trip was begun meanwhile
            self.stage, self.routes, self.highlighted = Stage.CHOSEN, [route], 0
        if lesson.entry:
            learned = after_select(
                lesson.before, lesson.after, self.guide.units, lesson.new_contexts
            )
            self._listener.say(f"{learned} u undoes.")
        else:
            self._listener.say(f"Route {route.id}, just this once. Nothing was learned.")

    async def _undo(self) -> None:
        await self.guide.opened()
        lesson = await self._call("Undoing…", self.guide.advisor.undo)
        await self.jobs.call(self.guide.look_again)
        message = after_undo(lesson.before, lesson.after, self.guide.units)
        if self.stage is Stage.CHOSEN and self.plan and not self.plan.selected:
            await self._list(self.plan.offer(self.route.id))
            self.stage = Stage.COMPARING
            self._listener.say(message)
        else:
            self._catch_up(message, replan=True)


def _with_details(plan: Plan) -> list[Listed]:
    """Geometry and steps are worked out at first use, which should not be while drawing."""
    for offer in plan.offers:
        _ = offer.route.geometry, offer.route.steps
    return listing(plan)

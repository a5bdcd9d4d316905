"""Two features against each other: the routes that are best for some mix of the two."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual.containers import Horizontal

from tui.app import keys
from tui.app.dialogs.picker import Option, Picker
from tui.app.overlays import plan_marks
from tui.app.screens.map_page import MapPage
from tui.app.widgets.map_view import MapView
from tui.app.widgets.plot import Dot, Plot
from tui.wording.directions import summary
from tui.wording.measures import MEASURES, Measure, measure_named
from tui.wording.why import curve_whys

if TYPE_CHECKING:
    from engine.route import Route
    from tui.app.app import BywayApp


class TradeoffScreen(MapPage):
    BINDINGS = (*keys.TRADEOFF, *keys.VIEW)  # type: ignore[assignment]

    def __init__(self, byway: BywayApp) -> None:
        self._plot, map_view = Plot(), MapView(can_focus=False)
        super().__init__(byway, map_view, Horizontal(self._plot, map_view, classes="middle"))
        self._axes = [measure_named("time"), measure_named("turns")]
        self._routes: list[Route] = []

    def on_mount(self) -> None:
        self._search()

    def _search(self) -> None:
        journey, (across, up) = self.journey, self._axes

        async def search() -> None:
            tradeoff = journey.guide.advisor.tradeoff
            routes = await journey.jobs.call(tradeoff, across.weights, up.weights)
            if self._axes == [across, up]:
                self._routes, self._plot.cursor = routes, 0
                self._plot.dots = [self._dot(*each) for each in enumerate(routes, 1)]
                self.byway.note_news()
                self.update()

        self._routes, self._plot.dots = [], []
        self._plot.names = across.name, up.name
        self.byway.say("")
        journey.jobs.add(search)

    def _dot(self, number: int, route: Route) -> Dot:
        """A route that is not in the table has no letter yet, and goes by its number."""
        (across, up), features, units = self._axes, route.features, self.journey.guide.units
        letter = next((r.id for r in self.journey.routes if r.route.same_as(route)), "")
        return Dot(
            (float(across.weights @ features), float(up.weights @ features)),
            (across.figure(features, units), up.figure(features, units)),
            letter or str(number),
        )

    def update(self) -> None:
        if plan := self.journey.plan:
            names = [dot.name for dot in self._plot.dots]
            lines = {name: route.geometry for name, route in zip(names, self._routes, strict=True)}
            here = names[self._plot.cursor] if names else None
            lines = lines or {route.id: route.route.geometry for route in self.journey.routes}
            self.show_map(replace(plan_marks(plan), routes=lines, highlighted=here))
        self._plot.refresh()
        super().update()

    def remark(self) -> str:
        if not self._routes:
            return "Searching…"
        at, (across, up) = self._plot.cursor, self._axes
        x, y = self._plot.dots[at].figures
        why = curve_whys(self._routes, across.name, up.name)[at]
        whole = summary(self._routes[at].features, self.journey.guide.units)
        return f"{at + 1} of {len(self._routes)}: {across.name} {x}, {up.name} {y} ({whole}); {why}"

    def action_walk(self, step: int) -> None:
        def walk() -> None:
            self._plot.cursor = max(min(self._plot.cursor + step, len(self._routes) - 1), 0)
            self.update()

        self.journey.after_search(walk)

    def action_add(self) -> None:
        def add() -> None:
            if self._routes and self.is_active:
                self.journey.add(self._routes[self._plot.cursor])
                self.app.pop_screen()

        self.journey.after_search(add)

    def action_axis(self, axis: int) -> object:
        def take(measure: Measure) -> None:
            if measure == self._axes[1 - axis]:
                self._axes[1 - axis] = self._axes[axis]
            self._axes[axis] = measure
            self._search()

        options = [Option(measure.name, partial(take, measure)) for measure in MEASURES]
        title = f"Trade {self._axes[1 - axis].name} against"
        return self.app.push_screen(Picker(title, options, prompt="Part of a name"))

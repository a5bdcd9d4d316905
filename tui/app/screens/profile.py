"""What Byway knows of the driver, and their say in it."""

from typing import TYPE_CHECKING

from textual.containers import Horizontal

from engine.features import Feature
from profiles.portrait import Portrait, Trait, portrait
from profiles.records import Entry
from tui.app import keys
from tui.app.menus import drivers, tuning
from tui.app.screens.page import WIDE, Page
from tui.app.widgets.history import History
from tui.app.widgets.paragraph import Paragraph
from tui.app.widgets.weight_bars import WeightBars
from tui.wording.language import counted, listed
from tui.wording.portrait import trait_cells

if TYPE_CHECKING:
    from tui.app.app import BywayApp

_LATEST_CHOICES = 100
_GROUNDS = {
    "observed": "Observed: it has differed between routes that you chose among",
    "inferred": "Inferred: it has moved with weights like it",
    "default": "Default: no choice of yours has borne on it yet",
    "pinned": "Pinned by you",
}


class ProfileScreen(Page):
    BINDINGS = keys.PROFILE

    def __init__(self, byway: BywayApp) -> None:
        self._about, self._bars, self._history = Paragraph(), WeightBars(), History()
        self._about.add_class("about")
        lists = Horizontal(self._bars, self._history, classes="middle")
        super().__init__(byway, self._about, lists)
        self._in_history = False
        self._seen: object = None

    def on_mount(self) -> None:
        self.byway.say("")

    def on_resize(self) -> None:
        self.update()

    def update(self) -> None:
        guide = self.journey.guide
        if guide.road_map and guide.reading is not self._seen:
            self._seen = guide.reading
            self._show(*self._read())
        is_wide = self.byway.size.width >= WIDE
        self._bars.display = is_wide or not self._in_history
        self._history.display = is_wide or self._in_history
        self._bars.is_lit, self._history.is_lit = not self._in_history, self._in_history
        self._bars.refresh()
        self._history.refresh()
        super().update()

    def _read(self) -> tuple[Portrait, list[Entry]]:
        advisor, plan = self.journey.guide.advisor, self.journey.plan
        occasion = advisor.occasion()
        if plan and plan.context and not advisor.context:
            occasion = occasion._replace(context=plan.context)
        return portrait(advisor.driver, occasion), advisor.driver.history(_LATEST_CHOICES)

    def _show(self, seen: Portrait, history: list[Entry]) -> None:
        guide = self.journey.guide
        driver = guide.advisor.driver
        self._bars.traits = [t for t in seen.traits if t.feature is not Feature.TIME_MIN]
        self._bars.units, self._history.entries = guide.units, history[::-1]
        contexts = [
            f"{name} ({counted(learned.choices, 'choice')})"
            for name, learned in driver.model.contexts.items()
        ]
        where = f" in {seen.context}" if seen.context else ""
        self._about.show(
            f"Profile: what each thing is worth to you{where}, in driving time. "
            + (f"Contexts: {listed(contexts)}." if contexts else "No contexts."),
            "bold",
        )

    @property
    def _trait(self) -> Trait:
        return self._bars.traits[self._bars.cursor]

    def remark(self) -> str:
        if self._in_history or not self._bars.traits:
            return self.journey.guide.activity
        *_, notes = trait_cells(self._trait, self.journey.guide.units)
        return _GROUNDS[self._trait.basis] + (f"; {notes}." if notes else ".")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("pin", "unpin"):
            if self._in_history or not self._bars.traits:
                return False
            return action == "pin" or (self._trait.low, self._trait.high) != (None, None)
        return action not in ("preset", "units") or bool(self._bars.traits)

    def action_move(self, rows: int) -> None:
        (self._history if self._in_history else self._bars).action_move(rows)
        self.byway.say("")

    def action_flip(self) -> None:
        self._in_history = not self._in_history
        self.update()

    def action_undo(self) -> None:
        self.journey.undo()

    def action_pin(self) -> object:
        return self.app.push_screen(tuning.pin_question(self.journey, self._trait.feature))

    def action_unpin(self) -> None:
        tuning.set_bounds(self.journey, self._trait.feature, "auto")

    def action_context(self) -> object:
        return self.app.push_screen(drivers.context_menu(self.byway))

    def action_units(self) -> object:
        return self.app.push_screen(tuning.units_menu(self.journey))

    def action_preset(self) -> object:
        return self.app.push_screen(tuning.preset_menu(self.journey))

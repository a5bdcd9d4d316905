"""The fields of a trip: its places, the time of departure and the driver."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Grid
from textual.widget import Widget

from tui.app import keys
from tui.app.draft import Draft, Entry
from tui.app.planning import DEPARTURE
from tui.app.widgets.field import Field
from tui.app.widgets.panel import ACCENT
from tui.app.widgets.paragraph import Paragraph
from tui.app.widgets.suggestions import Suggestions


class TripForm(Widget):
    """`submitted` hears of a draft with both its ends, and `left_driver` of that field's text."""

    BINDINGS = keys.FORM

    def __init__(
        self,
        suggestions: Suggestions,
        submitted: Callable[[Draft], None],
        left_driver: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._suggestions, self._submitted, self._left_driver = suggestions, submitted, left_driver
        self._draft = Draft()
        # Never removed, only hidden, so that a field is there the moment that it is wanted.
        self._slots: list[tuple[Paragraph, Field]] = []
        self._places = Grid(*self._new_slot(), *self._new_slot(), classes="places")
        self.depart = Field(placeholder="now, or like 8:00 or sat 10:00")
        self.driver = Field(placeholder="your name")
        self.details = Grid(
            Paragraph("Leave", ACCENT), self.depart, Paragraph("Driver", ACCENT), self.driver
        )

    def compose(self) -> ComposeResult:
        yield self._places
        yield self.details

    @property
    def fields(self) -> list[Field]:
        return [field for _, field in self._slots[: len(self._draft.entries)]]

    @property
    def at(self) -> int | None:
        """The number of the place that has the focus."""
        focused = self.screen.focused
        return next((i for i, field in enumerate(self.fields) if field is focused), None)

    @property
    def in_focus(self) -> bool:
        return isinstance(self.screen.focused, Field)

    @property
    def draft(self) -> Draft:
        entries = (
            Entry(field.value.strip(), entry.stop)
            for field, entry in zip(self.fields, self._draft.entries, strict=True)
        )
        return replace(self._draft, entries=tuple(entries), depart=self.depart.value.strip())

    def show(self, draft: Draft) -> None:
        self._draft, count = draft, len(draft.entries)
        while len(self._slots) < count:
            self._places.mount(*self._new_slot())
        for index, (label, field) in enumerate(self._slots):
            label.display = field.display = index < count
            if index < count:
                field.show(draft.entries[index].text)
                label.show(_label(draft, index), ACCENT)
        self.depart.show(draft.depart)

    def enter(self, index: int = 0, *, select: bool = True) -> None:
        self._go(self.depart if index == DEPARTURE else self.fields[index], select=select)

    def leave(self) -> None:
        self._suggestions.close()
        self._left_driver(self.driver.value.strip())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("remove_stop", "toggle_stop"):
            return self.at not in (None, 0, len(self.fields) - 1)
        return action not in ("shift", "suggestion") or self.at is not None

    def action_submit(self) -> None:
        self._take_suggestion()
        self.submit()

    def submit(self) -> None:
        """Plan, or else go on to an end that is still missing."""
        draft, last = self.draft, len(self.fields) - 1
        if draft.is_complete:
            self.leave()
            self._submitted(draft)
        elif self.at == 0 and draft.entries[0].text:
            self.enter(1)
        else:
            self.enter(last if draft.entries[0].text else 0)

    async def action_next(self, step: int) -> None:
        self._take_suggestion()
        order: list[Widget | None] = [*self.fields, self.depart, self.driver]
        position = order.index(self.screen.focused) + step
        if 0 <= position < len(order) and isinstance(field := order[position], Field):
            self._go(field)
        else:
            await self.run_action(f"screen.next_pane({step})")

    async def action_suggestion(self, rows: int) -> None:
        await self._suggestions.move(rows)

    def action_add_stop(self) -> None:
        """After the place in focus, but always between the ends."""
        last = len(self.fields) - 1
        index = last if self.at is None else min(self.at + 1, last)
        self._rearrange(self.draft.with_via(index), index)

    def action_remove_stop(self) -> None:
        if index := self.at:
            self._rearrange(self.draft.without(index), index)

    def action_toggle_stop(self) -> None:
        if index := self.at:
            self._rearrange(self.draft.with_stop_toggled(index), index)

    def action_shift(self, step: int) -> None:
        if (index := self.at) is not None and 0 <= index + step < len(self.fields):
            self._rearrange(self.draft.swapped(index, index + step), index + step)

    def _rearrange(self, draft: Draft, focus: int) -> None:
        self.show(draft)
        self.enter(focus)

    def _go(self, field: Field, *, select: bool = True) -> None:
        self.leave()
        self.details.display = True
        field.enter(select=select)
        if not field.value:
            self._suggest(field)

    def _take_suggestion(self) -> None:
        taken, index = self._suggestions.take(), self.at
        if isinstance(taken, Draft):
            self.show(replace(self.draft, entries=taken.entries))
        elif taken and index is not None:
            self.fields[index].show(taken)

    def _new_slot(self) -> tuple[Paragraph, Field]:
        field = Field(placeholder="address, place or lat,lon")
        field.on_edit = partial(self._suggest, field)
        self._slots.append((Paragraph(), field))
        return self._slots[-1]

    def _suggest(self, field: Field) -> None:
        if field in self.fields and self.screen.focused is field:
            self._suggestions.offer(field, whole_trips=self.draft.is_blank)


def _label(draft: Draft, index: int) -> str:
    if index in (0, len(draft.entries) - 1):
        return "To" if index else "From"
    return f"{'Stop' if draft.entries[index].stop else 'Via'} {index}"

"""Choose one of a list, by arrows, by an option's own key, or by typing part of it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from tui.app import keys
from tui.app.dialogs.dialog import Dialog
from tui.app.jobs import Deed
from tui.app.widgets.field import Field
from tui.app.widgets.panel import ACCENT, QUIET, spread
from tui.app.widgets.paragraph import Paragraph
from tui.app.widgets.rows import Rows
from tui.wording.language import in_ascii

IN_USE = "in use"


class Option(NamedTuple):
    label: str
    deed: Deed
    note: str = ""
    key: str = ""


class OptionRows(Rows):
    options: Sequence[Option] = ()

    @property
    def count(self) -> int:
        return len(self.options)

    def heading(self, width: int) -> list[Text]:
        return [] if self.options else [self.text(("Nothing matches.", QUIET))]

    def rows(self, width: int) -> list[list[Text]]:
        keyed = any(option.key for option in self.options)
        return [
            [
                spread(
                    self.text((f"{option.key:3}" if keyed else "", ACCENT), option.label),
                    self.text((f"  {option.note}", QUIET)) if option.note else Text(),
                    width,
                )
            ]
            for option in self.options
        ]


class Picker(Dialog):
    """With a `prompt` it has a field, which narrows the list; `for_text` adds what was typed."""

    BINDINGS = keys.PICKER

    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        *,
        about: str = "",
        prompt: str = "",
        for_text: Callable[[str], Option] | None = None,
    ) -> None:
        self._options, self._for_text = options, for_text
        self._rows = OptionRows()
        self._rows.options = options
        self._field = Field(placeholder=prompt)
        self._field.on_edit = self._narrow
        above: list[Widget] = [Paragraph(about)] if about else []
        super().__init__(title, *above, *([self._field] if prompt else []), self._rows)
        for number, option in enumerate(options):
            if option.key:
                self._bindings._add_binding(Binding(option.key, f"take({number})", show=False))

    def _narrow(self) -> None:
        typed = self._field.value.strip()
        words = _folded(typed).split()
        found = [
            option
            for option in self._options
            if all(word in _folded(f"{option.label} {option.note}") for word in words)
        ]
        exact = [option for option in found if option.label == typed]
        # What was typed comes first, so that Enter never turns "ann" into "anna".
        if typed and self._for_text and not exact:
            exact = [self._for_text(typed)]
        self._rows.options = [*exact, *(option for option in found if option not in exact)]
        self._rows.cursor = 0
        self._rows.refresh(layout=True)

    def action_move(self, rows: int) -> None:
        self._rows.action_move(rows)

    async def action_take(self, number: int | None = None) -> None:
        if self._rows.options:
            option = self._rows.options[self._rows.cursor if number is None else number]
            await self.close_and(option.deed)


def _folded(text: str) -> str:
    return in_ascii(text).casefold()

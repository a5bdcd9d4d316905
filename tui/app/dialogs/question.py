"""Ask for a line of text."""

from collections.abc import Callable

from tui.app import keys
from tui.app.dialogs.dialog import Dialog
from tui.app.widgets.field import Field
from tui.app.widgets.paragraph import Paragraph


class Question(Dialog):
    BINDINGS = keys.QUESTION

    def __init__(
        self,
        title: str,
        about: str,
        answered: Callable[[str], object],
        suggested: str = "",
    ) -> None:
        self._field, self._answered = Field(suggested), answered
        super().__init__(title, Paragraph(about), self._field)

    def on_mount(self) -> None:
        self._field.enter()

    async def action_answer(self) -> None:
        if answer := self._field.value.strip():
            await self.close_and(lambda: self._answered(answer))

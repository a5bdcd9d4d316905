"""The bottom line: the keys that work now."""

from collections.abc import Iterable

from rich.text import Text

from tui.app.widgets.hints import footer_hints
from tui.app.widgets.panel import Panel


class Footer(Panel):
    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def lines(self, width: int) -> Iterable[Text]:
        yield footer_hints(self)

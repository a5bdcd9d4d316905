"""The keys that work now, as many as fit."""

from collections.abc import Iterable

from rich.text import Text

from tui.app.keys import key_name
from tui.app.widgets.panel import ACCENT, Panel

_GAP = Text("  ")


class Footer(Panel):
    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def lines(self, width: int) -> Iterable[Text]:
        hints: dict[str, Text] = {}
        for _, binding, *_ in self.screen.active_bindings.values():
            if binding.show:
                hint = self.text((key_name(binding), ACCENT), " ", binding.description)
                hints.setdefault(binding.description, hint)
        last = [hints.pop("help")] if "help" in hints else []
        kept: list[Text] = []
        for hint in hints.values():
            if _GAP.join([*kept, hint, *last]).cell_len <= width:
                kept.append(hint)
        yield _GAP.join([*kept, *last])

"""What to do first, shown where the routes will be."""

from collections.abc import Iterable

from rich.text import Text

from tui.app.guide import Guide
from tui.app.widgets.panel import ACCENT, Panel


class Welcome(Panel):
    _guide: Guide | None = None

    def show(self, guide: Guide) -> None:
        self._guide = guide
        self.refresh()

    def lines(self, width: int) -> Iterable[Text]:
        yield self.text("Type where you start and where you are going, then press Enter.")
        if not self._guide or not self._guide.road_map:
            return
        if self._guide.example:
            start, end = (
                place.label.removesuffix(f", {place.town}") for place in self._guide.example
            )
            yield self._tip("Ctrl+E", f"tries an example: {start} to {end}")
        yield self._tip("F5", "gets your own region, as does `byway map download NAME`")
        yield self._tip("F2 F3 F4", "switch the driver, the context and the map")

    def _tip(self, key: str, words: str) -> Text:
        return self.text((f"{key:10}", ACCENT), words)

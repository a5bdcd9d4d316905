"""A driver's choices, newest first."""

from collections.abc import Sequence

from rich.text import Text

from profiles.records import Entry
from tui.app.widgets.panel import QUIET, spread
from tui.app.widgets.rows import Rows
from tui.wording.portrait import entry_cells


class History(Rows):
    entries: Sequence[Entry] = ()

    @property
    def count(self) -> int:
        return len(self.entries)

    def heading(self, width: int) -> list[Text]:
        return [] if self.entries else [self.text(("No choices yet. Select a route.", QUIET))]

    def rows(self, width: int) -> list[list[Text]]:
        rows = []
        for entry in self.entries:
            number, when, trip, taken = entry_cells(entry)
            title = self.text(f"{number} ", (f"{when} {entry.context}", QUIET))
            rows.append([spread(title, self.text(taken), width), self.text("  ", trip)])
        return rows

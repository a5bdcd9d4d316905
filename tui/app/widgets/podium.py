"""The routes of a trip in the order that the user has put them so far."""

from collections.abc import Iterable, Sequence

from rich.style import Style
from rich.text import Text

from tui.app.widgets.panel import QUIET, Panel
from tui.picture.look import Look

_PLACES = ("Best", "2nd", "3rd", "4th")


class Podium(Panel):
    order: Sequence[str] = ()
    places = 0
    look = Look()

    def lines(self, width: int) -> Iterable[Text]:
        line = self.text()
        for number, place in enumerate(_PLACES[: self.places]):
            if number < len(self.order):
                letter = self.order[number]
                badge = self.look.route_style(letter) + Style(bold=True, reverse=True)
                line += self.text(f" {place} ", (f" {letter} ", badge), "  ")
            else:
                line += self.text(f" {place} ", (" _ ", QUIET), "  ")
        yield line

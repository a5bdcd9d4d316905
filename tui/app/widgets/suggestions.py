"""Places that match what is being typed, listed under its field."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events

from maps.errors import BywayError
from maps.place import Place
from maps.places.labels import confirmed
from profiles.driver import RecentTrip
from profiles.names import folded
from tui.app.draft import Draft, Entry
from tui.app.jobs import Jobs
from tui.app.widgets.field import Field
from tui.app.widgets.panel import QUIET, spread
from tui.app.widgets.rows import Rows

if TYPE_CHECKING:
    from tui.app.journey import Journey

_MOST, _WIDTH = 7, 72


class Suggestions(Rows):
    """None is highlighted at first, so that Enter never takes one unasked."""

    def __init__(self, journey: Callable[[], Journey], changed: Callable[[], None]) -> None:
        super().__init__()
        self._journey, self._changed = journey, changed
        self.lookups = Jobs(lambda _: self.close())  # Enter will report what is wrong
        self._items: list[Place | RecentTrip] = []
        self.cursor, self.display = -1, False

    @property
    def count(self) -> int:
        return len(self._items)

    @property
    def place(self) -> Place | None:
        item = self._items[self.cursor] if self.cursor >= 0 else None
        return item if isinstance(item, Place) else None

    def offer(self, field: Field, *, whole_trips: bool) -> None:
        self.lookups.drop()
        self.go_to(-1)
        self.lookups.add(partial(self._look_up, field, whole_trips))

    def close(self) -> None:
        self.lookups.drop()
        self.go_to(-1)
        self._items, self.display = [], False

    async def move(self, rows: int) -> None:
        if self._journey().guide.road_map:
            await self.lookups.finished()  # an arrow typed ahead is meant for the new list
        self.go_to(min(max(self.cursor + rows, -1), self.count - 1))

    def take(self) -> str | Draft | None:
        """The highlighted place as text for its field, or the highlighted trip."""
        item = self._items[self.cursor] if self.cursor >= 0 else None
        self.close()

        def pick(place: Place) -> str:
            return self._journey().planner.pick(confirmed(place))

        if isinstance(item, RecentTrip):
            vias = (Entry(pick(via.place), via.stop) for via in item.vias)
            return Draft((Entry(pick(item.start)), *vias, Entry(pick(item.end))))
        return pick(item) if item else None

    def go_to(self, row: int) -> None:
        if row != self.cursor:
            super().go_to(row)
            self._changed()

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        super().on_click(event)
        if self.cursor >= 0:
            self.app.simulate_key("enter")

    def rows(self, width: int) -> list[list[Text]]:
        return [
            [spread(self.text(name), self.text((f"  {note}", QUIET)), width)]
            for name, note in map(_described, self._items)
        ]

    async def _look_up(self, field: Field, whole_trips: bool) -> None:
        guide, text = self._journey().guide, field.value.strip()
        await guide.opened()
        try:
            found = await self.lookups.call(guide.advisor.find, text, _MOST) if text else []
        except BywayError:  # such as coordinates that are only half typed
            found = []
        visited = [place for trip in guide.recent for place in (trip.end, trip.start)]
        familiar = [p for p in (*guide.saved, *visited) if folded(p.label).startswith(folded(text))]
        by_label = {place.label: place for place in map(confirmed, [*familiar, *found][::-1])}
        order = dict.fromkeys(confirmed(place).label for place in (*familiar, *found))
        places = [by_label[label] for label in order]
        self._items = [*guide.saved[:3], *guide.recent] if whole_trips else [*places]
        del self._items[_MOST:]
        self.display = bool(self._items)
        width = min(max(field.region.width + 8, _WIDTH), self.screen.size.width)
        self.styles.width = width
        self.styles.offset = (
            min(max(field.region.x - 3, 0), self.screen.size.width - width),
            field.region.bottom,
        )
        self.refresh(layout=True)


def _described(item: Place | RecentTrip) -> tuple[str, str]:
    if isinstance(item, RecentTrip):
        places = (item.start, *(via.place for via in item.vias), item.end)
        return " to ".join(_without_town(place) for place in places), "recent trip"
    return _without_town(item), " · ".join(filter(None, [item.town, item.kind.replace("_", " ")]))


def _without_town(place: Place) -> str:
    return confirmed(place).label.removesuffix(f", {place.town}")

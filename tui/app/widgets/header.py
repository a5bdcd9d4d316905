"""The top line: which map, driver and context are in use."""

from collections.abc import Iterable

from rich.text import Text

from tui.app.journey import Journey
from tui.app.widgets.hints import further_hints
from tui.app.widgets.panel import QUIET, WARNING, Panel, spread
from tui.wording.language import capitalised, counted

_MARGIN = 3
_ROOM_ENOUGH = (80, 23)  # tmux keeps a row of 80x24 for itself


class Header(Panel):
    def __init__(self, journey: Journey) -> None:
        super().__init__()
        self.journey = journey

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def lines(self, width: int) -> Iterable[Text]:
        guide, plan = self.journey.guide, self.journey.plan
        name, is_sample = guide.advisor.map_name, guide.road_map and guide.road_map.info.sample
        facts = (
            capitalised(name) if is_sample else name,
            guide.advisor.driver.name,
            plan.context if plan else guide.context,
            counted(guide.choices, "choice"),
        )
        left = self.text((" Byway ", "bold reverse cyan"), " ", " · ".join(filter(None, facts)))
        if self.journey.excuse:
            right = self.text((f" {self.journey.excuse}", WARNING))
        elif any(side < enough for side, enough in zip(self.app.size, _ROOM_ENOUGH, strict=True)):
            right = self.text((" small: 80x24 is best", WARNING))
        elif plan and self.journey.draft.depart:
            right = self.text((f" leaving {plan.itinerary.depart:%a %d %b %H:%M}", QUIET))
        else:
            right = further_hints(self, width - left.cell_len - _MARGIN)
        yield spread(left, right, width)

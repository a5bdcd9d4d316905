"""The advisor, as the shared options choose it."""

from maps.progress import Progress
from profiles.advisor import Advisor
from profiles.driver import DEFAULT_DRIVER
from tui.cli.options import shared
from tui.cli.output import note
from tui.wording.notices import new_driver
from tui.wording.units import Units, units_for


def chosen_advisor(progress: Progress) -> Advisor:
    chosen = shared()
    advisor = Advisor(chosen.map_name, chosen.driver_name, chosen.context, progress)
    announce_if_new(advisor)
    return advisor


def announce_if_new(advisor: Advisor) -> None:
    """So that a mistyped name is noticed."""
    if advisor.driver.name != DEFAULT_DRIVER and not advisor.driver.exists:
        note(new_driver(advisor.driver.name))


def units_of(advisor: Advisor) -> Units:
    return units_for(advisor.road_map.info.country, advisor.driver.settings.units)

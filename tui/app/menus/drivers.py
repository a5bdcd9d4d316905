"""Switching driver and context."""

from functools import partial
from typing import TYPE_CHECKING

from profiles.driver import Driver, driver_names
from profiles.outlook import AUTOMATIC, GENERAL
from tui.app.dialogs.picker import IN_USE, Option, Picker
from tui.wording.language import counted
from tui.wording.notices import new_driver

if TYPE_CHECKING:
    from tui.app.app import BywayApp


def use_driver(app: BywayApp, name: str) -> None:
    advisor = app.journey.guide.advisor
    if name and name != advisor.driver.name:
        driver = Driver(name, advisor.driver.store)
        news = f"Now advising {driver.name}." if driver.exists else new_driver(driver.name)
        app.journey.alter(partial(advisor.use, driver_name=name, context=AUTOMATIC), news)


def driver_menu(app: BywayApp) -> Picker:
    current = app.journey.guide.advisor.driver

    def option(name: str) -> Option:
        driver = Driver(name, current.store)
        note = counted(driver.choices, "choice") if driver.exists else "new"
        return Option(
            name, partial(use_driver, app, name), IN_USE if name == current.name else note
        )

    return Picker(
        "Driver",
        list(map(option, dict.fromkeys([current.name, *driver_names()]))),
        prompt="A name, new or known",
        for_text=lambda name: Option(name, partial(use_driver, app, name), "new"),
    )


def context_menu(app: BywayApp) -> Picker:
    advisor = app.journey.guide.advisor

    def option(name: str, note: str = "") -> Option:
        use = partial(app.journey.alter, partial(advisor.use, context=name), f"Context: {name}.")
        return Option(name, use, IN_USE if name == (advisor.context or AUTOMATIC) else note)

    named = dict.fromkeys(filter(None, [*advisor.driver.contexts(), advisor.context]))
    return Picker(
        "Context",
        [
            option(AUTOMATIC, "each trip picks its own"),
            option(GENERAL, "your tastes over all trips"),
            *(option(name) for name in named if name != GENERAL),
        ],
        about="A context is a kind of trip with tastes of its own, such as commute or towing.",
        prompt="A name, new or known",
        for_text=lambda name: option(name, "new"),
    )

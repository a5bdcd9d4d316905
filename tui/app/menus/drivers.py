"""Switching driver, context and map."""

from functools import partial
from typing import TYPE_CHECKING

from maps.library import SAMPLES, map_names
from profiles.driver import Driver, driver_names
from profiles.outlook import AUTOMATIC, GENERAL
from tui.app.dialogs.picker import Option, Picker
from tui.wording.language import counted
from tui.wording.notices import new_driver

if TYPE_CHECKING:
    from tui.app.app import BywayApp

_IN_USE = "in use"


def use_driver(app: "BywayApp", name: str) -> None:
    advisor = app.journey.guide.advisor
    if name and name != advisor.driver.name:
        driver = Driver(name, advisor.driver.store)
        news = f"Now advising {driver.name}." if driver.exists else new_driver(driver.name)
        app.journey.alter(partial(advisor.use, driver_name=name, context=AUTOMATIC), news)


def driver_menu(app: "BywayApp") -> Picker:
    current = app.journey.guide.advisor.driver

    def option(name: str) -> Option:
        driver = Driver(name, current.store)
        note = counted(driver.choices, "choice") if driver.exists else "new"
        return Option(
            name, partial(use_driver, app, name), _IN_USE if name == current.name else note
        )

    return Picker(
        "Driver",
        list(map(option, dict.fromkeys([current.name, *driver_names()]))),
        prompt="A name, new or known",
        for_text=lambda name: Option(name, partial(use_driver, app, name), "new"),
    )


def context_menu(app: "BywayApp") -> Picker:
    advisor = app.journey.guide.advisor

    def option(name: str, note: str = "") -> Option:
        use = partial(app.journey.alter, partial(advisor.use, context=name), f"Context: {name}.")
        return Option(name, use, _IN_USE if name == (advisor.context or AUTOMATIC) else note)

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


def map_menu(app: "BywayApp") -> Picker:
    current = app.journey.guide.advisor.map_name
    options = [
        Option(name, lambda: None, _IN_USE)
        if name == current
        else Option(name, partial(app.switch_map, name), "sample" if name in SAMPLES else "")
        for name in map_names()
    ]
    about = "To add one, quit and run: byway map import FILE.osm.pbf"
    return Picker("Map", options, about=about, prompt="Part of a name")


SWITCHES = {"driver": driver_menu, "context": context_menu, "map": map_menu}

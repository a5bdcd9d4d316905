"""Choosing among places of one name, and saving a place under a name."""

from functools import partial
from typing import TYPE_CHECKING

from maps.errors import Ambiguous
from maps.place import Place
from tui.app.dialogs.picker import Option, Picker
from tui.app.dialogs.question import Question

if TYPE_CHECKING:
    from tui.app.app import BywayApp


def which_place(app: BywayApp, field: int, error: Ambiguous) -> Picker:
    journey = app.journey

    def take(place: Place) -> None:
        journey.start(journey.draft.with_text(field, journey.planner.pick(place)))

    options = [
        Option(place.label, partial(take, place), place.kind.replace("_", " "))
        for place in error.details["candidates"]
    ]
    about = f'Several places match "{journey.draft.entries[field].text}".'
    return Picker("Which one?", options, about=about)


def keep_menu(app: BywayApp) -> Picker:
    journey, driver = app.journey, app.journey.guide.advisor.driver
    assert journey.plan

    def save(place: Place, name: str) -> None:
        message = f'Saved. Type "{name}" for {place.label}.'
        journey.alter(partial(driver.save_place, name, place), message, replan=False)

    def ask_name(place: Place) -> object:
        taken = ", ".join(driver.settings.places)
        about = f"A name for {place.label}, such as home or work."
        about += f" A name in use ({taken}) is moved here." if taken else ""
        return app.push_screen(Question("Save a place", about, partial(save, place)))

    def forget(name: str) -> None:
        journey.alter(partial(driver.remove_place, name), f"{name} is forgotten.", replan=False)

    options = [
        *(
            Option(f"Save {place.label}", partial(ask_name, place))
            for place in dict.fromkeys(journey.plan.itinerary.places)
        ),
        *(
            Option(f"Forget {name}", partial(forget, name), place.label)
            for name, place in driver.settings.places.items()
        ),
    ]
    return Picker("Saved places", options)

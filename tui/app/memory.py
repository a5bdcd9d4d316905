"""What the app keeps from one start to the next."""

from contextlib import suppress
from typing import NamedTuple

from engine.wants import Want
from maps.errors import BywayError
from maps.library import map_names
from tui import config
from tui.app.draft import Draft


class InUse(NamedTuple):
    map: str
    driver: str
    context: str | None = None


class Unfinished(NamedTuple):
    """A trip, and each tweak that has been made to it: of which route, and for what."""

    draft: Draft
    tweaks: tuple[tuple[str, Want], ...] = ()


def last_used(map_name: str | None, driver: str | None, context: str | None) -> InUse:
    """What is named, else what the app last used, unless the default has been changed since."""
    stored, defaults = config.settings(), _defaults()

    def recalled(key: str) -> str:
        is_current = f"{key}={defaults[key]}" in stored.get("app_defaults", ())
        return str((is_current and stored.get(f"app_{key}")) or defaults[key])

    if map_name is None:
        map_name = recalled("map") if recalled("map") in map_names() else defaults["map"]
    if driver is None:
        driver = recalled("driver")
    if context is None and driver == stored.get("app_driver"):
        context = stored.get("app_context")
    return InUse(map_name, driver, context)


def unfinished_trip(in_use: InUse) -> Unfinished | None:
    stored = config.settings()
    try:
        if (stored["app_map"], stored["app_driver"]) != (in_use.map, in_use.driver):
            return None
        trip = stored["app_trip"]
        tweaks = tuple((str(route), Want(want)) for route, want in trip["tweaks"])
        return Unfinished(Draft.from_document(trip), tweaks)
    except KeyError, TypeError, ValueError:  # there is none, or none that this release can read
        return None


def keep(in_use: InUse, trip: Unfinished | None) -> None:
    """Only a convenience, so a home that cannot be written to does not stop a trip."""
    with suppress(OSError, BywayError):
        config.remember(
            app_map=in_use.map,
            app_driver=in_use.driver,
            app_context=in_use.context,
            app_defaults=[f"{key}={name}" for key, name in _defaults().items()],
            app_trip=trip.draft.document() | {"tweaks": trip.tweaks} if trip else None,
        )


def _defaults() -> dict[str, str]:
    return {"map": config.default_map(), "driver": config.default_driver()}

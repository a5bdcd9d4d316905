"""`byway profile place`, `avoid` and `ban`: each adds, lists and removes."""

from collections.abc import Callable
from typing import Any

import click

from engine.itinerary import Avoid, Ban
from maps.errors import NotFound
from profiles.driver import Driver
from profiles.names import folded
from profiles.records import Settings
from profiles.whereabouts import avoid_at, avoids_like
from tui.cli.output import aligned, report
from tui.cli.profile_subject import refuse_context, the_advisor, the_driver
from tui.exports.places import place_document
from tui.wording.language import listed

_bans_argument = click.argument(
    "kinds",
    nargs=-1,
    required=True,
    type=click.Choice([ban.value for ban in Ban], case_sensitive=False),
)


def settings_document(settings: Settings) -> dict[str, Any]:
    return {
        "units": settings.units,
        "places": [{"name": n, **place_document(at)} for n, at in settings.places.items()],
        "avoids": [
            {**place_document(avoid.place), "whole_road": avoid.whole_road}
            for avoid in settings.avoids
        ],
        "bans": settings.bans,
    }


def _group(name: str, description: str, lines: Callable[[Settings], list[str]]) -> click.Group:
    """A group with a `list` command, which is also what it does alone."""

    def list_() -> None:
        driver = the_driver()
        _report(driver, name, *(lines(driver.settings) or [f"{driver.name} has no {name}s."]))

    @click.group(name, help=description, invoke_without_command=True)
    @click.pass_context
    def group(context: click.Context) -> None:
        if context.invoked_subcommand is None:
            list_()

    group.command("list", help=f"List the {name}s.")(list_)
    return group


def _report(driver: Driver, kind: str, *lines: str) -> None:
    report({f"{kind}s": settings_document(driver.settings)[f"{kind}s"]}, lines)


def _what(avoid: Avoid) -> str:
    return f"{'all of' if avoid.whole_road else 'the stretch at'} {avoid.place.label}"


place = _group(
    "place",
    "Saved places, such as home and work. Use their names wherever a place is asked for.",
    lambda settings: aligned((name, at.label) for name, at in settings.places.items()),
)
avoid = _group(
    "avoid",
    "Roads that a driver always avoids.",
    lambda settings: [f"{n}  {_what(each)}" for n, each in enumerate(settings.avoids, 1)],
)
ban = _group(
    "ban",
    "Kinds of road that a driver takes only when there is no other way.",
    lambda settings: list(settings.bans),
)


@place.command("add")
@click.argument("name")
@click.argument("where", metavar="PLACE")
def add_place(name: str, where: str) -> None:
    """Save a place under a name, or move one."""
    advisor = the_advisor()
    found = advisor.resolve(where)
    advisor.driver.save_place(name, found)
    _report(advisor.driver, "place", f"Saved {name}: {found.label}.")


@place.command("remove")
@click.argument("name")
def remove_place(name: str) -> None:
    """Forget a saved place."""
    driver = the_driver()
    driver.remove_place(name)
    _report(driver, "place", f"Removed {name}.")


@avoid.command("add")
@click.argument("where", metavar="PLACE")
def add_avoid(where: str) -> None:
    """Avoid a whole road by its name, or the stretch nearest any other place."""
    refuse_context("An avoid holds on all of a driver's trips")
    advisor = the_advisor()
    wanted = avoid_at(advisor.resolve(where))
    advisor.driver.add_avoid(wanted)
    _report(advisor.driver, "avoid", f"{advisor.driver.name} now avoids {_what(wanted)}.")


@avoid.command("remove")
@click.argument("which", metavar="PLACE|NUMBER")
def remove_avoid(which: str) -> None:
    """Stop avoiding a road, given as it was added or by its number in the list."""
    driver = the_driver()
    avoids = driver.settings.avoids
    lifted = [
        a for n, a in enumerate(avoids, 1) if folded(which) in (str(n), folded(a.place.label))
    ]
    if avoids and not lifted and not which.isdigit():
        lifted = avoids_like(avoid_at(the_advisor().resolve(which)), avoids)
    if not lifted:
        raise NotFound(f"{driver.name} has no avoid {which!r}. See `byway profile avoid list`.")
    for each in lifted:
        driver.remove_avoid(each)
    _report(driver, "avoid", *(f"{driver.name} no longer avoids {_what(each)}." for each in lifted))


@ban.command("add")
@_bans_argument
def add_bans(kinds: tuple[str, ...]) -> None:
    """Rule out kinds of road."""
    refuse_context("A ban holds on all of a driver's trips")
    driver = the_driver()
    driver.add_bans([Ban(kind) for kind in kinds])
    _report(driver, "ban", f"Banned for {driver.name}: {listed(driver.settings.bans)}.")


@ban.command("remove")
@_bans_argument
def remove_bans(kinds: tuple[str, ...]) -> None:
    """Allow kinds of road again."""
    driver = the_driver()
    if unknown := [kind for kind in kinds if kind not in driver.settings.bans]:
        raise NotFound(f"{driver.name} has not banned {listed(unknown, 'or')}.")
    driver.remove_bans([Ban(kind) for kind in kinds])
    _report(driver, "ban", f"Allowed again for {driver.name}: {listed(kinds)}.")

"""`byway route`."""

from collections.abc import Sequence
from pathlib import Path

import click

from engine.features import Vector
from engine.itinerary import Ban, Itinerary
from maps.errors import NotFound
from maps.files import replacing
from profiles.plan import DEFAULT_ROUTES, Request
from tui.cli.advice import chosen_advisor, units_of
from tui.cli.options import depart_option, shared, yes_option
from tui.cli.output import confirm_replacing, note, print_json, progress_bar
from tui.cli.route_options import RouteCommand, export_options, read_tradeoff, read_weights
from tui.exports.files import export
from tui.exports.listing import Listed, curve_listing, listing
from tui.exports.plans import curve_document, plan_document
from tui.wording.measures import Measure
from tui.wording.times import parse_departure
from tui.wording.units import Units


@click.command(cls=RouteCommand)
@click.argument("start", metavar="FROM")
@click.argument("end", metavar="TO")
@click.option("--via", metavar="PLACE", multiple=True, help="A stop on the way.")
@click.option("--through", metavar="PLACE", multiple=True, help="Pass by here without stopping.")
@click.option("--best-order", is_flag=True, help="Visit the stops in the order that costs least.")
@click.option("--avoid", metavar="PLACE", multiple=True, help="Keep off the road at this place.")
@click.option(
    "--ban",
    type=click.Choice([ban.value for ban in Ban], case_sensitive=False),
    multiple=True,
    help="Rule out a kind of road.",
)
@click.option(
    "--routes", "count", metavar="N", default=DEFAULT_ROUTES, help="At most N routes, 1 to 8."
)
@click.option(
    "--weights",
    metavar="KEY=VALUE,...",
    callback=read_weights,
    help="Use these instead of the driver's, such as time_min=1,left_turns=0.5.",
)
@depart_option
@click.option(
    "--tradeoff",
    metavar="A,B",
    callback=read_tradeoff,
    help="List the routes that are best for some mix of two features, such as time,turns.",
)
@click.option("--pick", metavar="LETTER", help="The route to describe and save.  [default: A]")
@export_options
@yes_option
@click.option("--ascii", "ascii_only", is_flag=True, help="Print only ASCII characters.")
def route(
    start: str,
    end: str,
    vias: list[tuple[str, bool]],
    best_order: bool,
    avoid: tuple[str, ...],
    ban: tuple[str, ...],
    count: int,
    weights: Vector | None,
    depart: str | None,
    tradeoff: tuple[Measure, Measure] | None,
    pick: str | None,
    files: dict[str, Path],
    yes: bool,
    ascii_only: bool,
) -> None:
    """Plan a trip, and print the routes, a map and directions. Changes no profile.

    FROM and TO are each an address, a crossing, a named place, a saved place or lat,lon.
    --via, --through, --avoid and --ban can be given several times.
    """
    with progress_bar() as progress:
        advisor = chosen_advisor(progress)
        request = Request(
            start,
            end,
            vias=vias,
            routes=min(count, 1) if tradeoff else count,
            weights=weights,
            depart=None if depart is None else parse_departure(depart, advisor.road_map.now()),
            avoid=avoid,
            ban=ban,
            best_order=best_order,
        )
        plan = advisor.plan(request)
    if tradeoff:
        curve = advisor.tradeoff(tradeoff[0].weights, tradeoff[1].weights)
        routes = curve_listing(plan, curve, *tradeoff)
    else:
        routes = listing(plan)
    picked = routes if pick is None else [_picked(routes, pick)]
    _save(files, plan.itinerary, picked, units_of(advisor), yes)
    if shared().json:
        print_json(
            plan_document(plan, routes) | (curve_document(routes, tradeoff) if tradeoff else {})
        )
    else:
        from tui.cli.printout import Printout  # loads Rich, which JSON does without

        Printout(advisor, ascii_only).show(plan, routes, picked[0], tradeoff or ())


def _picked(routes: Sequence[Listed], letter: str) -> Listed:
    for listed in routes:
        if listed.id == letter.strip().upper():
            return listed
    letters = ", ".join(listed.id for listed in routes)
    raise NotFound(f"There is no route {letter}. This trip has {letters}.")


def _save(
    files: dict[str, Path], itinerary: Itinerary, routes: Sequence[Listed], units: Units, yes: bool
) -> None:
    for kind, file in files.items():
        confirm_replacing(file, yes)
        with replacing(file) as stream:
            stream.write(export(kind, itinerary, routes, units))
        note(f"Saved {file.absolute()}")

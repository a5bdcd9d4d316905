"""`byway find`."""

import click

from maps.errors import BadRequest, NotFound
from maps.place import Place
from profiles.advisor import Advisor
from tui.cli.advice import chosen_advisor
from tui.cli.output import aligned, progress_bar, report
from tui.exports.places import places_document

DEFAULT_LIMIT, MAX_LIMIT = 10, 100


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option("--limit", type=int, metavar="N", help=f"At most N.  [default: {DEFAULT_LIMIT}]")
def find(words: tuple[str, ...], limit: int | None) -> None:
    """Look up an address, a crossing, a named place, a saved place or lat,lon.

    The best match comes first. Any label can be typed back as a place.
    """
    with progress_bar() as progress:
        places = found_places(chosen_advisor(progress), " ".join(words), limit)
    rows = [(place.label, place.kind, f"{place.lat:.6f},{place.lon:.6f}") for place in places]
    report(places_document(places), aligned(rows))


def found_places(advisor: Advisor, text: str, limit: int | None) -> list[Place]:
    if limit is not None and not 1 <= limit <= MAX_LIMIT:
        raise BadRequest(f"The limit must be from 1 to {MAX_LIMIT}.")
    places = advisor.find(text, limit or DEFAULT_LIMIT)
    if not places:
        raise NotFound(f"Nothing on the map {advisor.map_name} matches {text.strip()[:80]!r}.")
    return places

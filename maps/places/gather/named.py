"""Towns, stations, shops, named houses and the like, each once."""

import numpy as np

from maps.places import kinds
from maps.places.gather.entry import Entry
from maps.places.gather.nearby import best_of_each, chained, close_pairs, numbered
from maps.places.gather.objects import Objects
from maps.places.gather.tags import Described
from maps.places.gather.towns import Towns
from maps.places.kinds import Standing
from maps.places.lexicon import identity
from maps.places.numbers import mapped_numbers

# Namesakes this close are one place.
_GAP_M = 100
_GAP_BETWEEN_LARGE_M = 500
_GAP_BETWEEN_TOWNS_M = 1500
_GAP_IN_SPRAWL_M = 3000
_SPRAWLING = {"aerodrome", "island", "water", "wood", "forest", "nature_reserve", "river", "rail"}
_FAME_BY_SIZE = 100


def gather_named(objects: Objects, towns: Towns) -> list[Entry]:
    named = [(n, it) for n, about in enumerate(objects.described) for it in _namings(about)]
    numbers, described = [n for n, _ in named], [about for _, about in named]
    points, ends = objects.points[numbers], objects.ends[numbers]
    names = numbered(map(identity, (about.name for about in described)))
    standings = np.array([about.standing for about in described], int)
    is_town = np.array([about.kind == kinds.TOWN for about in described], bool)
    fame = np.array([_fame(about) for about in described], int)

    pairs = []
    for applies, gap_m in (
        (~is_town, _GAP_M),
        (~is_town & (standings != Standing.ORDINARY), _GAP_BETWEEN_LARGE_M),
        (np.array([about.kind in _SPRAWLING for about in described], bool), _GAP_IN_SPRAWL_M),
        (is_town, _GAP_BETWEEN_TOWNS_M),
    ):
        among = np.flatnonzero(applies)
        pairs.append(among[close_pairs(ends[among], names[among].repeat(2), gap_m) // 2])
    same = chained(len(described), pairs)
    kept = best_of_each(same, standings, -fame)

    localities = towns.localities(points[kept], [described[n].address for n in kept.tolist()])
    entries = [
        Entry(it.name, it.kind, it.standing, lon, lat, locality, it.address.street, fame=_fame(it))
        for it, (lon, lat), locality in zip(
            (described[n] for n in kept.tolist()), points[kept].tolist(), localities, strict=True
        )
    ]
    for about, number in zip(described, same.tolist(), strict=True):
        if about.aliases:
            entries[number].aliases = tuple(dict.fromkeys(entries[number].aliases + about.aliases))
    for entry in entries:
        # In its own town, Aachen Hauptbahnhof is just Hauptbahnhof.
        if entry.kind == kinds.STATION and entry.name.startswith(f"{entry.locality.town} "):
            entry.aliases += (entry.name.removeprefix(entry.locality.town),)
    return entries


def _namings(about: Described) -> list[Described]:
    """The object under its own name and under its house's."""
    namings = [about] if about.name else []
    number = about.address.number
    # Mappers also put house names where the number belongs.
    for name in (about.house_name, number if number and not mapped_numbers(number) else ""):
        if name != about.name and any(map(str.isalpha, name)):
            house = about._replace(kind=kinds.ADDRESS, standing=Standing.ORDINARY, settlement="")
            namings.append(house._replace(name=" ".join(name.split()), aliases=(), fame=0))
    return namings


def _fame(about: Described) -> int:
    if not about.settlement:
        return about.fame
    size = len(kinds.SETTLEMENTS) - kinds.SETTLEMENTS.index(about.settlement)
    return about.fame + size * _FAME_BY_SIZE

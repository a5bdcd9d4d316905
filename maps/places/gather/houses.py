"""Numbered houses, each once, and each tied to its street."""

from collections.abc import Iterable

import numpy as np

from maps.arrays import Floats
from maps.geometry import distances_m
from maps.places import kinds
from maps.places.gather.entry import Entry, House, Locality, points_of
from maps.places.gather.nearby import best_of_each, centres, clusters, nearest, numbered
from maps.places.gather.objects import Objects
from maps.places.gather.tags import Address
from maps.places.gather.towns import Towns
from maps.places.kinds import Standing
from maps.places.lexicon import identity, keys_of
from maps.places.numbers import mapped_numbers
from maps.places.schema import junction_points
from maps.places.words import words_of

_STREET_REACH_M = 3000
_ONE_HOUSE_GAP_M = 250
_ONE_ROW_GAP_M = 1000
# Where a house is mapped twice, a bare address beats a shop in it, and both beat an estimate.
_BARE, _NAMED, _ESTIMATED = range(3)


def gather_houses(
    objects: Objects,
    estimates: Iterable[tuple[Address, Floats]],
    streets: list[Entry],
    towns: Towns,
) -> tuple[list[House], list[Entry]]:
    """The houses, and the streets that are known only from addresses."""
    doubt = [_NAMED if about.name else _BARE for about in objects.described]
    addresses, points = [about.address for about in objects.described], [objects.points]
    for address, point in estimates:
        addresses.append(address)
        points.append(point[None])
        doubt.append(_ESTIMATED)
    usable = [
        n for n, it in enumerate(addresses) if identity(it.street) and mapped_numbers(it.number)
    ]
    addresses, located = [addresses[n] for n in usable], np.concatenate(points)[usable]
    localities = towns.localities(located, addresses)
    owners, unmapped = _streets_of([it.street for it in addresses], located, localities, streets)

    for street, locality in zip(owners, localities, strict=True):
        if not street.locality.town and not street.other_parts:
            street.locality = street.locality._replace(town=locality.town)

    keys = (mapped_numbers(address.number)[0].key for address in addresses)
    numbers = numbered(zip(owners, keys, strict=True))
    doubts = np.array(doubt, int)[usable]
    lacks_town = np.array([not address.town for address in addresses], int)
    lacks_postcode = np.array([not address.postcode for address in addresses], int)
    same = clusters(located, numbers, _ONE_HOUSE_GAP_M)
    kept = best_of_each(same, doubts, lacks_town, lacks_postcode)
    is_estimate = doubts == _ESTIMATED
    kept = kept[~is_estimate[kept] | ~np.isin(numbers[kept], numbers[~is_estimate])]
    houses = [
        House(
            owners[n],
            " ".join(addresses[n].number.split()),
            kinds.ESTIMATE if is_estimate[n] else kinds.ADDRESS,
            lon,
            lat,
            localities[n],
        )
        for n, (lon, lat) in zip(kept.tolist(), located[kept].tolist(), strict=True)
    ]
    return houses, unmapped


def _streets_of(
    names: list[str], points: Floats, localities: list[Locality], streets: list[Entry]
) -> tuple[list[Entry], list[Entry]]:
    """Each house's street, and those among them that had to be made up."""
    groups = _name_groups(set(names), streets)
    wanted = set(groups.values())
    street_groups = {street: identity(street.name) for street in streets} if names else {}
    streets = [street for street, group in street_groups.items() if group in wanted]
    outlines = [
        np.concatenate([points_of([it, *it.other_parts]), junction_points(it.junctions)])
        for it in streets
    ]
    owner = np.repeat(np.arange(len(streets)), [len(outline) for outline in outlines] or 0)
    group_numbers = numbered([*map(street_groups.get, streets), *map(groups.get, names)])
    of_streets, of_houses = np.split(group_numbers, [len(streets)])
    targets = np.concatenate([np.empty((0, 2)), *outlines])
    found, _ = nearest(targets, points, _STREET_REACH_M, (of_streets[owner], of_houses))
    chosen = np.append(owner, -1)[found]

    strays = np.flatnonzero(found < 0)
    rows = clusters(points[strays], of_houses[strays], _ONE_ROW_GAP_M)
    chosen[strays] = len(streets) + rows
    off_centre = distances_m(centres(points[strays], rows)[rows], points[strays])
    unmapped = [
        Entry(
            " ".join(names[n].split()),
            kinds.STREET,
            Standing.ORDINARY,
            lon=float(points[n, 0]),
            lat=float(points[n, 1]),
            locality=localities[n]._replace(postcode=""),
            street=names[n],
        )
        for n in strays[best_of_each(rows, off_centre)].tolist()
    ]
    streets += unmapped
    return [streets[number] for number in chosen.tolist()], unmapped


def _name_groups(names: set[str], streets: list[Entry]) -> dict[str, str]:
    """The identity of the road that each `addr:street` means, even if it is spelled otherwise."""
    titles = {(title, it.name) for it in streets for title in (it.name, *it.aliases)}
    own = {identity(name) for name in {name for _, name in titles}}
    groups = {name: identity(name) for name in names}
    strays = [name for name, group in groups.items() if group not in own]
    if strays:
        by_key = {
            key: identity(name)
            for title, name in sorted(titles)
            for key in keys_of(words_of(title))
        }
        for name in strays:
            matches = sorted(by_key.keys() & keys_of(words_of(name)))
            groups[name] = by_key[matches[0]] if matches else groups[name]
    return groups

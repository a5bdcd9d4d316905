"""Which town a point is in, and the towns and postcodes that only addresses name."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from maps.arrays import Floats, Ints
from maps.places import kinds
from maps.places.gather.entry import Entry, Locality, points_of
from maps.places.gather.nearby import centres, clusters, nearest, numbered
from maps.places.gather.objects import Objects
from maps.places.gather.tags import Address
from maps.places.kinds import Standing
from maps.places.lexicon import identity

# How much farther than a village's a settlement's name carries.
_PULL = {"city": 3.0, "town": 1.5, "village": 1.0, "hamlet": 0.5}
_VILLAGE_RADIUS_M = 800
_VILLAGE_REACH_M = 4000
_DISTRICT_REACH_M = 2000
_NEIGHBOUR_REACH_M = 250
# With fewer addresses than this, a town that has no place node may be a mapper's slip.
_COMMON_USE = 20
_ONE_AREA_GAP_M = 10_000


class Towns:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        described = objects.described
        self._settlements = [n for n, it in enumerate(described) if it.settlement and it.name]
        settlements = [described[number] for number in self._settlements]
        self._sorts = np.array([it.settlement for it in settlements], str)
        own_names = {identity(alias): it.name for it in settlements for alias in it.aliases}
        own_names |= {identity(it.name): it.name for it in settlements}
        self._mapped = set(own_names.values())
        uses = Counter(about.address.town for about in described)
        self._spellings = {
            town: own_names.setdefault(identity(town), town) for town, _ in uses.most_common()
        }
        self._addressed = [n for n, about in enumerate(described) if about.address.town]

    def localities(self, points: Floats, addresses: Sequence[Address] = ()) -> list[Locality]:
        """Where each point is: as its address says, or its neighbours', or by the place nodes."""
        described, all_points = self._objects.described, self._objects.points
        names = [described[number].name for number in self._settlements] + [""]
        districts, _ = nearest(all_points[self._settlements], points, _DISTRICT_REACH_M)
        towns = [self._spellings[described[number].address.town] for number in self._addressed]
        neighbours, _ = nearest(all_points[self._addressed], points, _NEIGHBOUR_REACH_M)
        settlements, felt_m = self._strongest_pull(points)
        # The neighbours may give a post town or a municipality, which is no name for a village.
        is_hamlet = np.append(self._sorts == "hamlet", False)[settlements]
        follows = (neighbours >= 0) & (is_hamlet | (felt_m > _VILLAGE_RADIUS_M))
        choices = np.where(follows, neighbours, len(towns) + settlements)
        towns += names
        return [
            Locality(
                self._spellings.get(address.town) or towns[town] or names[district],
                address.district or names[district],
                address.postcode,
            )
            for address, town, district in zip(
                addresses or [Address()] * len(points),
                choices.tolist(),
                districts.tolist(),
                strict=True,
            )
        ]

    def _strongest_pull(self, points: Floats) -> tuple[Ints, Floats]:
        """Each point's settlement (one past the last for none), and how far off it feels."""
        chosen, least = np.full(len(points), len(self._sorts)), np.full(len(points), np.inf)
        for sort, pull in _PULL.items():
            among = np.flatnonzero(self._sorts == sort)
            targets = self._objects.points[self._settlements][among]
            found, metres = nearest(targets, points, _VILLAGE_REACH_M * pull)
            # A city pulls from afar, but not out of the heart of a village.
            felt_m = np.maximum(metres / pull, metres.clip(max=_VILLAGE_RADIUS_M))
            stronger = felt_m < least
            chosen[stronger], least[stronger] = among[found[stronger]], felt_m[stronger]
        return chosen, least

    def unmapped_areas(self) -> list[Entry]:
        """Postcodes, and towns that have no place node, each at the centre of its addresses."""
        addresses = [about.address for about in self._objects.described]
        towns = [self._spellings[address.town] for address in addresses]
        towns = ["" if town in self._mapped else town for town in towns]
        postcodes = [address.postcode for address in addresses]
        codes = self._centres(postcodes, kinds.POSTCODE)
        for code, locality in zip(codes, self.localities(points_of(codes)), strict=True):
            code.locality = locality
        return self._centres(towns, kinds.TOWN) + codes

    def _centres(self, names: list[str], kind: str) -> list[Entry]:
        keys = {name: identity(name) for name in set(names)}
        named = [number for number, name in enumerate(names) if keys[name]]
        points = self._objects.points[named]
        areas = clusters(points, numbered(keys[names[n]] for n in named), _ONE_AREA_GAP_M)
        _, firsts, sizes = np.unique(areas, return_index=True, return_counts=True)
        entries = []
        for first, size, (lon, lat) in zip(
            firsts, sizes, centres(points, areas).tolist(), strict=True
        ):
            name = names[named[first]]
            is_town = kind == kinds.TOWN and size >= _COMMON_USE
            standing = Standing.TOWN if is_town else Standing.ORDINARY
            entries.append(Entry(name, kind, standing, lon, lat, Locality()))
        return entries

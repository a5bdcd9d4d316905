"""What follows each name in its label: the town, and whatever else makes the label unique."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from maps.geometry import wrapped
from maps.places import kinds, labels
from maps.places.coordinates import Point, apart_m
from maps.places.gather.entry import Entry, House, points_of
from maps.places.gather.nearby import nearest
from maps.places.kinds import Standing
from maps.places.lexicon import identity
from maps.places.numbers import mapped_numbers

_LANDMARK_REACH_M = 20_000


def label_entries(entries: list[Entry]) -> None:
    parts = [part for entry in entries for part in (entry, *entry.other_parts)]
    groups: list[list[Entry]] = []
    for part in parts:
        part.suffix = _kind_if_misleading(part) + labels.in_town(_town_shown(part))
    for namesakes in _grouped(parts, lambda part: identity(part.name)):
        for group in _grouped(namesakes, _town_shown):
            first = min(group, key=lambda part: part.standing)
            rivals = group if _town_shown(first) else namesakes
            if all(rival is first or _overshadows(first, rival) for rival in rivals):
                group.remove(first)
            groups += [group] if group else []

    near = _neighbours([part for group in groups for part in group], parts)
    for group in groups:
        options = [
            [
                f" ({part.kind.replace('_', ' ')})" if _kind_tells(part) else "",
                _comma(part.street, part.name),
                _comma(part.locality.district, part.name, _town_shown(part)),
                _comma(part.locality.postcode),
                near.get(part, ""),
            ]
            for part in group
        ]
        _tell_apart(group, options, _town_shown(group[0]))
    # Different names may still come out alike, as `A, B` and `A` in the town of B do.
    for group in _grouped(parts, lambda part: (part.name + part.suffix).casefold()):
        for part in group if len(group) > 1 else ():
            part.suffix += _pin(part)


def label_houses(houses: list[House]) -> None:
    for namesakes in _grouped(
        houses, lambda house: (identity(house.street.name), mapped_numbers(house.number)[0].key)
    ):
        for group in _grouped(namesakes, lambda house: house.locality.town):
            town = group[0].locality.town
            if len(group if town else namesakes) == 1:
                group[0].suffix = labels.in_town(town)
            else:
                options = [
                    [_comma(house.locality.district, town), _comma(house.locality.postcode)]
                    for house in group
                ]
                _tell_apart(group, options, town)


def _grouped[Item: (Entry, House)](
    items: Iterable[Item], key: Callable[[Item], Hashable]
) -> Iterable[list[Item]]:
    groups: dict[Hashable, list[Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups.values()


def _tell_apart[Item: (Entry, House)](
    group: Sequence[Item], options: list[list[str]], town: str
) -> None:
    """Give each the first of its options that none of the rest has, or else its coordinates."""
    rest = dict(zip(group, options, strict=True))
    for column in range(len(options[0])):
        uses = Counter(own[column] for own in rest.values())
        for item in [it for it, own in rest.items() if own[column] and uses[own[column]] == 1]:
            item.suffix = rest.pop(item)[column] + labels.in_town(town)
    for item in rest:
        item.suffix = labels.in_town(town) + _pin(item)


def _comma(text: str, *already_shown: str) -> str:
    return "" if text in already_shown else labels.in_town(" ".join(text.split()))


def _pin(item: Entry | House) -> str:
    return labels.pin(item.lat, wrapped(item.lon))


def _town_shown(entry: Entry) -> str:
    is_itself = entry.kind == kinds.TOWN and entry.locality.town == entry.name
    return "" if is_itself or entry.standing == Standing.TOWN else entry.locality.town


def _kind_tells(entry: Entry) -> bool:
    return entry.kind not in (kinds.STREET, kinds.TOWN)


def _kind_if_misleading(entry: Entry) -> str:
    """The kind of a place whose label could be taken for an address, a crossing or a town."""
    looks_like_one = "&" in entry.name or any(map(str.isdigit, entry.name))
    looks_like_one |= entry.name == entry.locality.town
    if _kind_tells(entry) and entry.kind != kinds.POSTCODE and looks_like_one:
        return f" ({entry.kind.replace('_', ' ')})"
    return ""


def _overshadows(first: Entry, second: Entry) -> bool:
    same_town = first.locality.town == second.locality.town != ""
    apart = apart_m(Point(first.lat, first.lon), Point(second.lat, second.lon))
    return kinds.overshadows(first.standing, second.standing, same_town, apart)


def _neighbours(entries: list[Entry], parts: list[Entry]) -> dict[Entry, str]:
    """`near` another town for a town, and `near` another street for anything else."""
    near = {}
    for standing in (Standing.TOWN, Standing.STREET):
        landmarks = [part for part in parts if part.standing == standing]
        asking = [it for it in entries if (it.kind == kinds.TOWN) == (standing == Standing.TOWN)]
        targets, points = points_of(landmarks), points_of(asking)
        for rank in (2, 1):  # the nearest may be the entry itself
            found, _ = nearest(targets, points, _LANDMARK_REACH_M, rank=rank)
            for entry, number in zip(asking, found.tolist(), strict=True):
                if number >= 0 and landmarks[number].name != entry.name:
                    near[entry] = labels.NEAR + landmarks[number].name
    return near

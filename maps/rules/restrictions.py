"""Which turn restrictions bind a car."""

from maps.osm.extract import Tags
from maps.rules import conditions, values
from maps.rules.access import CAR_MODES

_KEYS = (*(f"restriction:{mode}" for mode in CAR_MODES), "restriction")


def restrictions_for_cars(tags: Tags) -> list[str]:
    """Such as `no_left_turn`. Timed ones always hold, as the way round is short."""
    if tags.get("type") not in _KEYS or set(values.listed(tags.get("except", ""))) & {*CAR_MODES}:
        return []
    found = []
    for key in _KEYS:
        found += [value for value, _ in conditions.clauses(tags.get(f"{key}:conditional", ""))]
        if key in tags:
            found += values.listed(tags[key])
            break
    return [
        value
        for value in found
        if value.startswith(("no_", "only_")) and not value.endswith("_on_red")
    ]

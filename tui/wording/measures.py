"""What routes can be traded off on: any feature, or a sum such as all turns."""

from typing import NamedTuple

from engine.features import HIGHWAY, KEYS, TURNS, Feature, Vector, ones_at
from maps.errors import BadRequest
from tui.wording.language import capitalised
from tui.wording.table import Column, figure
from tui.wording.units import Units
from tui.wording.weights import NAMES


class Measure(NamedTuple):
    key: str
    name: str
    features: tuple[Feature, ...]

    @property
    def weights(self) -> Vector:
        return ones_at(*self.features)

    @property
    def column(self) -> Column:
        return Column(capitalised(self.name), self.features)

    def figure(self, features: Vector, units: Units) -> str:
        """A route's amount of it, as a table shows it."""
        return figure(self.features[0], float(self.weights @ features), units)


MEASURES = (
    Measure("turns", "turns", TURNS),
    Measure("highway", "highway", HIGHWAY),
    *(Measure(feature.key, NAMES[feature], (feature,)) for feature in Feature),
)


def measure_named(text: str) -> Measure:
    """By its key, with or without the unit: `time` or `time_min`."""
    wanted = text.strip().lower().replace("-", "_").replace(" ", "_")
    for measure in MEASURES:
        if measure.key in (wanted, f"{wanted}_min", f"{wanted}_km"):
            return measure
    raise BadRequest(f"There is no feature {wanted!r}. Use turns, highway, {', '.join(KEYS)}.")

"""What each thing is worth to a driver, as bars of driving time."""

from collections.abc import Sequence

from rich.text import Text

from engine.features import COUNTS, Feature
from profiles.portrait import Basis, Trait
from tui.app.widgets.panel import QUIET, fitted, padded
from tui.app.widgets.rows import Rows
from tui.wording.units import Units
from tui.wording.weights import one_of, worth

_NAME_WIDTH, _WORTH_WIDTH, _BASIS_WIDTH = 29, 8, 10
_STYLES = {
    Basis.OBSERVED: "green",
    Basis.INFERRED: "cyan",
    Basis.DEFAULT: QUIET,
    Basis.PINNED: "yellow",
}
_LEAST_SCALE = 0.5  # minutes, so that small weights look small


class WeightBars(Rows):
    traits: Sequence[Trait] = ()
    units = Units.METRIC

    @property
    def count(self) -> int:
        return len(self.traits)

    def rows(self, width: int) -> list[list[Text]]:
        room = max(width - _NAME_WIDTH - _WORTH_WIDTH - _BASIS_WIDTH - 2, 1)
        # A ferry's weight would dwarf the rest, so only what is not a default sets the scale.
        telling = [t for t in self.traits if t.feature in COUNTS or t.basis is not Basis.DEFAULT]
        longest = max([_LEAST_SCALE, *map(self._minutes, telling)])
        rows = []
        for trait in self.traits:
            cells = round(self._minutes(trait) / longest * room)
            bar = "█" * cells if cells <= room else "█" * (room - 1) + "▸"
            is_bounded = trait.low != trait.high
            rows.append(
                [
                    fitted(self.text(one_of(trait.feature, self.units)), _NAME_WIDTH)
                    + self.text(
                        padded(worth(trait.feature, trait.weight, self.units), _WORTH_WIDTH),
                        " ",
                        (bar.ljust(room), _STYLES[trait.basis]),
                        (f" {'bounded' if is_bounded else trait.basis}", _STYLES[trait.basis]),
                    )
                ]
            )
        return rows

    def _minutes(self, trait: Trait) -> float:
        is_length = trait.feature not in (*COUNTS, Feature.TIME_MIN)
        return trait.weight * (self.units.km if is_length else 1)

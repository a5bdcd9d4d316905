"""Distances, in the units on the map's road signs or those the driver asked for."""

from enum import StrEnum

KM_PER_MILE = 1.609344
_FEET_PER_MILE = 5280
# Where road signs give miles.
_MILE_COUNTRIES = frozenset(
    ["US", "GB", "LR", "PR", "GU", "VI", "AS", "MP", "IM", "JE", "GG", "BS", "BZ", "KY", "VG", "FK"]
)


class Units(StrEnum):
    METRIC = "metric"
    IMPERIAL = "imperial"

    @property
    def km(self) -> float:
        """Kilometres in one of the long unit."""
        return 1.0 if self is Units.METRIC else KM_PER_MILE

    @property
    def symbol(self) -> str:
        return "km" if self is Units.METRIC else "mi"

    @property
    def word(self) -> str:
        return "km" if self is Units.METRIC else "mile"

    def length(self, km: float) -> str:
        """For a column, always in the long unit: `9.1 km`, `124 mi`, `<0.1 km`."""
        amount = km / self.km
        if 0 < amount < 0.05:
            return f"<0.1 {self.symbol}"
        return f"{amount:.{1 if amount < 99.95 else 0}f} {self.symbol}"

    def distance(self, km: float) -> str:
        """For a sentence or a step: `350 m` or `400 ft` when it is short."""
        if self is Units.METRIC:
            small, symbol, is_short = km * 1000, "m", km < 0.995
        else:
            small, symbol, is_short = km / self.km * _FEET_PER_MILE, "ft", km / self.km < 0.15
        if not is_short:
            return self.length(km)
        return f"{round(small, 0 if small < 10 else -1):.0f} {symbol}"


def units_for(country: str, setting: str | None = None) -> Units:
    """The driver's setting, if it names units; otherwise those of the country (an ISO code)."""
    if setting in tuple(Units):
        return Units(setting)
    return Units.IMPERIAL if country in _MILE_COUNTRIES else Units.METRIC

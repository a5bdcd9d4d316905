"""The table that compares routes."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.features import HIGHWAY, Feature, Vector
from tui.wording.times import clock
from tui.wording.units import Units

BEST_MARK = "*"


class Column(NamedTuple):
    header: str
    features: tuple[Feature, ...]  # added up
    optional: bool = False


class Cell(NamedTuple):
    text: str
    best: bool  # the least in its column, where the routes differ


class Comparison(NamedTuple):
    columns: list[Column]
    rows: list[list[Cell]]


COLUMNS = (
    Column("Time", (Feature.TIME_MIN,)),
    Column("Inters.", (Feature.INTERSECTIONS,)),
    Column("L", (Feature.LEFT_TURNS,)),
    Column("R", (Feature.RIGHT_TURNS,)),
    Column("U", (Feature.U_TURNS,)),
    Column("Dist", (Feature.DISTANCE_KM,)),
    Column("Hwy", HIGHWAY),
    Column("Sig.", (Feature.SIGNALS,), optional=True),
    Column("Toll", (Feature.TOLL_KM,), optional=True),
    Column("Ferry", (Feature.FERRY_KM,), optional=True),
    Column("Unpaved", (Feature.UNPAVED_KM,), optional=True),
)


def figure(feature: Feature, value: float, units: Units) -> str:
    """An amount of this feature, as a table shows it."""
    if feature is Feature.TIME_MIN:
        return clock(value)
    if feature.key.endswith("_km"):
        return units.length(value) if value else "-"
    return f"{value:.0f}"


def compare(routes: Sequence[Vector], units: Units, also: Sequence[Column] = ()) -> Comparison:
    """A row for each route's features. Optional columns come last, and only if they differ."""
    table = Comparison([], [[] for _ in routes])
    usual = [column.features for column in COLUMNS]
    for column in (*COLUMNS, *(extra for extra in also if extra.features not in usual)):
        values = [sum(route[feature] for feature in column.features) for route in routes]
        texts = [figure(column.features[0], value, units) for value in values]
        differs = len(set(texts)) > 1
        if column.optional and not differs:
            continue
        # Compared as shown, so that two cells that read the same are marked the same.
        best = texts[values.index(min(values))] if differs else None
        table.columns.append(column)
        for row, text in zip(table.rows, texts, strict=True):
            row.append(Cell(text, text == best))
    return table

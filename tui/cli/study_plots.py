"""The study's plots, in plain ASCII so that they survive any terminal or pipe."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, floor

import numpy as np

from profiles.study.estimates import Estimate

_HEIGHT = 16
_LEAST_SHARE = 0.001


def interval_plot(estimates: Mapping[str, Estimate], width: int) -> list[str]:
    """Shares, best first, each as a dot on the line of its interval."""
    if not estimates:
        return []
    ends = [x for each in estimates.values() for x in each.interval or [each.value]]
    step = 5 if max(ends) - min(ends) < 0.35 else 10
    low = min(floor(100 * min(ends) / step) * step, 100 - step)
    high = max(ceil(100 * max(ends) / step) * step, low + step)
    gutter = max(map(len, estimates)) + 1
    columns = width - gutter - 4

    def column(share: float) -> int:
        return round((100 * share - low) / (high - low) * (columns - 1))

    lines = []
    for name, (value, interval) in sorted(estimates.items(), key=lambda each: -each[1].value):
        start, end = map(column, interval or (value, value))
        at = column(value)
        lines.append(f"{name:<{gutter}}{' ' * start}{'-' * (at - start)}o{'-' * (end - at)}")
    ticks = range(low, high + 1, step)
    return lines + _axis({column(tick / 100): f"{tick}%" for tick in ticks}, gutter, columns)


def line_plot(steps: Sequence[int], curves: Mapping[str, Sequence[float]], width: int) -> list[str]:
    """Shares on a log scale, at evenly spaced steps. Each curve is drawn in its own sign."""
    logs = {sign: np.log(np.maximum(values, _LEAST_SHARE)) for sign, values in curves.items()}
    bottom = min(map(np.min, logs.values()))
    top = max(*map(np.max, logs.values()), bottom + 1)
    gutter = len(f"{np.exp(top):.1%}") + 1
    columns = width - gutter - 4
    xs = np.linspace(0, columns - 1, len(steps)).round().astype(int).tolist()
    grid = np.full((_HEIGHT, columns), " ")
    for sign, values in reversed(logs.items()):
        # The first curve is solid, and the others dotted so as not to hide one another.
        stride = 1 if sign == next(iter(curves)) else 4
        between = [x for a, b in pairwise(xs) for x in range(a, b)][ord(sign) % stride :: stride]
        for x in (*between, *xs):
            grid[round((top - np.interp(x, xs, values)) / (top - bottom) * (_HEIGHT - 1)), x] = sign
    lines = []
    for row, share in enumerate(np.exp(np.linspace(top, bottom, _HEIGHT))):
        figure = "" if row % 3 else f"{share:.1%}"
        lines.append(f"{figure:>{gutter - 1}}|{''.join(grid[row])}".rstrip())
    return lines + _axis(dict(zip(xs, map(str, steps), strict=True)), gutter, columns)


def _axis(labels: Mapping[int, str], gutter: int, columns: int) -> list[str]:
    figures = ""
    for column, label in labels.items():
        figures = figures.ljust(gutter + column) + label
    rule = "".join("+" if column in labels else "-" for column in range(columns))
    return [" " * gutter + rule, figures]

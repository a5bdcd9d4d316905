"""Learning curves, as `byway study curves` reports them."""

from string import ascii_lowercase

from profiles.study.curves import EXAM_TRIPS, FASTEST_ROUTE
from profiles.study.estimates import Estimate
from tui.cli.output import aligned
from tui.cli.study_plots import line_plot
from tui.cli.study_report import Report, estimate_columns, percent, span, width, wrapped
from tui.wording.language import counted

_SIGNS = {"byway": "#", FASTEST_ROUTE: "."}


def curves_report(
    curves: dict[str, dict[int, Estimate]], map_name: str, drivers: int, seed: int
) -> Report:
    document = {
        "map": map_name,
        "simulated": True,
        "drivers": drivers,
        "seed": seed,
        "learners": {
            name: [{"choices": n, "regret": x.value, "interval": x.interval} for n, x in c.items()]
            for name, c in curves.items()
        },
    }
    rows = [
        {"learner": name, "choices": count, **estimate_columns("regret", *regret), "simulated": 1}
        for name, curve in curves.items()
        for count, regret in curve.items()
    ]
    return Report(document, _lines(curves, map_name, drivers), rows)


def _lines(curves: dict[str, dict[int, Estimate]], map_name: str, drivers: int) -> list[str]:
    steps, letters = list(curves[FASTEST_ROUTE]), iter(ascii_lowercase)
    signs = {name: _SIGNS.get(name) or next(letters) for name in curves}
    values = {name: [regret.value for regret in curve.values()] for name, curve in curves.items()}
    table = [["", "Choices", *map(str, steps), f"95% at {steps[-1]}"]] + [
        [signs[name], name, *map(percent, values[name]), span(curve[steps[-1]].interval)]
        for name, curve in curves.items()
    ]
    return [
        *wrapped(
            f"{counted(drivers, 'simulated driver')} on {map_name}. Regret is how much more, in %, "
            f"the route advised costs a driver than their best one, on {EXAM_TRIPS} new trips."
        ),
        "",
        *aligned(table, right=range(2, len(steps) + 3)),
        "",
        *line_plot(steps, {signs[name]: values[name] for name in curves}, width()),
        "",
        *wrapped(
            "The scale is logarithmic. Every learner is told the same choices, made among the "
            "routes that Byway showed."
        ),
    ]

"""Cross-validated accuracy, as `byway study choices`, `history` and `paper` report it."""

from collections.abc import Iterator, Sequence
from typing import Any

from profiles.study import roster
from profiles.study.comparison import Comparison
from profiles.study.learners.svm import MOST_PAIRS
from profiles.study.protocol import CLOSE, findings
from tui.cli.output import aligned
from tui.cli.study_plots import interval_plot
from tui.cli.study_report import Report, estimate_columns, percent, span, width, wrapped
from tui.wording.language import counted, listed

_CLAIMS = {
    "peers_close": (
        f"LP, perceptron and lexicographic within {100 * CLOSE:g} points",
        "they span {}",
    ),
    "sane_worse": ("SANE surely worse than all three", "the worst less SANE is {} points"),
    "negative_weights": ("Negative perceptron weights", "in {}% of its fits"),
}
_FOLDS_BY = {"pair": "pair", "task": "trip"}
_LEARNERS_ACROSS = 4


def choices_report(comparison: Comparison, seed: int, by_person: bool) -> Report:
    people = len(comparison.people)
    heading = (
        f"{people:,} {'person' if people == 1 else 'people'}, {_amounts(comparison)}; "
        f"{comparison.folds} folds of each person's tasks. "
        f"Features: {', '.join(comparison.columns.names)}."
    )
    return Report(
        {**_about(comparison, seed), "learners": _learners(comparison)},
        [*wrapped(heading), "", *_results(comparison, by_person), "", *_notes(comparison)],
        list(_rows(comparison, by_person)),
    )


def paper_report(
    comparisons: Sequence[Comparison], map_name: str | None, seed: int, by_person: bool
) -> Report:
    """With a map, the drivers were simulated on it."""
    first, simulated = comparisons[0], map_name is not None
    who = f"{counted(len(first.people), 'simulated driver')} on {map_name}"
    lines = wrapped(f"{who if simulated else 'Your rankings'}: {_amounts(first)}.")
    document = {"map": map_name, "simulated": simulated, **_about(first, seed)}
    rows = []
    for comparison in comparisons:
        unit, found = _FOLDS_BY[comparison.unit], findings(comparison)
        document[f"by_{unit}"] = {
            "learners": _learners(comparison),
            "findings": {name: finding._asdict() for name, finding in found.items()},
        }
        rows += [
            {"folds_by": unit, **row, "simulated": int(simulated)}
            for row in _rows(comparison, by_person)
        ]
        lines += ["", f"{comparison.folds} folds by {unit}", "", *_results(comparison, by_person)]
        lines += ["", "Does what the paper found hold here?"] if found else []
        for name, (holds, figure) in found.items():
            claim, evidence = _CLAIMS[name]
            verdict = f"{'yes' if holds else 'no'}, {evidence.format(percent(figure))}"
            lines += wrapped(f"- {claim}: {verdict}.")
    leak = "The paper folded by pair, where a trip's other pairs help to give the answer away."
    return Report(document, [*lines, "", *wrapped(leak), *_notes(first)], rows)


def _amounts(comparison: Comparison) -> str:
    pairs = counted(len(comparison.groups), "pair")
    return f"{counted(comparison.tasks, 'task')} and {pairs}"


def _about(comparison: Comparison, seed: int) -> dict[str, Any]:
    return {
        "people": len(comparison.people),
        "tasks": comparison.tasks,
        "pairs": len(comparison.groups),
        "features": comparison.columns.names,
        "folds": comparison.folds,
        "seed": seed,
        "notes": list(_remarks(comparison)),
    }


def _learners(comparison: Comparison) -> dict[str, Any]:
    learners = {}
    for name in comparison.records:
        accuracy, interval = comparison.accuracy(name) or (None, None)
        lead, lead_interval = comparison.lead(name, over="byway") or (None, None)
        learners[name] = {
            "accuracy": accuracy,
            "interval": interval,
            "against_byway": lead,
            "against_byway_interval": lead_interval,
            "accuracy_where_solved": comparison.accuracy_where_solved(name),
            **comparison.facts(name),
            "by_person": comparison.by_person(name),
        }
    return learners


def _rows(comparison: Comparison, by_person: bool) -> Iterator[dict[str, object]]:
    for name in comparison.records:
        if by_person:
            for person, accuracy in comparison.by_person(name).items():
                yield {"learner": name, "person": person, "accuracy": accuracy}
            continue
        yield {
            "learner": name,
            **estimate_columns("accuracy", *comparison.accuracy(name) or (None, None)),
            **estimate_columns("against_byway", *comparison.lead(name, "byway") or (None, None)),
            "accuracy_where_solved": comparison.accuracy_where_solved(name),
            **comparison.facts(name),
        }


def _results(comparison: Comparison, by_person: bool) -> list[str]:
    accuracies = {name: each for name in comparison.records if (each := comparison.accuracy(name))}
    table = [["Learner", "Right %", "95% interval", "Against byway", "Neg. %", "Margin", "SVs"]]
    unsolved = []
    for name in comparison.records:
        facts, lead = comparison.facts(name), comparison.lead(name, over="byway")
        accuracy, interval = accuracies.get(name) or (None, None)
        against = ""
        if lead and name != "byway":
            reach = f" +-{percent(lead.interval[1] - lead.value)}" if lead.interval else ""
            against = f"{100 * lead.value:+.1f}{reach}"
        table.append(
            [
                name,
                percent(accuracy),
                span(interval),
                against,
                _figure(facts.get("negative_weights"), ".0%").rstrip("%"),
                _figure(facts.get("margin"), ".3f"),
                _figure(facts.get("support_vectors"), ".1f"),
            ]
        )
        if accuracy is None:
            right = comparison.accuracy_where_solved(name)
            rest = "" if right is None else f"; {percent(right)}% right in the rest"
            unsolved.append(
                f"{name}: no solution in {percent(1 - facts['solved'])}% of fits{rest}."
            )
    parts = [
        aligned(table, right=range(1, len(table[0]))),
        wrapped(*unsolved),
        interval_plot(accuracies, width()),
        *(_people(comparison) if by_person else ()),
    ]
    return [line for part in parts if part for line in ("", *part)][1:]


def _people(comparison: Comparison) -> Iterator[list[str]]:
    """In several tables, each narrow enough for a terminal."""
    accuracies = {name: comparison.by_person(name) for name in comparison.records}
    for start in range(0, len(accuracies), _LEARNERS_ACROSS):
        names = list(accuracies)[start : start + _LEARNERS_ACROSS]
        rows = ([who, *(percent(accuracies[x][who]) for x in names)] for who in comparison.people)
        yield aligned([["Person", *names], *rows], right=range(1, len(names) + 1))


def _figure(value: float | None, form: str) -> str:
    return "" if value is None else format(value, form)


def _notes(comparison: Comparison) -> list[str]:
    legend = (
        "Right: held-out pairs put in order; a tie scores half. Neg.: fits with a weight below "
        "zero. Margin and SVs (support vectors): the mean of the fits."
    )
    return wrapped(legend, *_remarks(comparison))


def _remarks(comparison: Comparison) -> Iterator[str]:
    names = comparison.records
    if not comparison.columns.are_byways:
        yield (
            "These features are not Byway's, so byway draws its crowd around everyone's training "
            "folds. byway_alone has no such help, and paper_lp has no prior constraints."
        )
    missing = [name for name in roster.SLOW if name not in names]
    if missing and comparison.most_pairs > roster.SLOW_FROM_PAIRS:
        yield (
            f"With over {roster.SLOW_FROM_PAIRS} pairs from one person, {listed(missing)} can take "
            "very long, and run only if named in --learners."
        )
    if comparison.most_pairs > MOST_PAIRS:
        yield f"A soft-margin SVM trains on a sample of at most {MOST_PAIRS:,} pairs."

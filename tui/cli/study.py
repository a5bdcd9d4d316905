"""`byway study`. Its work is loaded only to be run, since scikit-learn may not be installed."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from maps.errors import MissingExtra, NotFound
from profiles.advisor import Advisor
from profiles.driver import Driver
from profiles.records import Decision
from profiles.study.answers import Answers, of_history
from profiles.study.choices_csv import read_choices
from profiles.study.rankings import Rankings
from tui.cli.options import FILE, shared
from tui.cli.output import note, progress_bar, report
from tui.cli.study_report import Report, print_bytes
from tui.wording.language import counted, listed


@click.group()
def study() -> None:
    """Compare Byway's learner with others, on simulated drivers or on real people's choices."""


def _names(_context: click.Context, _option: click.Parameter, text: str | None) -> list[str]:
    return [name.strip() for name in (text or "").split(",") if name.strip()]


def _study_options[Command: Callable[..., Any]](command: Command) -> Command:
    for option in (
        click.option("--csv", "as_csv", is_flag=True, help="Print the results as CSV."),
        click.option("--seed", type=click.IntRange(0), default=0, help="Another random draw."),
        click.option("--learners", metavar="NAME,...", callback=_names, help="Only these."),
    ):
        command = option(command)
    return command


_by_person_option = click.option("--by-person", is_flag=True, help="Give each person's accuracy.")
_folds_option = click.option(
    "--folds", type=click.IntRange(2, 20), default=5, show_default=True, help="Within each person."
)
_drivers_option = click.option(
    "--drivers", type=click.IntRange(1, 500), default=24, show_default=True, help="To simulate."
)


@study.command()
@_drivers_option
@click.option("--mine", is_flag=True, help="Use your answers to `byway study rank` instead.")
@_by_person_option
@_study_options
def paper(
    drivers: int, mine: bool, by_person: bool, learners: list[str], seed: int, as_csv: bool
) -> None:
    """Rerun the experiment of Fiechter and Rogers (2000) on a map, with simulated drivers."""
    _check_ready(as_csv)
    from profiles.study import protocol
    from profiles.study.questions import questions
    from tui.cli.study_accuracy import paper_report

    with progress_bar(logged=True) as progress:
        if mine:
            driver, map_name = Driver(shared().driver_name), None
            answers = protocol.own_answers(driver.name, _rankings_of(driver))
        else:
            advisor = Advisor(shared().map_name, progress=progress)
            asked, info = questions(advisor, seed, progress), advisor.road_map.info
            answers = protocol.simulated_answers(asked, drivers, seed, info.drives_on_left)
            map_name = info.name
        comparisons = protocol.run(answers, learners, seed, progress)
    paper_report(comparisons, map_name, seed, by_person).print(as_csv)


@study.command()
@_drivers_option
@click.option(
    "--choices", type=click.IntRange(1, 200), default=20, show_default=True, help="For each driver."
)
@_study_options
def curves(drivers: int, choices: int, learners: list[str], seed: int, as_csv: bool) -> None:
    """Plot how fast each learner's routes improve, with simulated drivers on a map."""
    _check_ready(as_csv)
    from profiles.study.curves import learning_curves
    from tui.cli.study_curves import curves_report

    with progress_bar(logged=True) as progress:
        advisor = Advisor(shared().map_name, progress=progress)
        regrets = learning_curves(advisor, learners, drivers, choices, seed, progress)
    curves_report(regrets, advisor.road_map.info.name, drivers, seed).print(as_csv)


@study.command()
@click.argument("file", type=FILE)
@click.option("--ignore", metavar="COLUMN", multiple=True, help="A column that is no cost.")
@click.option("--benefit", metavar="COLUMN", multiple=True, help="A column where more is better.")
@click.option(
    "--driving-side",
    type=click.Choice(["left", "right"]),
    help="Where the routes were, if the columns are Byway's features. The default is right.",
)
@_folds_option
@_by_person_option
@_study_options
def choices(
    file: Path,
    ignore: tuple[str, ...],
    benefit: tuple[str, ...],
    driving_side: str | None,
    folds: int,
    by_person: bool,
    learners: list[str],
    seed: int,
    as_csv: bool,
) -> None:
    """Compare the learners on recorded choices.

    FILE is a CSV with a row for each alternative: person, task, rank (1 is best), then its costs.
    """
    _check_ready(as_csv)
    answers, texts = read_choices(file, ignore, benefit, driving_side == "left")
    if texts:
        note(f"Left out, for holding no numbers: {listed(texts)}.")
    _compared(answers, learners, folds, seed, by_person).print(as_csv)


@study.command()
@_folds_option
@_study_options
def history(folds: int, learners: list[str], seed: int, as_csv: bool) -> None:
    """Compare the learners on a driver's own choices; with --context, on those made in it."""
    _check_ready(as_csv)
    driver = Driver(shared().driver_name)
    answers = of_history(driver, shared().context)
    _compared(answers, learners, folds, seed, by_person=False).print(as_csv)


@study.command()
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with plain ASCII characters.")
def rank(ascii_only: bool) -> None:
    """Take the experiment yourself, in the app: rank four routes on each of 20 trips."""
    if shared().json:
        raise click.UsageError("This opens the app. `byway study answers` prints what you ranked.")
    from tui.cli.app import open_app

    open_app(ascii_only=ascii_only, survey=True)


@study.command()
def answers() -> None:
    """Print your rankings as a choices CSV."""
    driver = Driver(shared().driver_name)
    count, rankings = len(_rankings_of(driver)), Rankings(driver)
    if shared().json:
        report({"driver": driver.name, "rankings": count, "file": str(rankings.csv_file)}, [])
    else:
        print_bytes(rankings.as_csv())


@study.command("seed")
def seed_() -> None:
    """Teach your profile your rankings. Each counts once, however often you run this."""
    driver = Driver(shared().driver_name)
    _rankings_of(driver)
    with progress_bar() as progress:
        taught = Rankings(driver).seed_profile(progress)
    report(
        {"driver": driver.name, "rankings": taught, "choices": driver.choices},
        [f"{driver.name} has learned from {counted(taught, 'new ranking')}."],
    )


def _check_ready(as_csv: bool) -> None:
    if as_csv and shared().json:
        raise click.UsageError("Choose one of --csv and --json.")
    if find_spec("sklearn") is None:
        raise MissingExtra(
            "The study needs Byway's `study` extra. In Byway's folder, run "
            "`uv tool install --reinstall '.[study]'` or `pip install '.[study]'`."
        )


def _rankings_of(driver: Driver) -> list[Decision]:
    if rankings := Rankings(driver).read():
        return rankings
    raise NotFound(f"{driver.name} has ranked no trips yet. `byway study rank` asks for them.")


def _compared(
    answers: Answers, learners: list[str], folds: int, seed: int, by_person: bool
) -> Report:
    from profiles.study.comparison import compare
    from tui.cli.study_accuracy import choices_report

    with progress_bar(logged=True) as progress:
        comparison = compare(answers, learners, folds, "task", seed, progress)
    return choices_report(comparison, seed, by_person)

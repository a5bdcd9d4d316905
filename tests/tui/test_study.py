import csv
import io
import sys

import pytest

from profiles.advisor import Advisor
from profiles.study.estimates import Estimate
from profiles.study.survey import Survey
from tests.tui.scripting import PLAN, byway, session
from tui.cli.study_plots import interval_plot, line_plot

PROMISED = {
    "byway", "paper_lp", "perceptron", "lexicographic", "sane", "logistic",
    "svm_linear", "svm_poly", "svm_rbf",
}  # fmt: skip


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    monkeypatch.setattr("profiles.study.population._STEPS", 50)
    monkeypatch.setattr("profiles.study.learners.classical.EPOCHS", 100)
    monkeypatch.setattr("profiles.study.learners.sane.GENERATIONS", 3)
    monkeypatch.setattr("profiles.study.curves.EXAM_TRIPS", 3)


@pytest.fixture
def file(tmp_path):
    """One person always takes the cheaper; the other contradicts themselves."""
    rows = [
        f"{person},{task},{rank},{10 * (3 - rank if person == '=b' and task % 2 else rank)},1"
        for person in ("a", "=b")
        for task in range(6)
        for rank in (1, 2)
    ]
    path = tmp_path / "choices.csv"
    path.write_text("\n".join(["person,task,rank,price,changes", *rows]))
    return path


def table(result):
    return list(csv.DictReader(io.StringIO(result.out)))


def test_recorded_choices_as_json(file):
    document = byway("study", "choices", file, "--json", "--folds", 3).json
    learners = document["learners"]
    assert (document["people"], document["tasks"], document["pairs"]) == (2, 12, 12)
    assert all(0 <= learners[name]["accuracy"] <= 1 for name in PROMISED | {"byway_alone"})
    assert learners["byway"]["by_person"]["a"] == 1
    assert learners["paper_lp_hard"]["accuracy"] is None
    assert "draws its crowd" in document["notes"][0]


def test_recorded_choices_as_a_table_and_a_plot_that_fit_the_terminal(file):
    result = byway("study", "choices", file, "--by-person", "--folds", 3)
    assert max(map(len, result.out.splitlines())) < 80
    for part in ("95% interval", "paper_lp_hard: no solution in", "-o-", "byway_alone has no"):
        assert part in " ".join(result.out.split())


def test_recorded_choices_as_csv(file):
    command = ("study", "choices", file, "--learners", "paper_lp")
    (row,) = table(byway(*command, "--csv"))
    found = byway(*command, "--json").json["learners"]["paper_lp"]
    figures = [float(row[name]) for name in ("accuracy", "accuracy_low", "accuracy_high")]
    assert figures == [found["accuracy"], *found["interval"]]
    assert [row["person"] for row in table(byway(*command, "--csv", "--by-person"))] == ["a", "'=b"]


@pytest.mark.parametrize(
    ("arguments", "failure"),
    [
        (["choices", "missing.csv"], (1, "bad_file")),
        (["choices", "FILE", "--learners", "oracle"], (2, "bad_request")),
        (["choices", "FILE", "--csv"], (2, "bad_request")),
        (["curves", "--learners", "sane"], (2, "bad_request")),
        (["history"], (1, "not_found")),
        (["paper", "--mine"], (1, "not_found")),
        (["seed"], (1, "not_found")),
        (["rank"], (2, "bad_request")),
    ],
)
def test_what_cannot_be_done_is_an_error(file, arguments, failure):
    words = [file if word == "FILE" else word for word in arguments]
    assert byway("study", *words, "--json").failure == failure


def test_without_scikit_learn_it_says_how_to_install_it(file, monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    result = byway("study", "choices", file)
    assert result.status == 1
    assert "pip install '.[study]'" in result.err


def test_the_papers_experiment_gives_120_pairs_a_person_and_says_what_holds(byway_home):
    names = "paper_lp,perceptron,lexicographic,sane"
    command = ("study", "paper", "--map", "monaco", "--drivers", 2, "--learners", names)
    document = byway(*command, "--json").json
    assert (document["simulated"], document["pairs"], document["folds"]) == (True, 240, 10)
    for folds in (document["by_pair"], document["by_trip"]):
        assert folds["learners"]["paper_lp"]["accuracy"] > 0.6
        assert list(folds["findings"]) == ["peers_close", "sane_worse", "negative_weights"]
    text = byway(*command[:-1], "perceptron").out
    assert text.startswith("2 simulated drivers on monaco")
    assert text.count("- Negative perceptron weights: ") == 2
    assert not (byway_home / "profiles.sqlite").exists()


def test_learning_curves_are_seeded_and_store_nothing(byway_home):
    command = ("study", "curves", "--map", "monaco", "--drivers", 2, "--choices", 4)
    command += ("--learners", "byway,logistic")
    curves = byway(*command, "--json").json["learners"]
    assert [point["choices"] for point in curves["byway"]] == [0, 1, 2, 3, 4]
    assert curves["logistic"][0] == curves["fastest_route"][0]
    assert curves["logistic"][4] != curves["fastest_route"][4]
    text = byway(*command).out
    row = next(line for line in text.splitlines() if line.startswith("#  byway"))
    assert row.split()[2:7] == [f"{100 * point['regret']:.1f}" for point in curves["byway"]]
    assert "simulated drivers" in text
    assert not (byway_home / "profiles.sqlite").exists()


def test_a_drivers_own_history():
    session(*[PLAN, {"do": "select", "route": "A"}] * 3)
    command = ("study", "history", "--learners", "byway", "--json")
    document = byway(*command).json
    assert (document["tasks"], document["notes"]) == (3, [])
    assert document["learners"]["byway"]["accuracy"] == 1
    assert byway(*command, "--context", "holiday").failure == (1, "not_found")


def test_your_own_rankings_can_be_printed_studied_and_learned():
    survey = Survey(Advisor("monaco"))
    for _ in range(2):
        survey.rank("ABCD")
    assert [row["rank"] for row in table(byway("study", "answers"))] == list("12341234")
    document = byway("study", "paper", "--mine", "--learners", "paper_lp", "--json").json
    assert (document["simulated"], document["pairs"]) == (False, 12)
    assert byway("study", "seed", "--json").json["choices"] == 6
    assert byway("study", "history", "--json").failure == (1, "not_found")


def test_an_interval_is_drawn_to_scale():
    estimates = {"a": Estimate(0.55, (0.5, 0.6)), "b": Estimate(0.6, None)}
    assert interval_plot(estimates, width=17) == [
        "b           o",
        "a -----o-----",
        "  +----+----+",
        "  50%  55%  60%",
    ]


def test_a_curve_is_drawn_on_a_log_scale():
    lines = line_plot([0, 1, 5], {"#": [0.1, 0.01, 0.001]}, width=21)
    assert (lines[0], lines[15]) == ("10.0%|#", " 0.1%|          #")
    assert lines[-1] == "      0    1    5"

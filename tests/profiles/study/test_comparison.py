from unittest.mock import Mock

import numpy as np
import pytest
from scipy.stats import ttest_1samp

from maps.errors import BadRequest, NotFound
from profiles.learning.margins import Infeasible
from profiles.study.answers import Answers, Task
from profiles.study.comparison import compare, cross_validate
from profiles.study.estimates import estimate
from profiles.study.folds import Folded
from profiles.study.learners.signature import Model, sides
from profiles.study.protocol import findings
from tests.profiles.study.panels import columns, panel


def accuracies(answers, *names, **options):
    comparison = compare(answers, names, **options)
    return [comparison.accuracy(name).value for name in names]


def pairs(first, second):
    return {(tuple(a), tuple(b)) for a, b in zip(first.tolist(), second.tolist(), strict=True)}


@pytest.mark.parametrize("unit", ["task", "pair"])
def test_no_learner_sees_anyones_test_fold_and_every_pair_is_tested_once(unit, random):
    answers = panel([[1, 1]] * 3, 7, random, alternatives=4)
    tested, shared_routes = [], []

    def spy(choices, setting):
        known = pairs(*sides([choice for each in setting.everyone for choice in each]))
        assert pairs(*sides(choices)) <= known

        def leads(first, second):
            asked = pairs(first, second)
            assert not asked & known
            shared_routes.extend({r for p in asked for r in p} & {r for p in known for r in p})
            tested.extend(asked)
            return np.zeros(len(first))

        return Model(leads)

    people = [Folded(tasks, 5, unit, random) for tasks in answers.people.values()]
    records = cross_validate({"spy": spy}, people, answers.columns, 5, seed=0)
    assert len(tested) == len(set(tested)) == 3 * 7 * 6
    assert bool(shared_routes) == (unit == "pair")
    assert set(records["spy"].scores) == {0.5}  # a tie scores half


def test_random_answers_score_as_chance(random):
    names = ("byway", "byway_alone", "paper_lp", "lexicographic", "logistic_pooled", "svm_rbf")
    found = accuracies(panel([[0, 0, 0]] * 40, 40, random, alternatives=2), *names, folds=2)
    assert found == pytest.approx([0.5] * len(names), abs=0.06)


def test_byway_needs_neither_sensible_units_nor_costs(random):
    weights = np.array([2, -2, 1]) * random.lognormal(0, 0.5, (25, 3))
    plain, odd = (
        accuracies(panel(weights, 6, np.random.default_rng(1), units=units), "byway", folds=2)
        for units in (1.0, np.array([2.0**-12, 2.0**20, 1]))
    )
    assert plain == odd
    assert plain[0] > 0.8


def test_other_people_help_where_each_has_one_task(random):
    answers = panel([[3, -3]] * 40, 1, random)
    byway, logistic = accuracies(answers, "byway", "logistic", folds=2)
    assert byway > 0.85
    assert logistic == 0.5


def test_byway_tells_apart_people_who_disagree(random):
    panels = [panel([[4, 1], [-4, 1]] * 4, 12, random) for _ in range(6)]
    scores = [accuracies(answers, "byway", "logistic_pooled", folds=2) for answers in panels]
    byway, pooled = np.mean(scores, axis=0)
    assert byway > 0.85 > 0.7 > pooled


def test_a_seed_fixes_a_result_whichever_other_learners_run(random):
    answers = panel([[1, 1]] * 2, 10, random)

    def scores(*names, seed):
        return compare(answers, names, folds=2, seed=seed).records["sane"].scores.tolist()

    assert scores("sane", seed=1) == scores("lexicographic", "sane", seed=1)
    assert scores("sane", seed=1) != scores("sane", seed=2)


def test_a_learner_that_ever_has_no_solution_has_no_accuracy():
    cheap, dear = (Task(np.array([[0.0], [1.0]]), ranks) for ranks in ([1, 2], [2, 1]))
    answers = Answers(columns(1), {"steady": [cheap] * 5, "fickle": [cheap] * 3 + [dear] * 2})
    comparison = compare(answers, ["separability_lp"])
    assert comparison.accuracy("separability_lp") is None
    assert comparison.by_person("separability_lp") == {"steady": 1, "fickle": None}
    assert comparison.facts("separability_lp")["solved"] == 0.5
    assert comparison.accuracy_where_solved("separability_lp") == 1


def test_an_lp_that_gives_up_has_no_solution(random, monkeypatch):
    monkeypatch.setattr("profiles.learning.paper.solve", Mock(side_effect=Infeasible))
    assert compare(panel([[1]], 5, random), ["paper_lp"]).accuracy("paper_lp") is None


def test_nothing_to_learn_from_and_too_much_are_refused():
    def one_person(*tasks):
        return Answers(columns(1), {"a": list(tasks)})

    with pytest.raises(NotFound):
        compare(one_person(Task(np.zeros((2, 1)), [1, 1])))
    with pytest.raises(BadRequest, match="10,000"):
        compare(one_person(*[Task(np.zeros((100, 1)), range(100))] * 3))


def test_an_interval_counts_people_not_pairs(random):
    means = random.random(9)
    expected = ttest_1samp(means, 0).confidence_interval()
    assert estimate(means.repeat(50), np.arange(9).repeat(50)).interval == pytest.approx(expected)
    assert estimate(means, np.zeros(9)).interval is None


def test_the_papers_findings_follow_the_scores(random):
    names = ["paper_lp", "perceptron", "lexicographic", "sane"]
    comparison = compare(panel([[99]] * 2, 4, random), names, folds=2)

    def verdicts(**accuracy):
        for name, value in accuracy.items():
            comparison.records[name].scores[:] = value
        return [finding.holds for finding in findings(comparison).values()]

    assert verdicts(paper_lp=0.8, perceptron=0.79, lexicographic=0.81, sane=0.7) == [1, 1, 0]
    comparison.records["perceptron"].facts["negative_weights"][0] = 1
    assert verdicts(perceptron=0.6) == [0, 0, 1]

from itertools import permutations

import numpy as np
import pytest
from sklearn.svm import SVC

from engine.features import KEYS
from profiles.learning import anchored
from profiles.records import Tuning
from profiles.study.columns import Columns
from profiles.study.learners.classical import both_ways
from profiles.study.learners.lexicographic import best_orders
from profiles.study.learners.signature import Setting
from profiles.study.population import usual_gaps
from profiles.study.roster import LEARNERS
from profiles.tuning import prior_for
from tests.profiles import made_up
from tests.profiles.study.panels import columns, fit, leads

HARD = [name for name in LEARNERS if name.endswith("_hard") or name == "separability_lp"]


def judged(weights, count, random):
    gaps = random.standard_normal((count, len(weights)))
    return gaps * np.sign(gaps @ weights)[:, None]


@pytest.mark.parametrize("name", LEARNERS)
def test_a_learner_learns_and_reverses_its_answer_when_a_pair_is_swapped(name, random):
    model = fit(name, judged([5, 1, 0.5], 60, random))
    new = judged([5, 1, 0.5], 200, random)
    assert (leads(model, new) > 0).mean() > 0.85
    first, second = random.standard_normal((2, 50, 3))
    assert model.leads(first, second) == pytest.approx(-model.leads(second, first), rel=1e-9)
    assert not model.leads(first, first).any()


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.parametrize("gaps", [np.empty((0, 2)), [[0, 0]], [[1, 0]], [[1, 0], [1, 0], [0, 0]]])
def test_a_learner_copes_with_next_to_nothing(name, gaps):
    assert np.isfinite(leads(fit(name, gaps), [[1, 2], [0, -1]])).all()


@pytest.mark.parametrize("name", LEARNERS)
def test_only_hard_margins_have_no_answer_to_a_contradiction(name):
    assert (fit(name, [[1, -1], [-1, 1]]) is None) == (name in HARD)


def test_on_routes_the_byway_row_has_the_weights_of_the_shipped_learner(random):
    choices = made_up.choices(made_up.HATES_SIGNALS, 8, random)
    model = LEARNERS["byway"](choices, Setting(Columns.named(KEYS), [choices], random))
    assert model.weights == pytest.approx(anchored.learn(choices, prior_for(Tuning())).weights)


@pytest.mark.parametrize("name", ["byway", "byway_alone"])
def test_on_other_features_it_is_still_the_shipped_learner_that_answers(name, monkeypatch):
    real = anchored.learn

    def contrary(choices, prior):
        answer = real(choices, prior)
        return answer._replace(weights=-answer.weights)

    usual = fit(name, [[1, -1], [2, 1]]).weights
    monkeypatch.setattr(anchored, "learn", contrary)
    assert fit(name, [[1, -1], [2, 1]]).weights == pytest.approx(-usual)


def test_columns_are_put_in_byways_features_for_either_side_of_the_road():
    names = ["left_turns", "time_min", "turns"]
    assert Columns.named(names).meanings[:, :4].tolist() == [
        [0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0.5, 0.5],
    ]  # fmt: skip
    assert Columns.named(names, drives_on_left=True).meanings[0, :4].tolist() == [0, 0, 0, 1]
    assert not Columns.named(["time_min", "price"]).are_byways


def test_the_papers_priors_keep_a_tenth_of_the_weight_on_time_and_distance():
    names, gaps = ["time_min", "distance_km", "turns"], [[0, 0, 1]]
    assert fit("paper_lp_no_priors", gaps, names).weights == pytest.approx([0, 0, 1])
    for name in ("paper_lp", "paper_lp_hard"):
        weights = fit(name, gaps, names).weights
        assert (weights[:2].sum(), weights[2]) == pytest.approx((1 / 9, 1))


def test_the_soft_lp_gives_up_a_judgment_that_costs_more_than_its_slack():
    assert fit("paper_lp", [[0.4]]).weights == pytest.approx([0])
    assert fit("paper_lp", [[0.6]]).weights == pytest.approx([1 / 0.6])
    assert fit("paper_lp_hard", [[0.4]]).weights == pytest.approx([2.5])


def test_separating_weights_may_be_negative_but_the_papers_may_not():
    gaps = [[-1, 0], [0, 1]]
    assert fit("paper_lp_hard", gaps) is None
    assert (leads(fit("separability_lp", gaps), gaps) > 0).all()


def test_the_perceptron_adds_each_mistake_at_its_rate_and_reports_negative_weights():
    model = fit("perceptron", [[1, 0], [-1, -2]])
    assert model.weights == pytest.approx([0.001, -0.002])
    assert model.facts["negative_weights"] == 1
    assert fit("perceptron", [[1, 2]]).facts["negative_weights"] == 0


def test_the_hard_svm_reports_its_margin_and_support_vectors():
    model = fit("svm_linear_hard", [[1, 0], [0, 1], [3, 3]])
    unit = np.sqrt(10 / 3)
    assert model.weights == pytest.approx([1, 1], rel=1e-5)
    assert model.facts["support_vectors"] == 2
    assert model.facts["margin"] == pytest.approx(np.sqrt(0.5) / unit, rel=1e-5)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize(("form", "penalty"), [("", 0.5), ("_hard", 1e6)])
def test_an_svm_decides_as_scikit_learns_does(kernel, form, penalty, random):
    gaps, new = judged([2, 1, 1], 25, random), random.standard_normal((20, 3))
    scales = usual_gaps(gaps)
    oracle = SVC(C=penalty, kernel=kernel, gamma=1 / 3, coef0=1, tol=1e-6)
    expected = oracle.fit(*both_ways(gaps / scales)).decision_function(new / scales)
    assert leads(fit(f"svm_{kernel}{form}", gaps), new) == pytest.approx(expected, abs=0.02)


def test_a_kernel_separates_what_no_line_can():
    gaps = [[1.0], [-3.0]]
    assert fit("svm_linear_hard", gaps) is None
    for name in ("svm_poly_hard", "svm_rbf_hard"):
        assert leads(fit(name, gaps), gaps) == pytest.approx([1, 1], abs=0.01)


def test_the_lexicographic_order_is_the_best_of_all_orders(random):
    votes = random.choice([-1.0, 0, 0, 1], (40, 4))

    def score(order):
        return sum(next((row[at] for at in order if row[at]), 0) for row in votes)

    (found,) = best_orders(votes, np.ones((1, 40)))
    assert score(found) == max(map(score, permutations(range(4))))


@pytest.mark.parametrize("features", [3, 9])
def test_the_lexicographic_learner_lets_small_gaps_pass(features, random):
    """The last feature decides if it differs by much; otherwise the first does."""
    gaps = random.standard_normal((300, features))
    large = random.random(300) < 0.5
    gaps[:, -1] = np.sign(gaps[:, -1]) * np.where(large, 3, 0.2)
    gaps *= np.sign(np.where(large, gaps[:, -1], gaps[:, 0]))[:, None]
    model = fit("lexicographic", gaps[:200])
    assert model.facts["lambda"] > 0
    assert (leads(model, gaps[200:]) > 0).mean() > 0.85


def test_sane_learns_a_cost_that_is_not_linear(random):
    """The middle of the range is best."""
    pairs = random.uniform(-2, 2, (300, 2, 1))
    pairs = np.take_along_axis(pairs, abs(pairs).argsort(axis=1), axis=1)
    choices = [made_up.choice(pair, 0) for pair in pairs[:200]]
    model = LEARNERS["sane"](choices, Setting(columns(1), [choices], random))
    assert (model.leads(pairs[200:, 0], pairs[200:, 1]) > 0).mean() > 0.85

import numpy as np
import pytest
from scipy.optimize import linprog

from engine.features import FASTEST, Feature, vector
from engine.priors import paper_rows
from profiles.learning import anchored, margins, paper
from profiles.learning.choice import Choice, Judgments
from profiles.learning.fading import faded
from profiles.learning.prior import Prior
from profiles.records import Tuning
from profiles.tuning import prior_for
from tests.profiles.made_up import HATES_HIGHWAYS, HATES_SIGNALS, choice, choices, regret, routes

PRIOR = prior_for(Tuning())


def whims(random, count):
    return [choice(routes(random), random.integers(4)) for _ in range(count)]


def least_cost(program, weights=None):
    """By linprog, with every judgment a row: the optimum, or the best that these weights allow."""
    features, moves, slacks = len(program.anchor), len(program.prices), len(program.gaps)
    limits = (
        zip(program.low, program.high, strict=True)
        if weights is None
        else zip(weights - 1e-8, weights + 1e-8, strict=True)
    )
    judgments = np.hstack([program.gaps, np.zeros((slacks, moves)), np.eye(slacks)])
    priors = np.hstack([program.rows, np.zeros((len(program.rows), moves + slacks))])
    return linprog(
        np.concatenate([np.zeros(features), program.prices, program.penalties]),
        A_ub=-np.vstack([judgments, priors]),
        b_ub=-np.concatenate([np.full(slacks, program.margin), np.zeros(len(priors))]),
        A_eq=np.hstack([np.eye(features), -program.directions.T, np.zeros((features, slacks))]),
        b_eq=program.anchor,
        bounds=[*limits, *[(0, None)] * (moves + slacks)],
    ).fun


@pytest.mark.parametrize("seed", range(10))
def test_the_online_lp_reaches_the_optimum_that_linprog_finds(seed):
    random = np.random.default_rng(seed)
    program = anchored.program(choices(HATES_SIGNALS, 8, random) + whims(random, 4), PRIOR)
    program = program._replace(
        anchor=PRIOR.start, penalties=np.full(len(program.gaps), 30.0 * (1 + seed))
    )
    weights = margins.solve(program).weights
    assert not np.array_equal(weights, program.anchor)
    assert least_cost(program, weights) == pytest.approx(least_cost(program), abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_the_papers_lp_is_the_published_one(seed):
    made, rows = whims(np.random.default_rng(seed), 12), paper_rows(drives_on_left=False)
    gaps = Judgments.of(made, len(Feature)).gaps
    expected = linprog(
        [1] * len(Feature) + [2] * len(gaps),
        A_ub=-np.block([[gaps, np.eye(len(gaps))], [rows, np.zeros((2, len(gaps)))]]),
        b_ub=[-1] * len(gaps) + [0, 0],
    )
    weights = paper.learn(made, rows).weights
    assert weights.sum() + 2 * np.maximum(1 - gaps @ weights, 0).sum() == pytest.approx(
        expected.fun
    )
    assert weights[:2].sum() >= 0.1 * weights.sum() - 1e-9


def test_judgments_that_are_already_met_cost_no_solve(monkeypatch):
    monkeypatch.setattr(margins, "_Simplex", None)
    good = vector(time_min=10, distance_km=5)
    fit = anchored.learn([Choice(good, np.array([2 * good]))], PRIOR)
    assert not fit.pulls.any()


def test_a_support_vector_is_a_judgment_on_or_inside_the_margin(random):
    program = anchored.program(whims(random, 10), PRIOR)
    weights, pulls = margins.solve(program)
    leads = program.gaps @ weights
    assert pulls.any()
    assert (leads[pulls > 0] <= program.margin + 1e-7).all()
    assert (leads[pulls == 0] >= program.margin - 1e-7).all()


def test_no_choices_give_the_starting_weights():
    assert np.array_equal(anchored.learn([], PRIOR).weights, PRIOR.start)


@pytest.mark.parametrize(
    "hidden", [HATES_SIGNALS, HATES_HIGHWAYS, FASTEST + vector(secondary_km=3)]
)
def test_a_taste_is_learned(hidden, random):
    learned = anchored.learn(choices(hidden, 20, random), PRIOR).weights
    assert regret(learned, hidden) < regret(FASTEST, hidden) / 8


def test_a_choice_at_random_does_not_undo_many_considered_ones(random):
    made = choices(HATES_SIGNALS, 15, random)
    shown = routes(random)
    learned = anchored.learn(
        [*made, choice(shown, np.argmax(shown @ HATES_SIGNALS))], PRIOR
    ).weights
    assert regret(learned, HATES_SIGNALS) < regret(FASTEST, HATES_SIGNALS) / 6


def test_a_taste_that_never_differed_stays_exactly_put(random):
    made = choices(HATES_SIGNALS, 10, random)
    for each in made:
        each.passed[:, Feature.MOTORWAY_KM] = each.taken[Feature.MOTORWAY_KM]
        each.passed[:, Feature.TRUNK_KM] = each.taken[Feature.TRUNK_KM]
    moved = anchored.learn(made, PRIOR).weights != PRIOR.start
    assert moved[Feature.SIGNALS]
    assert not moved[[Feature.MOTORWAY_KM, Feature.TRUNK_KM]].any()
    assert not moved[Feature.TOLL_KM :].any()


def test_a_careless_chooser_does_not_drag_the_weights_to_zero(random):
    hidden = PRIOR.start + vector(residential_km=0.5)
    shown = [routes(random) for _ in range(60)]
    made = [choice(s, np.argmin(s @ hidden * random.lognormal(0, 0.15, 4))) for s in shown]
    program = anchored.program(made, PRIOR)
    assert margins.solve(program).weights == pytest.approx(program.anchor, rel=0.3)


def test_choices_from_before_a_change_of_taste_fade(random):
    steady = faded(choices(HATES_SIGNALS, 30, random), PRIOR)
    changed = faded(choices(HATES_SIGNALS, 20, random) + choices(HATES_HIGHWAYS, 10, random), PRIOR)
    assert steady[-1].trust == pytest.approx(1)
    assert 0.5 < steady[0].trust < steady[15].trust < 1
    assert changed[10].trust < 0.1
    assert changed[27].trust > 0.9


def test_the_learner_works_on_other_features(random):
    """Here the price, hours and changes of a train journey."""
    usual, hidden = np.array([1.0, 10, 3]), np.array([1.0, 8, 14])
    prior = Prior(
        start=usual, base=np.array([1.0, 0, 0]), leanings=np.diag(usual)[1:],
        shares=np.full(2, 0.9), tastes=np.arange(3), typical=np.array([30.0, 2, 1]),
        low=np.array([1.0, 0, 0]), high=np.array([1, np.inf, np.inf]), rows=np.empty((0, 3)),
    )  # fmt: skip
    journeys = random.uniform([20, 1, 0], [40, 3, 2], (40, 3, 3))
    made = [choice(shown, np.argmin(shown @ hidden)) for shown in journeys]
    assert anchored.learn(made, prior).weights == pytest.approx(hidden, rel=0.25)

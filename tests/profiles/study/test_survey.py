import numpy as np
import pytest

from engine.itinerary import Ban
from maps.errors import BadRequest, StorageError
from maps.progress import silently
from profiles import erasure
from profiles.advisor import Advisor
from profiles.study.choices_csv import read_choices
from profiles.study.questions import MEASURES, questions
from profiles.study.survey import Survey


@pytest.fixture
def advisor():
    return Advisor("monaco", "anna")


def rank_by(survey, measure):
    routes = survey.question.routes
    survey.rank(sorted(routes, key=lambda letter: routes[letter].features @ measure))


def test_each_trip_has_four_shuffled_routes_that_are_each_best_at_something(advisor):
    asked = questions(advisor, 0, silently)
    measures = np.array(list(MEASURES.values())).T
    fastest = set()
    assert len({tuple(question.itinerary.places) for question in asked}) == 20
    for question in asked:
        table = np.array([route.features for route in question.routes.values()]) @ measures
        assert list(question.routes) == list("ABCD")
        assert np.isclose(table, table.min(axis=0)).any(axis=1).all()
        fastest.add(table[:, 0].argmin())
    assert len(fastest) == 4
    assert advisor.current is None
    assert not advisor.driver.exists


def test_a_survey_resumes_where_it_was_left_whatever_the_driver_has_banned_since(advisor):
    survey = Survey(advisor)
    first = survey.question.itinerary
    survey.rank("DCBA")
    second = survey.question.itinerary
    advisor.driver.add_bans([Ban.HIGHWAY])
    resumed = Survey(advisor)
    assert (resumed.answered, resumed.total, resumed.question.itinerary) == (1, 20, second)
    with pytest.raises(BadRequest):
        resumed.rank("AABC")
    resumed.take_back()
    assert (resumed.answered, resumed.question.itinerary) == (0, first)


def test_the_answers_are_a_choices_csv_that_a_purge_erases(advisor):
    survey = Survey(advisor)
    while survey.question:
        rank_by(survey, MEASURES["distance_km"])
    answers, _ = read_choices(survey.rankings.csv_file)
    at = answers.columns.names.index("distance_km")
    assert answers.columns.are_byways
    assert [task.ranks for task in answers.people["anna"]] == [[1, 2, 3, 4]] * 20
    assert all((np.diff(task.features[:, at]) >= 0).all() for task in answers.people["anna"])
    erasure.purge(advisor.driver)
    assert not survey.rankings.csv_file.parent.exists()


def test_rankings_seed_the_profile_once(advisor):
    survey, measure = Survey(advisor), MEASURES["distance_km"]
    for _ in range(4):
        rank_by(survey, measure)
    before = advisor.weights() @ measure
    assert (survey.rankings.seed_profile(), survey.rankings.seed_profile()) == (4, 0)
    assert advisor.driver.choices == 12
    assert advisor.weights() @ measure > 2 * before
    survey.restart()
    assert (survey.answered, advisor.driver.choices) == (0, 12)


def test_damaged_rankings_are_reported_and_never_overwritten(advisor):
    survey = Survey(advisor)
    survey.rank("ABCD")
    file = survey.rankings.csv_file.with_name("rankings.json")
    file.write_text("[{")
    with pytest.raises(StorageError, match=r"rankings\.json"):
        survey.rank("ABCD")
    assert file.read_text() == "[{"

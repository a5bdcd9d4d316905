"""Ranking the study's trips in the app."""

import csv
import re

import pytest

from profiles.advisor import Advisor
from profiles.study.survey import Survey
from tests.tui.app.playing import picture, play, profile

ANNA = ("--driver", "anna")


@pytest.fixture(autouse=True)
def few_trips(monkeypatch):
    monkeypatch.setattr("profiles.study.questions.TRIPS", 3)


def test_routes_are_ranked_from_the_map_alone_across_a_pause_and_seed_the_profile():
    first, ranked = play(
        """
        press f7
        expect Trip 1 of 3
        print
        press enter
        expect Put the routes in order first
        rush c c b backspace a D
        print
        rush enter b esc
        expect 1 of 3 trips are ranked
        """,
        *ANNA,
    )
    assert not re.search(r"Inters|\d:\d\d| min|best for", first)
    assert {*re.findall(r"(?<![A-Za-z])[A-D](?![a-z])", "".join(picture(first)))} == {*"ABCD"}
    assert re.search("Best +C +2nd +A +3rd +D +4th +B", ranked)

    survey = Survey(Advisor("neubrandenburg", "anna"))
    with survey.rankings.csv_file.open(encoding="utf-8") as file:
        times = [float(row["time_min"]) for row in csv.DictReader(file)]
    survey.take_back()
    assert times == [survey.question.routes[letter].features[0] for letter in "CADB"]
    survey.rank("CADB")

    play(
        """
        press f7
        expect Trip 2 of 3
        rush a b c enter backspace
        expect Trip 2 of 3
        rush a b c enter d c b enter
        expect All 3 trips are ranked
        expect 0 choices
        press s y
        expect learned from 3 rankings
        press r y
        expect Trip 1 of 3
        """,
        *ANNA,
    )
    assert profile(*ANNA)["choices"] == 9

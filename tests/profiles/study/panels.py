"""Made-up people and their answers."""

import numpy as np

from profiles.learning.choice import Choice
from profiles.study.answers import Answers, Task
from profiles.study.columns import Columns
from profiles.study.learners.signature import Setting
from profiles.study.roster import LEARNERS


def columns(count):
    return Columns(tuple(f"cost_{number}" for number in range(count)))


def panel(weights, tasks, random, alternatives=3, units=1.0):
    """A person for each row of weights, who ranks by them with a logit's noise."""
    people = {}
    for number, own in enumerate(np.array(weights, float)):
        shown = random.standard_normal((tasks, alternatives, len(own)))
        costs = shown @ own - random.gumbel(size=shown.shape[:2])
        people[str(number)] = [
            Task(features[order] * units, range(alternatives))
            for features, order in zip(shown, costs.argsort(), strict=True)
        ]
    return Answers(columns(len(own)), people)


def fit(name, gaps, named=None):
    """A learner's model of these difference vectors."""
    gaps = np.array(gaps, float)
    choices = [Choice(np.zeros(len(gap)), gap[None]) for gap in gaps]
    described = Columns.named(named) if named else columns(gaps.shape[1])
    return LEARNERS[name](choices, Setting(described, [choices], np.random.default_rng(0)))


def leads(model, gaps):
    gaps = np.array(gaps, float)
    return model.leads(np.zeros_like(gaps), gaps)

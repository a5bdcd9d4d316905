"""The LP of Fiechter and Rogers (2000), as published: min Σw + cΣξ, with w·x_d >= 1 - ξ_d."""

from collections.abc import Sequence

import numpy as np

from engine.features import Vector
from profiles.learning.choice import Choice, Fit, Judgments
from profiles.learning.margins import Program, solve

PENALTY = 2.0


def learn(choices: Sequence[Choice], rows: Vector) -> Fit:
    """Weights in no particular unit, and perhaps all zero, such that rows @ weights >= 0."""
    features = rows.shape[1]
    gaps = Judgments.of(choices, features).gaps
    return solve(
        Program(
            anchor=np.zeros(features),
            directions=np.eye(features),
            prices=np.ones(features),
            low=np.zeros(features),
            high=np.full(features, np.inf),
            rows=rows,
            gaps=gaps,
            margin=1.0,
            penalties=np.full(len(gaps), PENALTY),
        )
    )

"""The slack-penalised linear program, solved online.

    minimise  prices·moves + Σ penalty_d ξ_d
    where     w = anchor + moves @ directions,  moves >= 0,  low <= w <= high,  rows @ w >= 0
    and       gap_d·w >= margin - ξ_d,  ξ_d >= 0  for each judgment d

Only a judgment that the weights fail becomes a row, and the simplex goes on from the basis that
it has. If the anchor meets them all, nothing is solved. Each run starts afresh from the anchor,
so the answer does not depend on what a process has solved before.
"""

from typing import NamedTuple

import numpy as np

from engine.features import Vector
from profiles.learning.choice import Fit

_TOLERANCE = 1e-9


class Program(NamedTuple):
    anchor: Vector
    directions: Vector
    prices: Vector
    low: Vector
    high: Vector
    rows: Vector
    gaps: Vector
    margin: float
    penalties: Vector


class Infeasible(Exception):
    """No weights lie within both the limits and the priors."""


def solve(program: Program) -> Fit:
    weights, pulls = program.anchor, np.zeros(len(program.gaps))
    added: list[int] = []
    simplex = None
    while True:
        failing = program.gaps @ weights < program.margin - _TOLERANCE
        failing[added] = False
        if not failing.any() and (simplex or _is_allowed(program, weights)):
            return Fit(weights, pulls)
        simplex = simplex or _Simplex(program)
        new = np.flatnonzero(failing).tolist()
        simplex.add_judgments(new)
        added += new
        weights, pulls[added] = simplex.run()


def _is_allowed(program: Program, weights: Vector) -> bool:
    within = (program.low <= weights) & (weights <= program.high)
    return bool(within.all() and (program.rows @ weights >= -_TOLERANCE).all())


class _Simplex:
    """Columns: the weights, the moves, then a slack for each judgment added."""

    def __init__(self, program: Program) -> None:
        import highspy  # slow to load, and planning never gets here

        self._program = program
        self._optimal = highspy.HighsModelStatus.kOptimal
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")
        self._highs.setOptionValue("solver", "simplex")
        features = len(program.anchor)
        self._highs.addVars(features, program.low, program.high)
        self._add_columns(program.prices)
        moved = np.hstack([np.eye(features), -program.directions.T])
        self._add_rows(moved, program.anchor, program.anchor)
        self._add_rows(program.rows, 0, np.inf)
        self._first_judgment = self._highs.getNumRow()

    def add_judgments(self, which: list[int]) -> None:
        gaps = self._program.gaps[which]
        between = np.zeros((len(which), self._highs.getNumCol() - gaps.shape[1]))
        self._add_columns(self._program.penalties[which])
        self._add_rows(np.hstack([gaps, between, np.eye(len(which))]), self._program.margin, np.inf)

    def run(self) -> tuple[Vector, Vector]:
        """The weights, and the dual value of each judgment added."""
        self._highs.run()
        if self._highs.getModelStatus() != self._optimal:
            raise Infeasible
        solution, program = self._highs.getSolution(), self._program
        weights = np.array(solution.col_value[: len(program.anchor)])
        # What has not moved stays exactly as it was, and the limits hold exactly.
        weights = np.where(abs(weights - program.anchor) < _TOLERANCE, program.anchor, weights)
        duals = np.array(solution.row_dual[self._first_judgment :])
        return np.clip(weights, program.low, program.high), duals * (duals > _TOLERANCE)

    def _add_columns(self, costs: Vector) -> None:
        count, first = len(costs), self._highs.getNumCol()
        self._highs.addVars(count, np.zeros(count), np.full(count, np.inf))
        self._highs.changeColsCost(count, np.arange(first, first + count, dtype=np.int32), costs)

    def _add_rows(self, matrix: Vector, low: Vector | float, high: Vector | float) -> None:
        count = len(matrix)
        rows, columns = np.nonzero(matrix)
        starts = np.searchsorted(rows, np.arange(count)).astype(np.int32)
        self._highs.addRows(
            count, np.full(count, low, float), np.full(count, high, float),
            len(rows), starts, columns.astype(np.int32), matrix[rows, columns],
        )  # fmt: skip

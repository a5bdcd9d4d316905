"""The learners by name, and which of them suit a study."""

from collections.abc import Sequence
from functools import partial

from maps.errors import BadRequest
from profiles.study.columns import Columns
from profiles.study.learners import classical, separation, shipped, svm
from profiles.study.learners.lexicographic import lexicographic
from profiles.study.learners.sane import sane
from profiles.study.learners.signature import Learner

LEARNERS: dict[str, Learner] = {
    "byway": shipped.byway,
    "byway_alone": shipped.byway_alone,
    "paper_lp": classical.paper_lp,
    "paper_lp_no_priors": classical.paper_lp_no_priors,
    "paper_lp_hard": separation.paper_lp_hard,
    "perceptron": classical.perceptron,
    "lexicographic": lexicographic,
    "sane": sane,
    "logistic": classical.logistic,
    "logistic_pooled": classical.logistic_pooled,
    "separability_lp": separation.separability,
    "svm_linear": partial(svm.soft, "linear"),
    "svm_poly": partial(svm.soft, "poly"),
    "svm_rbf": partial(svm.soft, "rbf"),
    "svm_linear_hard": partial(svm.hard, "linear"),
    "svm_poly_hard": partial(svm.hard, "poly"),
    "svm_rbf_hard": partial(svm.hard, "rbf"),
}
# They learn one driver's weights from that driver alone, so a search can use them.
WEIGHING = (
    "byway", "paper_lp", "paper_lp_no_priors", "paper_lp_hard", "perceptron", "logistic",
    "separability_lp", "svm_linear", "svm_linear_hard",
)  # fmt: skip
SLOW = ("svm_poly_hard", "svm_rbf_hard")
SLOW_FROM_PAIRS = 300  # for one person; their time grows with the cube of that


def suited(columns: Columns, people: int, most_pairs: int) -> list[str]:
    """All but those that would repeat another's row, or take too long."""
    left_out = {"byway_alone" if columns.are_byways else "paper_lp_no_priors"}
    if people < 2:
        left_out.add("logistic_pooled")
    if most_pairs > SLOW_FROM_PAIRS:
        left_out.update(SLOW)
    return [name for name in LEARNERS if name not in left_out]


def checked(names: Sequence[str], among: Sequence[str] = tuple(LEARNERS)) -> list[str]:
    for name in names:
        if name not in among:
            raise BadRequest(f"{name!r} is not among this study's learners: {', '.join(among)}.")
    return [name for name in among if name in names]

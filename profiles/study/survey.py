"""Taking the experiment yourself: a trip at a time, with every answer saved at once."""

from collections.abc import Sequence

from maps.errors import BadRequest
from maps.progress import Progress, silently
from profiles.advisor import Advisor
from profiles.records import Decision
from profiles.study.questions import Question, questions
from profiles.study.rankings import Rankings

_SEED = 2000  # everyone is asked the same on one map, so their answers can be pooled


class Survey:
    """The advisor's driver on the advisor's map, from where they left off.

    Making one searches the map, so it belongs in a worker. The advisor's trip is left alone.
    """

    def __init__(self, advisor: Advisor, progress: Progress = silently) -> None:
        self.rankings = Rankings(advisor.driver)
        self._road_map = advisor.road_map
        self._questions = questions(advisor, _SEED, progress)
        self._answers = self.rankings.read()

    @property
    def total(self) -> int:
        return len(self._questions)

    @property
    def answered(self) -> int:
        return self.total - len(self._open_questions())

    @property
    def question(self) -> Question | None:
        """The trip to rank now; None when all are done."""
        return next(iter(self._open_questions()), None)

    def rank(self, best_first: Sequence[str]) -> None:
        """Answer the question with all of its letters. It is on disk when this returns."""
        question, info = self.question, self._road_map.info
        if question is None:
            raise BadRequest("Every trip has been ranked.")
        if sorted(best_first) != sorted(question.routes):
            raise BadRequest(f"Rank each of {', '.join(question.routes)} once.")
        answer = Decision(
            routes=tuple(tuple(question.routes[x].features.tolist()) for x in best_first),
            taken=0,
            places=tuple(question.itinerary.places),
            depart=self._road_map.now().replace(tzinfo=None),
            map=info.name,
            drives_on_left=info.drives_on_left,
        )
        self._keep([*self._without([question]), answer])

    def take_back(self) -> None:
        """Ask the last trip that was ranked again, if there is one."""
        done = [question for question in self._questions if self._is_answered(question)]
        self._keep(self._without(done[-1:]))

    def restart(self) -> None:
        """Forget the answers to these trips. What a profile has learned from them stays."""
        self._keep(self._without(self._questions))

    def _open_questions(self) -> list[Question]:
        return [question for question in self._questions if not self._is_answered(question)]

    def _is_answered(self, question: Question) -> bool:
        return any(list(answer.places) == question.itinerary.places for answer in self._answers)

    def _without(self, asked: Sequence[Question]) -> list[Decision]:
        """Read afresh, so that nothing saved from another terminal is lost."""
        trips = [question.itinerary.places for question in asked]
        return [answer for answer in self.rankings.read() if list(answer.places) not in trips]

    def _keep(self, answers: list[Decision]) -> None:
        self.rankings.write(answers)
        self._answers = answers

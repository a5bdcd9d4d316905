"""The paper's experiment, taken by the user: routes are ranked from the map alone."""

from typing import TYPE_CHECKING

from tui.app import keys
from tui.app.dialogs.picker import Option, Picker
from tui.app.dialogs.working import Working
from tui.app.screens.map_page import MapPage
from tui.app.widgets.map_view import MapView
from tui.app.widgets.paragraph import Paragraph
from tui.app.widgets.podium import Podium
from tui.picture.overlay import Overlay
from tui.wording.language import counted

if TYPE_CHECKING:
    from maps.progress import Progress
    from profiles.study.survey import Survey
    from tui.app.app import BywayApp


def open_survey(app: BywayApp) -> object:
    journey = app.journey

    def find_trips(progress: Progress) -> Survey:
        from profiles.study.survey import Survey

        return Survey(journey.guide.advisor, progress)

    def show(survey: Survey) -> object:
        return app.push_screen(SurveyScreen(app, survey))

    return app.push_screen(
        Working("Rank routes", journey.jobs, find_trips, show, journey.guide.ready)
    )


class SurveyScreen(MapPage):
    BINDINGS = (*keys.SURVEY, *keys.VIEW)  # type: ignore[assignment]

    def __init__(self, byway: BywayApp, survey: Survey) -> None:
        self._heading, self._podium, map_view = Paragraph(), Podium(), MapView(can_focus=False)
        self._heading.add_class("about")
        super().__init__(byway, map_view, self._heading, map_view, self._podium)
        self._survey = survey
        self._letters: list[str] = []
        self._order: list[str] = []
        self._highlighted = ""

    def on_mount(self) -> None:
        self._ask()

    def _ask(self) -> None:
        question = self._survey.question
        self._letters, self._order = sorted(question.routes) if question else [], []
        self._highlighted = "".join(self._letters[:1])
        self.map.fit()
        self.byway.say("")

    @property
    def _left(self) -> list[str]:
        return [letter for letter in self._letters if letter not in self._order]

    def update(self) -> None:
        survey, overlay = self._survey, Overlay()
        heading = f"All {survey.total} trips are ranked."
        if question := survey.question:
            heading = f"Trip {survey.answered + 1} of {survey.total}: which would you rather drive?"
            lines = {letter: question.routes[letter].geometry for letter in self._letters}
            start, end = ((lon, lat) for lon, lat in lines[self._highlighted][[0, -1]].tolist())
            overlay = Overlay(lines, self._highlighted, start, end)
        self._heading.show(heading, "bold")
        self.show_map(overlay)
        podium = self._podium
        podium.order, podium.places, podium.look = self._order, len(self._letters), self.byway.look
        podium.refresh()
        super().update()

    def remark(self) -> str:
        if not self._letters:
            return f"s teaches your profile from them. {self._where_saved()}"
        if self._left:
            return "Type the letters, best first. Up/Down pick out a route on the map."
        return "Enter saves this order and goes on."

    def _where_saved(self) -> str:
        return (
            f"The answers are in {self._survey.rankings.csv_file.resolve()}, "
            "and `byway study paper --mine` compares the learners on them."
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("seed", "restart"):
            return self._survey.answered > 0
        if action == "take_back":
            return bool(self._order) or self._survey.answered > 0
        if action == "place":
            return parameters[0] in self._left
        return action not in ("look", "go_on") or bool(self._letters)

    def action_look(self, step: int) -> None:
        at = self._letters.index(self._highlighted) + step
        self._highlighted = self._letters[at % len(self._letters)]
        self.byway.say("")

    def action_place(self, letter: str) -> None:
        self._order.append(letter)
        if len(self._left) == 1:
            self._order += self._left
        self._highlighted = letter
        self.byway.say("")

    def action_go_on(self) -> None:
        if self._left:
            return self.byway.say("Put the routes in order first: type their letters, best first.")
        self._survey.rank(self._order)
        return self._ask()

    def action_take_back(self) -> None:
        if not self._order:
            self._survey.take_back()
            return self._ask()
        del self._order[-1 if self._left else -2 :]  # the last place fills itself
        return self.byway.say("")

    def action_pause(self) -> None:
        survey = self._survey
        self.app.pop_screen()
        resume = " F7 goes on." if survey.question else ""
        saved = f" {self._where_saved()}" if survey.answered else ""
        self.byway.say(f"{survey.answered} of {survey.total} trips are ranked.{resume}{saved}")

    def action_seed(self) -> object:
        rankings = counted(self._survey.answered, "ranking")

        def seed() -> None:
            self.byway.say("Learning…")
            news = f"Your profile has learned from {rankings}."
            self.journey.alter(self._survey.rankings.seed_profile, news)

        about = "Each becomes up to three choices in your history. None is learned twice."
        options = [Option("Yes", seed, key="y"), Option("No", lambda: None, key="n")]
        return self.app.push_screen(Picker(f"Learn from {rankings}?", options, about=about))

    def action_restart(self) -> object:
        def restart() -> None:
            self._survey.restart()
            self._ask()

        about = "Your answers are deleted. What your profile has learned from them stays."
        options = [Option("No", lambda: None, key="n"), Option("Yes", restart, key="y")]
        return self.app.push_screen(Picker("Start again?", options, about=about))

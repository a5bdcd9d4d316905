"""A driver's own answers to the experiment. They need no map."""

import hashlib
from pathlib import Path

import msgspec

from engine.features import KEYS
from maps.errors import StorageError
from maps.locations import made
from maps.progress import Progress, silently
from profiles.driver import Driver
from profiles.erasure import rankings_folder
from profiles.records import Decision
from profiles.study.spreadsheet import written
from profiles.transfer import write_privately

_SOURCE = "ranking "


def is_seeded(decision: Decision) -> bool:
    return (decision.source or "").startswith(_SOURCE)


class Rankings:
    """Each answer is a decision whose routes stand best first. Reading gives what is on disk."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._folder = rankings_folder(driver)
        self._file = self._folder / "rankings.json"
        self.csv_file: Path = self._folder / "choices.csv"

    def read(self) -> list[Decision]:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=list[Decision])
        except FileNotFoundError:
            return []
        except (OSError, msgspec.DecodeError) as error:
            raise StorageError(
                f"Cannot read the rankings in {self._file} ({error}). Move it away to start again."
            ) from error

    def write(self, answers: list[Decision]) -> None:
        try:
            made(self._folder)
            write_privately(self._file, msgspec.json.encode(answers))
            write_privately(self.csv_file, self.as_csv())
        except OSError as error:
            raise StorageError(f"Cannot save in {self._folder}: {error.strerror}.") from error

    def as_csv(self) -> bytes:
        rows = (
            [self._driver.name, task, rank, *route]
            for task, answer in enumerate(self.read(), 1)
            for rank, route in enumerate(answer.routes, 1)
        )
        return written([["person", "task", "rank", *KEYS], *rows])

    def seed_profile(self, progress: Progress = silently) -> int:
        """Teach the driver's profile the rankings that it has not had yet, and count them.

        A ranking of four is three choices: the best of all, of the other three, and of the last
        two. The best of all comes last, since the latest choice on a trip counts most.
        """
        answers, taught = self.read(), 0
        for number, answer in enumerate(answers, 1):
            key = hashlib.sha256(msgspec.json.encode([answer.places, answer.routes])).hexdigest()
            lessons = [
                self._driver.learn(
                    msgspec.structs.replace(
                        answer, routes=answer.routes[place:], source=f"{_SOURCE}{key[:16]} {place}"
                    )
                )
                for place in reversed(range(len(answer.routes) - 1))
            ]
            taught += any(lesson.entry for lesson in lessons)
            progress("Learning from your rankings", number / len(answers))
        return taught

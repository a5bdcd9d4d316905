"""Plays a script's commands on the real app, with no terminal."""

import asyncio
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from textual import events
from textual.pilot import Pilot

from maps.errors import BywayError
from tui.app.app import BywayApp
from tui.play.script import Command
from tui.play.svg import screen_svg

_SCREEN_COMMANDS = ("expect", "absent", "match", "print", "save")


class ScriptFailed(BywayError):
    """Carries the `line` number and the `screen`, a list of rows."""

    code = "expectation_failed"


class Player:
    def __init__(self, app: BywayApp, on_print: Callable[[list[str]], None]) -> None:
        self._app, self._on_print = app, on_print

    async def play(self, commands: Sequence[Command], size: tuple[int, int]) -> None:
        async with self._app.run_test(size=size) as pilot:
            self._pilot: Pilot[None] = pilot
            await self._settle()
            try:
                for command in commands:
                    await self._do(command)
            finally:
                if not self._has_ended:
                    await self._app.end()

    @property
    def _has_ended(self) -> bool:
        return self._app.return_code is not None

    async def _do(self, command: Command) -> None:
        verb, argument = command.verb, command.argument
        if self._has_ended:
            raise self._failure(command, "the app has quit")
        if verb in _SCREEN_COMMANDS:
            self._read_screen(command)
        elif verb == "resize":
            await self._pilot.resize_terminal(*argument)
        elif verb == "wait":
            await asyncio.sleep(argument)
        else:
            for key in argument:
                self._app.post_message(events.Key(key, key if len(key) == 1 else None))
                if verb == "press":
                    await self._settle()
        if verb not in _SCREEN_COMMANDS:
            await self._settle()
            if not self._has_ended:
                self._app.rows()  # so that a fault in drawing is met at its own line
        if self._app.faults:
            raise self._failure(command, self._app.faults[0].message)

    def _read_screen(self, command: Command) -> None:
        text, wanted = "\n".join(self._lines()), command.argument
        if command.verb == "print":
            self._on_print(self._lines())
        elif command.verb == "save":
            path = Path(wanted).expanduser()
            is_picture = path.suffix.lower() == ".svg"
            content = (
                screen_svg(self._app.rows(), self._app.size.width) if is_picture else f"{text}\n"
            )
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, encoding="utf-8")
        elif command.verb == "absent":
            if wanted in text:
                raise self._failure(command, "that is on the screen")
        elif not (wanted.search(text) if isinstance(wanted, re.Pattern) else wanted in text):
            raise self._failure(command, "that is not on the screen")

    async def _settle(self) -> None:
        """Until every search has ended, and what it found has been drawn."""
        quiet_rounds = 0
        while quiet_rounds < 2 and not self._has_ended:
            await self._pilot.pause(0)
            for layer in self._app.layers_in_sight[:-1]:  # the pilot sees to the top one alone
                layer._on_timer_update()
            busy = [jobs for jobs in self._app.queues if jobs.busy]
            for jobs in busy:
                await jobs.finished()
            quiet_rounds = 0 if busy else quiet_rounds + 1

    def _lines(self) -> list[str]:
        return ["".join(segment.text for segment in row).rstrip() for row in self._app.rows()]

    def _failure(self, command: Command, reason: str) -> ScriptFailed:
        screen = [] if self._has_ended else self._lines()
        message = f"Line {command.number}, {command.line}: {reason.rstrip('.')}."
        return ScriptFailed(message, line=command.number, screen=screen)

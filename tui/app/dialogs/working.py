"""Long work with its progress, which Esc stops."""

import threading
from collections.abc import Awaitable, Callable, Iterable
from time import monotonic

from rich.text import Text

from maps.progress import Progress
from tui.app import keys
from tui.app.dialogs.dialog import Dialog
from tui.app.jobs import Jobs, carry_out
from tui.app.widgets.panel import QUIET, Panel
from tui.failures import Declined

_REDRAW_S = 0.25


class Gauge(Panel):
    stage, share = "Starting", 0.0

    def show(self, stage: str, share: float) -> None:
        self.stage, self.share = stage, share
        self.refresh()

    def lines(self, width: int) -> Iterable[Text]:
        room = width - len(" 100%")
        done = round(self.share * room)
        yield self.text(self.stage)
        yield self.text(("█" * done, "cyan"), ("░" * (room - done), QUIET), f"{self.share:5.0%}")


class Working[T](Dialog):
    """`work` runs in the thread of `jobs`, after `wait`. `then` gets its result, unless stopped."""

    BINDINGS = keys.WORKING

    def __init__(
        self,
        title: str,
        jobs: Jobs,
        work: Callable[[Progress], T],
        then: Callable[[T], object],
        wait: Callable[[], Awaitable[object]] | None = None,
    ) -> None:
        self._gauge = Gauge()
        super().__init__(title, self._gauge)
        self._jobs, self._work, self._then, self._wait = jobs, work, then, wait
        self._stopped = threading.Event()

    def on_mount(self) -> None:
        self._job = self._jobs.add(self._run)

    def action_close(self) -> None:
        self._job.cancel()
        self._leave()

    def _leave(self) -> None:
        self._stopped.set()
        while self in self.app.screen_stack:  # the help may lie on top
            self.app.pop_screen()

    async def _run(self) -> None:
        try:
            if self._wait:
                await self._wait()
            result = await self._jobs.call(self._work, self._progress())
        except Exception:
            self._leave()
            raise
        finally:
            self._stopped.set()
        self._leave()
        await carry_out(lambda: self._then(result))

    def _progress(self) -> Progress:
        show, due, last_step = self._jobs.relay(self._gauge.show), 0.0, ""

        def report(stage: str, share: float) -> None:
            nonlocal due, last_step
            if self._stopped.is_set():
                raise Declined("Stopped.")
            step = stage.partition(":")[0]  # what follows is a count, which changes all the time
            if step != last_step or monotonic() >= due:
                due, last_step = monotonic() + _REDRAW_S, step
                show(stage, share)

        return report

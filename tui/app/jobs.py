"""Work that takes a while, done in the order it was asked for."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from inspect import isawaitable

type Deed = Callable[[], object]  # awaited, if what it returns can be


async def carry_out(deed: Deed) -> None:
    if isawaitable(outcome := deed()):
        await outcome


class Jobs:
    """A queue of coroutines, and one thread for their slow calls.

    A dropped job's call runs to its end, as a thread cannot be stopped, but nobody hears of it.
    """

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self._on_error = on_error
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._vital: set[asyncio.Task[None]] = set()
        self._thread = ThreadPoolExecutor(1)

    @property
    def busy(self) -> bool:
        return any(not task.done() and not task.cancelling() for task in self._tasks)

    def add(self, job: Deed, *, vital: bool = False) -> asyncio.Task[None]:
        """A vital job stores something: it is never dropped, and quitting waits for it."""
        task = asyncio.create_task(self._in_turn(job))
        for group in (self._tasks, self._vital) if vital else (self._tasks,):
            group.add(task)
            task.add_done_callback(group.discard)
        return task

    def drop(self) -> None:
        """Give up every job but the vital ones and the caller's own."""
        for task in self._tasks - self._vital - {asyncio.current_task()}:
            task.cancel()

    async def call[**P, T](self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self._thread.submit(partial(function, *args, **kwargs)))

    def relay[**P](self, listener: Callable[P, object]) -> Callable[P, None]:
        """For a job to give to its slow call. The listener hears it while the job lasts."""
        loop, job = asyncio.get_running_loop(), asyncio.current_task()

        def tell(*args: P.args, **kwargs: P.kwargs) -> None:
            def hear() -> None:
                if job and not job.done() and not job.cancelling():
                    listener(*args, **kwargs)

            with suppress(RuntimeError):  # the app has ended, and its loop with it
                loop.call_soon_threadsafe(hear)

        return tell

    async def finished(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def close(self) -> None:
        self.drop()
        await self.finished()
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _in_turn(self, job: Deed) -> None:
        async with self._turn:
            try:
                await carry_out(job)
            except Exception as error:
                self._on_error(error)

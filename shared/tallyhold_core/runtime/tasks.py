"""The tasks of one run of a writer."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

Spawn = Callable[[Coroutine[Any, Any, None]], object]
"""Starts a task that ends with the run, and ends the run if it fails."""


class Tasks:
    """A group of tasks that end together.

    If one fails the run is over. Unlike a `TaskGroup`, leaving ends them all, in the order they began.
    """

    def __init__(self) -> None:
        self._running: dict[asyncio.Task[None], None] = {}
        self._over: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def __aenter__(self) -> "Tasks":
        return self

    async def __aexit__(self, *_: object) -> None:
        self.cancel()
        if self._running:
            await asyncio.wait(self._running)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running[task] = None
        task.add_done_callback(self._on_done)
        if self._over.done():
            task.cancel()
        return task

    async def run_until(self, work: Coroutine[Any, Any, None]) -> None:
        self.spawn(work).add_done_callback(
            lambda _: None if self._over.done() else self._over.set_result(None)
        )
        await self._over

    def fail(self, fault: BaseException) -> None:
        if not self._over.done():
            self._over.set_exception(fault)

    def cancel(self) -> None:
        self._over.cancel()
        for task in self._running:
            task.cancel()

    def _on_done(self, task: asyncio.Task[None]) -> None:
        del self._running[task]
        if not task.cancelled() and (fault := task.exception()):
            self.fail(fault)

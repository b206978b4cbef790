"""When a server ends: on a signal, or when something that it cannot work without is gone."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack
from typing import Any

import uvloop

from tallyhold.collector import spare_the_collector
from tallyhold.failures import CommandError
from tallyhold.reporting import reporting
from tallyhold.terminal import warn

# A wrapper such as `timeout` forwards a Ctrl-C that the terminal has already delivered.
_SAME_KEYPRESS_SECONDS = 1
_UNWINDING_SECONDS = 5


class Lifetime(AsyncExitStack):
    """Holds a server's parts, which are stopped in the reverse of the order in which they started."""

    def __init__(self, *, quiet: bool = False) -> None:
        super().__init__()
        self._quiet = quiet
        self._loop = asyncio.get_running_loop()
        self._ending = asyncio.Event()
        self._failure: BaseException | None = None
        self._first_signal_at: float | None = None

    @property
    def is_ending(self) -> bool:
        return self._ending.is_set()

    def fail(self, cause: str) -> None:
        """Shut down in good order, then exit with this message."""
        self._end_with(CommandError(cause))

    def fail_on(self, event: asyncio.Event, cause: str) -> None:
        async def watch() -> None:
            await event.wait()
            self.fail(cause)

        self.run_beside(watch())

    def run_beside(self, work: Coroutine[Any, Any, None]) -> None:
        """It is cancelled in its turn among the parts. If it fails, so does the server."""

        def on_done(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (failure := task.exception()):
                self._end_with(failure)

        async def stop() -> None:
            task.cancel()
            await asyncio.wait([task], timeout=_UNWINDING_SECONDS)  # It may still use a part that stops next.

        task = self._loop.create_task(work)
        task.add_done_callback(on_done)
        self.push_async_callback(stop)

    async def live(self, start: Callable[["Lifetime"], Awaitable[None]]) -> None:
        self._catch_signals()
        async with self:
            starting = asyncio.ensure_future(start(self))
            ending = asyncio.ensure_future(self._ending.wait())
            self.callback(ending.cancel)
            await asyncio.wait([starting, ending], return_when=asyncio.FIRST_COMPLETED)
            # Start-up can take for ever, as while NATS is away, and nothing is accepted before its end.
            starting.cancel()
            await asyncio.wait([starting])
            if not starting.cancelled():
                starting.result()
                spare_the_collector()
            await ending
        if self._failure:
            raise self._failure

    def _end_with(self, failure: BaseException) -> None:
        if not self._ending.is_set():
            self._failure = failure
            self._ending.set()

    def _catch_signals(self) -> None:
        numbers = [signal.SIGINT, signal.SIGTERM]
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
            numbers.append(signal.SIGHUP)
        for number in numbers:
            self._loop.add_signal_handler(number, self._on_signal, number)

    def _on_signal(self, number: int) -> None:
        now = self._loop.time()
        if self._first_signal_at is None:
            self._first_signal_at = now
            self._ending.set()
            if not self._quiet:
                warn("Stopping once what was accepted is finished. Ctrl-C again stops at once.")
        elif number == signal.SIGINT and now - self._first_signal_at > _SAME_KEYPRESS_SECONDS:
            # As safe as a crash: whatever was acknowledged is on disk.
            os._exit(128 + number)


def run_server(start: Callable[[Lifetime], Awaitable[None]], *, quiet: bool = False) -> None:
    """Call `start`, and keep what it started running until the end."""

    async def main() -> None:
        await Lifetime(quiet=quiet).live(start)

    # A commit's thread needs the GIL a dozen times, and by default would wait 5 ms for it each time.
    sys.setswitchinterval(0.0005)
    with reporting(is_child=quiet):
        uvloop.run(main())

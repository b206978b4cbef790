"""What stands between the server and an application: it sheds load, and knows which requests are open."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from tallyhold_core.telemetry.metrics import REQUESTS_SHED
from tallyhold_gateway.exchange import Event, Exchange, Receive
from tallyhold_gateway.shedding import BUSY, Unanswered, family_of

Application = Callable[..., Awaitable[None]]


class Front:
    """The ASGI application that the server calls."""

    def __init__(self, app: Application) -> None:
        self._app = app
        self._unanswered = Unanswered()
        self._has_stopped = False
        self._open: dict[asyncio.Task[None], Exchange] = {}
        self._stopping: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def __call__(self, scope: Event, receive: Receive, send: Application) -> None:
        if scope["http_version"] == "1":  # Granian's name for it, which Falcon refuses.
            scope["http_version"] = "1.0"
        family, is_counted = family_of(scope["method"], scope["path"]), False

        def count() -> None:
            nonlocal is_counted
            if family and not is_counted:
                is_counted = True
                self._unanswered.add(family)

        exchange, task = Exchange(scope, receive, count, self._stopping), asyncio.current_task()
        if task is None:
            raise RuntimeError("a request needs a task of its own")
        self._open[task] = exchange
        # Only `abandon` cancels, and Granian would log that as the application's fault.
        with contextlib.suppress(asyncio.CancelledError):
            try:
                if self._has_stopped or self._unanswered.is_full(family):
                    REQUESTS_SHED.add(1)
                    for event in BUSY:
                        await send(event)
                else:
                    await self._app(scope, exchange.receive, send)
            finally:
                del self._open[task]
                if family and is_counted:
                    self._unanswered.remove(family)
                await exchange.finish()

    async def drain(self) -> None:
        """Ends the streams, and waits until every other request is answered."""
        self._stopping.set_result(None)
        while tasks := [task for task, exchange in self._open.items() if not exchange.is_stream]:
            await asyncio.wait(tasks)

    async def abandon(self) -> None:
        self._has_stopped = True
        if tasks := list(self._open):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

"""What stands between connections and an application: it sheds load, and knows what is open."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import Context
from functools import partial

from tallyhold_core.telemetry.metrics import REQUESTS_SHED
from tallyhold_gateway.connection import Connection
from tallyhold_gateway.exchange import Exchange
from tallyhold_gateway.shedding import BUSY, Unanswered, family_of

Application = Callable[..., Awaitable[None]]

_log = logging.getLogger(__name__)


class Front:
    """Gives each request that is not shed to an ASGI application, in a task of its own."""

    def __init__(self, app: Application) -> None:
        self.is_stopping = False
        self._app = app
        self._loop = asyncio.get_running_loop()
        self._unanswered = Unanswered()
        self._open: dict[Exchange, asyncio.Task[None]] = {}
        self._connections: set[Connection] = set()
        self._all_closed = asyncio.Event()

    def opened(self, connection: Connection) -> None:
        self._connections.add(connection)
        if self.is_stopping:
            connection.stop()

    def closed(self, connection: Connection) -> None:
        self._connections.discard(connection)
        if self.is_stopping and not self._connections:
            self._all_closed.set()

    def serve(self, exchange: Exchange) -> None:
        family = family_of(exchange.scope["method"], exchange.scope["path"])
        if self._unanswered.is_full(family):
            REQUESTS_SHED.add(1)
            exchange.answer(*BUSY)
            exchange.finish()
            return
        if family and exchange.is_whole:
            self._unanswered.add(family)
        elif family:
            exchange.on_whole = partial(self._unanswered.add, family)
        # A context of its own, or it could inherit the trace of the request before it.
        self._open[exchange] = self._loop.create_task(self._run(exchange, family), context=Context())

    async def _run(self, exchange: Exchange, family: str | None) -> None:
        try:
            await self._app(exchange.scope, exchange.receive, exchange.send)
        except Exception:
            _log.exception("An application failed to answer")
            if not exchange.has_head:
                exchange.answer(500, [], b"")
        finally:
            del self._open[exchange]
            if family and exchange.is_whole:
                self._unanswered.remove(family)
            exchange.finish()

    async def drain(self) -> None:
        """Ends the streams and the idle connections, and waits until every other request is answered."""
        self.is_stopping = True
        for connection in list(self._connections):
            connection.stop()
        for exchange in self._open:
            exchange.end_stream()
        while tasks := [task for exchange, task in self._open.items() if not exchange.stream_end]:
            await asyncio.wait(tasks)

    async def flush(self) -> None:
        """Waits until the clients have taken what was written."""
        if self._connections:
            await self._all_closed.wait()

    async def abandon(self) -> None:
        for connection in list(self._connections):
            connection.abort()
        if tasks := list(self._open.values()):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

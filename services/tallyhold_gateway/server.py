"""Serves an ASGI application from the running event loop, beside whatever else lives there."""

import asyncio
import contextlib
import logging
import socket
import sys
from collections.abc import AsyncIterator

from tallyhold_gateway.connection import Connection
from tallyhold_gateway.front import Application, Front

BACKLOG = 2048

GRACE_SECONDS = 15
"""Longer than a command's usual patience, so that each accepted request gets its answer."""

SILENCE_SECONDS = 75.0
"""How long a connection may take to bring its next request's head, or to take any of an answer.

Longer than a usual load balancer keeps an idle one, or it would send requests down connections as they close.
"""

_FLUSH_SECONDS = 2
_MOST_ACCEPTED_AT_ONCE = 256
_PAUSE_SECONDS = 1

_log = logging.getLogger(__name__)


@contextlib.asynccontextmanager
async def serving(app: Application, listener: socket.socket) -> AsyncIterator[None]:
    """Enters once requests are accepted. Leaving closes the socket, ends streams and finishes the rest."""
    front = Front(app)
    acceptor = _Acceptor(listener, front)
    try:
        yield
    finally:
        await acceptor.close()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(front.drain(), GRACE_SECONDS)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(front.flush(), _FLUSH_SECONDS)
        await front.abandon()


class _Acceptor:
    """Takes connections from a socket that other processes may share.

    It takes one in a turn of the loop, and twice as many in each next turn while more are waiting. So
    processes share a few connections evenly, and a busy one still takes thousands soon, as uvloop's own
    server does not.
    """

    def __init__(self, listener: socket.socket, front: Front) -> None:
        self._listener = listener
        self._front = front
        self._loop = asyncio.get_running_loop()
        self._at_once = 1
        self._opening: set[asyncio.Task[None]] = set()
        self._pause: asyncio.Handle | None = None
        listener.setblocking(False)
        self._listen()

    async def close(self) -> None:
        if self._pause:
            self._pause.cancel()
        self._loop.remove_reader(self._listener.fileno())
        self._listener.close()
        if self._opening:
            await asyncio.wait(self._opening)

    def _listen(self) -> None:
        self._loop.add_reader(self._listener.fileno(), self._accept)

    def _accept(self) -> None:
        for _ in range(self._at_once):
            try:
                client, address = self._listener.accept()
            except (BlockingIOError, ConnectionAbortedError):
                self._at_once = 1
                return
            except OSError as fault:  # As when no descriptor is left. Trying again at once would spin.
                _log.warning("Cannot accept a connection: %s", fault.strerror)
                self._loop.remove_reader(self._listener.fileno())
                self._pause = self._loop.call_later(_PAUSE_SECONDS, self._listen)
                return
            task = self._loop.create_task(self._open(client, address[:2]))
            self._opening.add(task)
            task.add_done_callback(self._opening.discard)
        self._at_once = min(2 * self._at_once, _MOST_ACCEPTED_AT_ONCE)

    async def _open(self, client: socket.socket, address: tuple[str, int]) -> None:
        try:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if sys.platform == "linux":
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(SILENCE_SECONDS * 1000))
            await self._loop.connect_accepted_socket(
                lambda: Connection(self._front, address, SILENCE_SECONDS), client
            )
        except OSError:  # The client has gone already.
            client.close()

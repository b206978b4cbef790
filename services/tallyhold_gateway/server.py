"""Serves an application with Granian from the running event loop, beside whatever else lives there."""

import asyncio
import contextlib
import socket
import sys
from collections.abc import AsyncIterator

from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.net import SocketHolder  # type: ignore[attr-defined]
from granian.server.embed import Server

from tallyhold_gateway.front import Application, Front

BACKLOG = 2048

GRACE_SECONDS = 15
"""Longer than a command's usual patience, so that each accepted request gets its answer."""

MAX_HEAD_BYTES = 64 * 1024

SILENCE_SECONDS = 75.0
"""How long a connection may take to bring its next request's head, or to take any of an answer.

Longer than a usual load balancer keeps an idle one, or it would send requests down connections as they close.
"""

_FLUSH_SECONDS = 2


class _Server(Server):
    """Granian's embedded server, on a socket that already listens. It has no option for that."""

    def __init__(self, front: Front, listener: socket.socket) -> None:
        super().__init__(
            front,
            interface=Interfaces.ASGINL,
            http=HTTPModes.http1,
            websockets=False,
            backpressure=sys.maxsize >> 3,  # It counts connections, idle ones too. `Front` counts requests.
            http1_settings=HTTP1Settings(int(SILENCE_SECONDS * 1000), max_buffer_size=MAX_HEAD_BYTES),
            log_level=LogLevels.error,
            log_dictconfig={"incremental": True, "handlers": {}, "loggers": {}},  # Or it replaces ours.
        )
        self._listener = listener

    def _init_shared_socket(self) -> None:
        listener = self._listener
        listener.setblocking(False)
        # Each connection inherits these.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if sys.platform == "linux":
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(SILENCE_SECONDS * 1000))
        backlog = [BACKLOG] if sys.platform.startswith(("linux", "freebsd")) else []
        self._shd = SocketHolder(listener.dup().detach(), False, *backlog)  # type: ignore[call-arg,assignment]


@contextlib.asynccontextmanager
async def serving(app: Application, listener: socket.socket) -> AsyncIterator[None]:
    """Enters once requests are accepted. Leaving closes the socket, ends streams and finishes the rest."""
    front = Front(app)
    server, started = _Server(front, listener), asyncio.get_running_loop().create_future()
    server.on_startup(lambda: started.set_result(None))
    task = asyncio.create_task(server.serve(), name="gateway")
    try:
        await asyncio.wait([task, started], return_when=asyncio.FIRST_COMPLETED)
        if task.done():
            task.result()
        yield
    finally:
        listener.close()
        server.stop()  # type: ignore[no-untyped-call]
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(front.drain(), GRACE_SECONDS)
        # Granian would wait for ever for a caller who has stopped reading.
        await asyncio.wait([task], timeout=_FLUSH_SECONDS)
        await front.abandon()

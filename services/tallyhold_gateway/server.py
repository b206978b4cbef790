"""Serves an application from the running event loop, beside whatever else lives there."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

import uvicorn

from tallyhold_gateway.protocol import HttpProtocol
from tallyhold_gateway.shedding import Unanswered

Application = Callable[..., Awaitable[None]]

GRACE_SECONDS = 15
"""Longer than a command's usual patience, so that each accepted request gets its answer."""

_KEEP_ALIVE_SECONDS = 75
"""Longer than a usual load balancer's, or it would send requests down connections as they close."""


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.listening: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def capture_signals(self) -> contextlib.nullcontext[None]:  # type: ignore[override]
        """Signals belong to whoever runs the process, and has more than this to stop in order."""
        return contextlib.nullcontext()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.listening.set_result(None)


@contextlib.asynccontextmanager
async def serving(app: Application, listener: socket.socket) -> AsyncIterator[None]:
    """Enters once requests are accepted. Leaving closes the socket, ends streams and finishes the rest."""
    config = uvicorn.Config(
        app,
        interface="asgi3",
        http=partial(HttpProtocol, unanswered=Unanswered()),  # type: ignore[arg-type]
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]), name="gateway")
    try:
        await asyncio.wait([task, server.listening], return_when=asyncio.FIRST_COMPLETED)
        if task.done():
            task.result()
        yield
    finally:
        server.should_exit = True
        await task

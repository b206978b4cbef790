"""One request and its answer, between the server and the application. A body is given whole, or refused."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any

from falcon.asgi import Request

from tallyhold_gateway.problems import Problem

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]

BODY_SECONDS = 30
"""How long a body may take, beside what its size adds."""
_SLOWEST_BYTES_PER_SECOND = 10_000
_LINGER_SECONDS = 2

_SCOPE_KEY = "tallyhold.exchange"
_NOTHING_YET: Event = {"type": "http.request", "more_body": True}
_NO_BODY: Event = {"type": "http.request", "more_body": False}


class Exchange:
    """The ASGI messages of one request.

    Falcon takes a body that broke off for one that ended. Through `receive`, it gets a problem instead.
    """

    def __init__(
        self, scope: Event, receive: Receive, on_whole: Callable[[], None], stopping: asyncio.Future[None]
    ) -> None:
        scope[_SCOPE_KEY] = self
        headers = dict(scope["headers"])
        length, is_chunked = headers.get(b"content-length"), b"transfer-encoding" in headers
        if is_chunked and length is not None:  # HTTP has the chunks win, and Falcon would go by the length.
            scope["headers"] = [each for each in scope["headers"] if each[0] != b"content-length"]
        self._bytes_to_come = float("inf") if is_chunked else int(length or 0)
        self._receive = receive
        self._on_whole = on_whole
        self._seconds_left: float = BODY_SECONDS
        self._has_begun = False
        self._stopping = stopping
        self._hang_up: asyncio.Task[None] | None = None

    @staticmethod
    def of(request: Request) -> "Exchange":
        exchange: Exchange = request.scope[_SCOPE_KEY]
        return exchange

    async def receive(self) -> Event:
        if self._has_begun:
            event = await self._next_part()
        else:
            # Falcon asks once before it routes, where it could not yet answer with a problem.
            self._has_begun = True
            event = _NOTHING_YET if self._bytes_to_come else _NO_BODY
        if not self._bytes_to_come:
            self._on_whole()
        return event

    @property
    def is_stream(self) -> bool:
        return self._hang_up is not None

    def closing(self) -> list[asyncio.Future[None]]:
        """What ends a stream: the client goes, or the server begins to stop."""

        async def hang_up() -> None:
            while (await self._receive())["type"] != "http.disconnect":
                pass

        self._hang_up = asyncio.create_task(hang_up())
        return [self._hang_up, self._stopping]

    async def finish(self) -> None:
        """Passes over a body that was answered unread, or closing would wipe the answer with a reset."""
        if self._hang_up:
            self._hang_up.cancel()
        elif self._bytes_to_come:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LINGER_SECONDS):
                    while self._bytes_to_come:
                        self._count(await self._receive())

    async def _next_part(self) -> Event:
        now = asyncio.get_running_loop().time
        deadline = now() + self._seconds_left
        try:
            async with asyncio.timeout_at(deadline):
                event = await self._receive()
        except TimeoutError:
            raise Problem(408, "too_slow", "The request's body took too long to come.") from None
        if event["type"] != "http.request":
            raise Problem(400, "invalid", "The request's body broke off.")
        self._seconds_left = deadline - now() + len(event["body"]) / _SLOWEST_BYTES_PER_SECOND
        self._count(event)
        return event

    def _count(self, event: Event) -> None:
        self._bytes_to_come = self._bytes_to_come - len(event["body"]) if event.get("more_body") else 0

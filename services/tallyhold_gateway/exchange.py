"""One request and its answer, as ASGI's messages. A body is given whole, or refused."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from falcon.asgi import Request
from httptools import HttpRequestParser

from tallyhold_gateway.heads import BadHead, Headers, answer_head, scope_of
from tallyhold_gateway.problems import Problem

if TYPE_CHECKING:
    from tallyhold_gateway.connection import Connection

Event = dict[str, Any]

BODY_SECONDS = 30
"""How long a body may take, beside what its size adds."""
_SLOWEST_BYTES_PER_SECOND = 10_000
_MAX_UNTAKEN_BYTES = 64 * 1024

_SCOPE_KEY = "tallyhold.exchange"
_BODILESS = (204, 304)


class Exchange:
    """A request's body as it comes, and its answer as it goes.

    Falcon takes a body that broke off for one that ended. Through `receive`, it gets a problem instead.
    """

    is_whole = has_head = is_answered = False
    on_whole: Callable[[], None] | None = None
    stream_end: asyncio.Future[None] | None = None
    """Only a stream has one."""

    _untaken_bytes = 0
    _seconds_used = 0.0
    _has_begun = _is_broken = _is_chunked = _has_no_body = False
    _arrival: asyncio.Future[None] | None = None
    _start: Event | None = None

    def __init__(
        self, connection: "Connection", parser: HttpRequestParser, target: bytes, headers: Headers
    ) -> None:
        self._connection = connection
        self._parts: list[bytes] = []
        self.scope = scope = scope_of(parser, target, headers)
        scope["client"], scope[_SCOPE_KEY] = connection.client, self
        self.keeps_alive = parser.should_keep_alive()
        self._is_old = scope["http_version"] == "1.0"
        fields = dict(headers)
        self._expects_continue = (
            b"expect" in fields and fields[b"expect"].lower() == b"100-continue" and not self._is_old
        )
        if b"transfer-encoding" in fields:
            codings = [value.lower() for name, value in headers if name == b"transfer-encoding"]
            if codings != [b"chunked"] or self._is_old:
                raise BadHead(400)
            if b"content-length" in fields:
                # The chunks win, though Falcon would go by the length. So might a proxy, hence no more.
                scope["headers"] = [each for each in headers if each[0] != b"content-length"]
                self.keeps_alive = False

    @staticmethod
    def of(request: Request) -> "Exchange":
        exchange: Exchange = request.scope[_SCOPE_KEY]
        return exchange

    def closing(self) -> asyncio.Future[None]:
        """Makes it a stream. The future ends it: the client has gone, or the server has begun to stop."""
        self.stream_end = asyncio.get_running_loop().create_future()
        if self._is_broken or self._connection.is_stopping:
            self.end_stream()
        return self.stream_end

    def end_stream(self) -> None:
        if self.stream_end and not self.stream_end.done():
            self.stream_end.set_result(None)

    # The request's side.

    @property
    def is_backed_up(self) -> bool:
        return self._untaken_bytes > _MAX_UNTAKEN_BYTES

    def add(self, part: bytes) -> None:
        self._expects_continue = False
        if not self.is_answered:
            self._parts.append(part)
            self._untaken_bytes += len(part)
            self._wake()

    def complete(self) -> None:
        self.is_whole, self._expects_continue = True, False
        self._wake()
        if self.on_whole:
            self.on_whole()

    def break_off(self) -> None:
        self._is_broken, self.keeps_alive = True, False
        self._wake()
        self.end_stream()

    async def receive(self) -> Event:
        # Falcon asks once before it routes, where it could not yet answer with a problem.
        if self._has_begun and not self.is_whole:
            await self._wait_for_more()
        self._has_begun = True
        body, self._parts, self._untaken_bytes = b"".join(self._parts), [], 0
        if not self.is_whole:
            self._connection.regulate()
        return {"type": "http.request", "body": body, "more_body": not self.is_whole}

    async def _wait_for_more(self) -> None:
        if self._expects_continue:
            self._expects_continue = False
            self._connection.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        if not (self._parts or self._is_broken):
            loop = asyncio.get_running_loop()
            began, self._arrival = loop.time(), loop.create_future()
            try:
                async with asyncio.timeout(BODY_SECONDS - self._seconds_used):
                    await self._arrival
            except TimeoutError:
                raise Problem(408, "too_slow", "The request's body took too long to come.") from None
            self._seconds_used += loop.time() - began
        self._seconds_used -= self._untaken_bytes / _SLOWEST_BYTES_PER_SECOND
        if self._is_broken and not self.is_whole:
            raise Problem(400, "invalid", "The request's body broke off.")

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    # The answer's side.

    async def send(self, event: Event) -> None:
        if event["type"] == "http.response.start":
            self._start = event  # It leaves with the body, in one write.
            return
        if self._connection.room:
            await asyncio.shield(self._connection.room)
        start, self._start = self._start, None
        body, is_last = event.get("body", b""), not event.get("more_body")
        head = self._head(start["status"], start["headers"], len(body) if is_last else None) if start else b""
        self._write(head, body, is_last=is_last)

    def answer(self, status: int, headers: Headers, body: bytes) -> None:
        """All at once, without an application."""
        self._write(self._head(status, headers, len(body)), body, is_last=True)

    def finish(self) -> None:
        """An answer that was left unfinished ends the connection, so that it cannot pass for a whole one."""
        del self.scope[_SCOPE_KEY]  # Or only the garbage collector could free them.
        self._parts, self._untaken_bytes, self.on_whole = [], 0, None
        self.keeps_alive &= self.is_answered
        self._connection.answered(self)

    def _head(self, status: int, headers: Headers, length: int | None) -> bytes:
        fields, lines = dict(headers), b""
        self._has_no_body = status in _BODILESS or self.scope["method"] == "HEAD"
        if b"content-length" not in fields and not self._has_no_body:
            if length is not None:
                lines = b"content-length: %d\r\n" % length
            elif self._is_old:
                self.keeps_alive = False
            else:
                self._is_chunked, lines = True, b"transfer-encoding: chunked\r\n"
        if b"connection" in fields:
            self.keeps_alive = False
        elif self._expects_continue or not self.keeps_alive:
            # A client that was never asked for its body may send it or not, so no next head can be found.
            self.keeps_alive, lines = False, lines + b"connection: close\r\n"
        elif self._is_old:
            lines += b"connection: keep-alive\r\n"
        head = answer_head(status, headers, lines)
        self.has_head = True
        return head

    def _write(self, head: bytes, body: bytes, *, is_last: bool) -> None:
        if self._has_no_body:
            body = b""
        elif self._is_chunked:
            body = (body and b"%x\r\n%b\r\n" % (len(body), body)) + (b"0\r\n\r\n" if is_last else b"")
        self._connection.write(head + body)
        self.is_answered = is_last

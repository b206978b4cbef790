"""One client's HTTP/1 connection. llhttp parses it in the event loop, so no request changes threads."""

import asyncio
import contextlib
import math
from collections import deque
from typing import TYPE_CHECKING, cast

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser

from tallyhold_gateway.exchange import Exchange
from tallyhold_gateway.heads import MAX_HEAD_BYTES, BadHead, Headers, answer_head, head_without_upgrade

if TYPE_CHECKING:
    from tallyhold_gateway.front import Front

MAX_PIPELINED = 64
"""Requests sent ahead of their answers. Past that, the connection closes once those are answered."""

_LINGER_SECONDS = 2


class _NoMore(Exception):
    """Stops the parser, from within a callback."""


class Connection(asyncio.Protocol):
    """Makes exchanges of what a client sends, and has them served one at a time, in order."""

    _transport: asyncio.Transport
    _timer: asyncio.Handle

    def __init__(self, front: "Front", client: tuple[str, int], silence_seconds: float) -> None:
        self.client = client
        self.room: asyncio.Future[None] | None = None
        """While the client takes no more of what is written, the future that says when it does."""
        self._front = front
        self._silence_seconds = silence_seconds
        self._loop = asyncio.get_running_loop()
        self._parser = self._new_parser()
        self._target = b""
        self._headers: Headers = []
        self._fruitless_bytes = 0
        """Read since the last whole head, or part of a body. It bounds a head that never ends."""
        self._unanswered: deque[Exchange] = deque()
        self._unread: Exchange | None = None
        """The one whose body is still coming."""
        self._is_serving = self._is_paused = False
        self._last_words: bytes | None = None
        """Once set, nothing more is parsed. They follow the last answer, and then the connection closes."""
        self._close_at = self._loop.time() + silence_seconds

    # What the transport calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._watch_silence()
        self._front.opened(self)

    def data_received(self, data: bytes) -> None:
        if self._last_words is not None:
            return
        self._fruitless_bytes += len(data)
        try:
            self._parse(data)
            if self._fruitless_bytes > MAX_HEAD_BYTES:
                raise BadHead(431)
        except BadHead as fault:
            self._stop_parsing(fault)
        except HttpParserError as fault:
            self._stop_parsing(fault.__context__)  # What a callback raised, if one did.
        self._go_on()

    def eof_received(self) -> bool:
        """A client may close its own side and read on, so what it has asked for is still answered."""
        if self._unanswered:  # Only one, since nothing is read while more are waiting.
            self._unanswered[-1].break_off()
        return bool(self._unanswered)

    def pause_writing(self) -> None:
        self.room = self._loop.create_future()
        self.regulate()

    def resume_writing(self) -> None:
        if self.room:
            self.room.set_result(None)
            self.room = None
        self.regulate()

    def connection_lost(self, error: Exception | None) -> None:
        self._timer.cancel()
        self._last_words = b""
        for exchange in self._unanswered:
            exchange.break_off()
        self._unanswered.clear()
        self.resume_writing()
        self._front.closed(self)

    # What the parser calls.

    def on_message_begin(self) -> None:
        self._target, self._headers = b"", []

    def on_url(self, part: bytes) -> None:
        self._target += part

    def on_header(self, name: bytes, value: bytes) -> None:
        if self._unread is None:  # Otherwise it is a trailer, which must not pass for a header.
            self._headers.append((name.lower(), value.rstrip()))

    def on_headers_complete(self) -> None:
        parser, unanswered = self._parser, self._unanswered
        if parser.should_upgrade():
            return
        if unanswered and (len(unanswered) >= MAX_PIPELINED or not unanswered[-1].keeps_alive):
            raise _NoMore
        self._unread = Exchange(self, parser, self._target, self._headers)
        unanswered.append(self._unread)
        self._fruitless_bytes, self._close_at = 0, math.inf

    def on_body(self, part: bytes) -> None:
        self._fruitless_bytes = 0
        if self._unread:
            self._unread.add(part)

    def on_message_complete(self) -> None:
        if self._unread:
            self._unread.complete()
            self._unread = None
            if not self._unanswered:
                self._close_at = self._loop.time() + self._silence_seconds

    # What an exchange and the front call.

    @property
    def is_stopping(self) -> bool:
        return self._front.is_stopping

    def write(self, data: bytes) -> None:
        if data and not self._transport.is_closing():
            self._transport.write(data)

    def answered(self, exchange: Exchange) -> None:
        if not self._unanswered:
            return
        self._unanswered.popleft()
        self._is_serving = False
        if not exchange.keeps_alive:
            self._hang_up(lingers=bool(self._unread or self._unanswered) or self._last_words is not None)
            return
        if exchange is self._unread:
            self._linger()
        elif not self._unanswered:
            self._close_at = self._loop.time() + self._silence_seconds
        self._go_on()

    def regulate(self) -> None:
        """Reads only while what it has read is being taken, so that no client can fill the memory."""
        is_behind = len(self._unanswered) > 1 or bool(self._unread and self._unread.is_backed_up)
        pauses = is_behind or self.room is not None
        if pauses is not self._is_paused and not self._transport.is_closing():
            self._is_paused = pauses
            (self._transport.pause_reading if pauses else self._transport.resume_reading)()

    def stop(self) -> None:
        """Closes now, or after the answer that is being made."""
        if self._unanswered:
            self._unanswered[0].keeps_alive = False
        else:
            self._hang_up(lingers=self._unread is not None)

    def abort(self) -> None:
        self._transport.abort()

    def _new_parser(self) -> HttpRequestParser:
        parser = HttpRequestParser(self)
        parser.set_dangerous_leniencies(lenient_chunked_length=True)  # `Exchange` sees to that case.
        return parser

    def _parse(self, data: bytes) -> None:
        """llhttp would skip the body of a request that offers an upgrade, so it gets that head without."""
        while True:
            try:
                return self._parser.feed_data(data)
            except HttpParserUpgrade as offer:
                head = head_without_upgrade(self._parser, self._target, self._headers)
                self._parser, data = self._new_parser(), head + data[offer.args[0] :]

    def _stop_parsing(self, cause: BaseException | None) -> None:
        if self._unread:
            self._unread.break_off()
        if self._unread or isinstance(cause, _NoMore):
            self._last_words = b""
        else:
            status = cause.status if isinstance(cause, BadHead) else 400
            self._last_words = answer_head(status, (), b"content-length: 0\r\nconnection: close\r\n")

    def _go_on(self) -> None:
        if self._unanswered:
            if not self._is_serving:
                self._is_serving = True
                self._front.serve(self._unanswered[0])
        elif self._last_words is not None:
            self.write(self._last_words)
            self._hang_up(lingers=True)
        if self._is_paused or self._unread or len(self._unanswered) > 1:
            self.regulate()

    def _hang_up(self, *, lingers: bool) -> None:
        self._last_words, self._unread = b"", None
        self._unanswered.clear()
        if not lingers:
            self._transport.close()
        elif not self._transport.is_closing():
            with contextlib.suppress(OSError):  # The client has gone already.
                self._transport.write_eof()
            self._linger()
            self.regulate()

    def _linger(self) -> None:
        """Passes over what is still coming, since closing on it would wipe the answer with a reset."""
        self._close_at = self._loop.time() + _LINGER_SECONDS
        self._timer.cancel()
        self._watch_silence()

    def _watch_silence(self) -> None:
        """One timer for the connection's life, so that a request only has to move `_close_at`."""
        seconds_left = self._close_at - self._loop.time()
        if seconds_left <= 0:
            self._transport.close()
        self._timer = self._loop.call_later(
            seconds_left if 0 < seconds_left < math.inf else self._silence_seconds, self._watch_silence
        )

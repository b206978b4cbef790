"""What uvicorn's handling of a connection needs on top. Read it beside uvicorn's when that is upgraded."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tallyhold_core.telemetry.metrics import REQUESTS_SHED
from tallyhold_gateway.connection import Connection
from tallyhold_gateway.corking import CorkedTransport
from tallyhold_gateway.shedding import BUSY, Unanswered, family_of

_LINGER_SECONDS = 2


class HttpProtocol(HttpToolsProtocol):
    """Gives each request its `Connection`, corks answers, sheds load, and closes without a reset."""

    def __init__(self, *arguments: Any, unanswered: Unanswered, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._unanswered = unanswered
        self._family: bytes | None = None
        self._counted: bytes | None = None
        self._lingering = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = self._corked = CorkedTransport(transport, self._close)  # type: ignore[assignment]
        self._socket = transport
        self._connection = Connection(transport)
        self.app_state = {"connection": self._connection}

    def on_headers_complete(self) -> None:
        self._family = family_of(self.url)
        if self._unanswered.is_full(self._family) and self._is_plain_repeat_visit():
            self.transport.write(BUSY)
            REQUESTS_SHED.add(1)
            super().on_response_complete()
        else:
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        super().on_message_complete()
        if self._lingering:
            self._socket.close()
        if self._family and not self._counted and not self.cycle.response_complete:
            self._counted = self._family
            self._unanswered.add(self._family)

    def on_response_complete(self) -> None:
        self._corked.flush()  # An answer to HEAD has no body.
        self._uncount()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._uncount()
        self._connection.note_closing()

    def shutdown(self) -> None:
        super().shutdown()
        self._connection.note_closing()

    def _close(self) -> None:
        """Wait for the body of a request that was answered early, or a reset could wipe out that answer."""
        cycle = self.cycle
        if (
            cycle
            and cycle.response_complete
            and cycle.more_body
            and not (cycle.keep_alive or self._lingering)
        ):
            self._lingering = True
            self.loop.call_later(_LINGER_SECONDS, self._socket.close)
        else:
            self._socket.close()

    def _is_plain_repeat_visit(self) -> bool:
        """Then uvicorn passes over the body by itself. Other requests go in, and meet the bus's own bound."""
        return bool(
            self.cycle
            and self.cycle.response_complete
            and self.parser.should_keep_alive()
            and self.parser.get_method() in (b"GET", b"POST")
            and not (self.expect_100_continue or self.flow.write_paused)
        )

    def _uncount(self) -> None:
        if self._counted:
            self._unanswered.remove(self._counted)
            self._counted = None

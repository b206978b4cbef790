"""What a stream needs of its socket, and ASGI has no words for."""

import asyncio

from falcon.asgi import Request
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tallyhold_gateway.corking import CorkedTransport


class Connection:
    """`closing` is done once the client has gone, or the server has begun to stop."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self.closing: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._transport = transport

    @staticmethod
    def of(request: Request) -> "Connection":
        connection: Connection = request.scope["state"]["connection"]
        return connection

    def drop_if_behind(self) -> None:
        """An orderly close would wait for ever for a client that has stopped reading."""
        if not self._transport.is_closing() and self._transport.get_write_buffer_size():
            self._transport.abort()

    def note_closing(self) -> None:
        if not self.closing.done():
            self.closing.set_result(None)


class HttpProtocol(HttpToolsProtocol):
    """Gives each request its `Connection`."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = self._corked = CorkedTransport(transport)  # type: ignore[assignment]
        self._connection = Connection(transport)
        self.app_state = {"connection": self._connection}

    def on_response_complete(self) -> None:
        self._corked.flush()  # An answer to HEAD has no body.
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._connection.note_closing()

    def shutdown(self) -> None:
        super().shutdown()
        self._connection.note_closing()

"""What a stream needs of its socket, and ASGI has no words for."""

import asyncio

from falcon.asgi import Request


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

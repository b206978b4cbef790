"""Makes the NATS client safe on uvloop.

asyncio drops what is written to a closed socket, and uvloop raises `RuntimeError`, which the client does not
foresee. It would reach whoever was publishing or subscribing, or end the client's reconnecting for good.
"""

import nats.aio.client
from nats.aio.transport import TcpTransport


class _Socket(TcpTransport):
    def write(self, payload: bytes) -> None:
        self.writelines([payload])

    def writelines(self, payload: list[bytes]) -> None:
        if self._io_writer and not self._io_writer.is_closing():
            self._io_writer.writelines(payload)


def drop_writes_to_closed_sockets() -> None:
    """The client makes a transport for each connection, and has no option for its class."""
    vars(nats.aio.client)["TcpTransport"] = _Socket

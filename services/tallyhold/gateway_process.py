"""The gateway in a child process of `up`, so that HTTP and the services do not share one core."""

import asyncio
import os
import socket
import sys
from collections.abc import Sequence

import msgspec

from tallyhold.children import Child
from tallyhold.failures import CommandError
from tallyhold.gateway import running_gateway
from tallyhold.lifetime import Lifetime, run_server
from tallyhold.nats_connection import join_nats
from tallyhold.terminal import log_warnings
from tallyhold_gateway.server import GRACE_SECONDS
from tallyhold_gateway.settings import GatewaySettings

# They hold secrets, and every user of the machine can read a command line.
_ORDERS_VARIABLE = "TALLYHOLD_GATEWAY_ORDERS"


class _Orders(msgspec.Struct):
    """`listener` and `ready` are descriptors that the child inherits. It writes to `ready` once it serves."""

    settings: GatewaySettings
    services: list[str]
    nats_url: str
    world: str
    listener: int
    ready: int


async def start_gateway(
    listener: socket.socket, settings: GatewaySettings, services: Sequence[str], nats_url: str, world: str
) -> Child:
    """The parent keeps the port, so requests wait in its backlog while a dead gateway is replaced."""
    ours, theirs = socket.socketpair()
    with ours:
        with theirs:
            orders = _Orders(settings, list(services), nats_url, world, listener.fileno(), theirs.fileno())
            child = Child(
                [sys.executable, "-P", "-m", __name__],
                stop_patience_seconds=GRACE_SECONDS + 5,
                pass_fds=(orders.listener, orders.ready),
                env=os.environ | {_ORDERS_VARIABLE: msgspec.json.encode(orders).decode()},
            )
        try:
            ours.setblocking(False)
            if not await asyncio.get_running_loop().sock_recv(ours, 1):
                raise CommandError("the gateway did not start")
        except BaseException:
            await child.stop()
            raise
    return child


async def _serve(lifetime: Lifetime) -> None:
    orders = msgspec.json.decode(os.environ.pop(_ORDERS_VARIABLE), type=_Orders)
    listener = lifetime.enter_context(socket.socket(fileno=orders.listener))
    bus = await join_nats(lifetime, orders.nats_url, orders.world, wait=True)
    await lifetime.enter_async_context(running_gateway(bus, listener, orders.settings, orders.services))
    with socket.socket(fileno=orders.ready) as ready:
        ready.send(b"!")


if __name__ == "__main__":
    log_warnings()
    run_server(_serve, quiet=True)

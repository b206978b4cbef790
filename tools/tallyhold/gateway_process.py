"""The gateway in a child process of `up`, so that HTTP and the services do not share one core."""

import socket
from collections.abc import Sequence

import msgspec

from tallyhold.child_server import serve_as_child, start_child
from tallyhold.children import Child
from tallyhold.gateway import running_gateway
from tallyhold.lifetime import Lifetime
from tallyhold.nats_connection import join_nats
from tallyhold_core.bus.nats_access import NatsAccess
from tallyhold_gateway.server import GRACE_SECONDS
from tallyhold_gateway.settings import GatewaySettings

NAME = "the gateway"


class _Orders(msgspec.Struct):
    """`listener` is a descriptor that the child inherits."""

    settings: GatewaySettings
    services: list[str]
    nats: NatsAccess
    world: str
    listener: int


async def start_gateway(
    listener: socket.socket, settings: GatewaySettings, services: Sequence[str], nats: NatsAccess, world: str
) -> Child:
    """The parent keeps the port, so requests wait in its backlog while a dead gateway is replaced."""
    orders = _Orders(settings, list(services), nats, world, listener.fileno())
    return await start_child(NAME, __name__, orders, GRACE_SECONDS + 5, pass_fds=[orders.listener])


async def _serve(lifetime: Lifetime, orders: _Orders) -> None:
    listener = lifetime.enter_context(socket.socket(fileno=orders.listener))
    bus = await join_nats(lifetime, orders.nats, orders.world, wait=True)
    await lifetime.enter_async_context(running_gateway(bus, listener, orders.settings, orders.services))


if __name__ == "__main__":
    serve_as_child(_Orders, _serve)

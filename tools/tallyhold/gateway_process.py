"""The gateways in child processes of `up`, so that HTTP and the services do not share one core."""

import socket
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import msgspec

from tallyhold.child_server import serve_as_child, start_child
from tallyhold.children import Child
from tallyhold.gateway import running_gateway
from tallyhold.lifetime import Lifetime
from tallyhold.nats_connection import join_nats
from tallyhold_core.bus.nats_access import NatsAccess
from tallyhold_gateway.server import GRACE_SECONDS
from tallyhold_gateway.settings import GatewaySettings
from tallyhold_gateway.shared_tables import SharedTables, new_memory


class _Orders(msgspec.Struct):
    """`listener` and `memory` are descriptors that the child inherits. A lone gateway shares no memory."""

    settings: GatewaySettings
    services: list[str]
    nats: NatsAccess
    world: str
    listener: int
    memory: int | None
    number: int


def gateway_starts(
    lifetime: Lifetime,
    count: int,
    listener: socket.socket,
    settings: GatewaySettings,
    services: Sequence[str],
    nats: NatsAccess,
    world: str,
) -> dict[str, Callable[[], Awaitable[Child]]]:
    """What starts each, by its name.

    The parent keeps the port, so requests wait in its backlog while a dead gateway is replaced.
    """
    memory = lifetime.enter_context(new_memory(count)).fileno() if count > 1 else None
    inherited = [listener.fileno()] if memory is None else [listener.fileno(), memory]
    starts: dict[str, Callable[[], Awaitable[Child]]] = {}
    for number in range(count):
        name = f"gateway {number + 1}" if count > 1 else "the gateway"
        orders = _Orders(settings, list(services), nats, world, listener.fileno(), memory, number)
        starts[name] = partial(start_child, name, __name__, orders, GRACE_SECONDS + 5, inherited)
    return starts


async def _serve(lifetime: Lifetime, orders: _Orders) -> None:
    listener = lifetime.enter_context(socket.socket(fileno=orders.listener))
    tables = None if orders.memory is None else SharedTables(orders.memory, orders.number)
    bus = await join_nats(lifetime, orders.nats, orders.world, wait=True)
    await lifetime.enter_async_context(
        running_gateway(bus, listener, orders.settings, orders.services, tables)
    )


if __name__ == "__main__":
    serve_as_child(_Orders, _serve)

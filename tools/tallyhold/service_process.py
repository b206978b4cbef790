"""A service in a child process of `up`, so that its live work never holds up a purchase."""

import msgspec

from tallyhold import wiring
from tallyhold.child_server import give_way, serve_as_child, start_child
from tallyhold.children import Child
from tallyhold.lifetime import Lifetime
from tallyhold.nats_connection import join_nats
from tallyhold.outside import settings_of
from tallyhold_core.bus.nats_access import NatsAccess
from tallyhold_core.outside import Outside
from tallyhold_core.runtime.dependencies import Dependencies
from tallyhold_core.storage.lease import owner_name
from tallyhold_core.storage.opening import open_database, patiently
from tallyhold_core.storage.world import open_world

_STOP_PATIENCE_SECONDS = 30


class _Orders(msgspec.Struct):
    service: str
    database_url: str
    nats: NatsAccess
    world: str
    home: str
    signing_key: bytes
    networks: list[str]


async def start_service(
    service: str, database_url: str, nats: NatsAccess, world: str, home: str, outside: Outside
) -> Child:
    # Its home lies within its parent's. So it frees only the leases of the child before it, which its
    # parent has seen die, and the next `up` frees them with its own.
    home = owner_name(home, service)
    orders = _Orders(service, database_url, nats, world, home, outside.signing_key, list(outside.networks))
    return await start_child(
        f"the {service} service", __name__, orders, _STOP_PATIENCE_SECONDS, label=[service]
    )


async def _serve(lifetime: Lifetime, orders: _Orders) -> None:
    bus = await join_nats(lifetime, orders.nats, orders.world, wait=True)
    database = await lifetime.enter_async_context(open_database(orders.database_url, wait=True, create=False))
    world = await patiently(lambda: open_world(database, None))
    outside = Outside(
        orders.signing_key, orders.networks, settings=settings_of([orders.service], world.sandbox)
    )
    dependencies = Dependencies(database, bus, world, orders.home, hosts_projections=False, outside=outside)
    await patiently(lambda: lifetime.enter_async_context(wiring.running([orders.service], dependencies)))
    if wiring.SERVICES[orders.service].gives_way:
        give_way()


if __name__ == "__main__":
    serve_as_child(_Orders, _serve)

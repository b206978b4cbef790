"""A server's connection to NATS, which it cannot outlive."""

from typing import TYPE_CHECKING

from tallyhold.lifetime import Lifetime
from tallyhold.options import WorldOptions
from tallyhold_core.bus.nats_access import NatsAccess

if TYPE_CHECKING:
    from tallyhold_core.bus.nats import NatsBus


def nats_access(url: str, options: WorldOptions) -> NatsAccess:
    """Its files and credentials are read now, so that a mistake is told before anything is waited for."""
    access = NatsAccess(url, options.nats_ca, options.nats_cert, options.nats_key, options.nats_replicas)
    access.tls()
    access.credentials()
    return access


async def join_nats(lifetime: Lifetime, access: NatsAccess, world: str, *, wait: bool) -> "NatsBus":
    # Imported late, since the in-process bus has no use for the client's time and memory.
    from tallyhold_core.bus.nats import NatsBus

    bus = await NatsBus.connect(access, world=world, wait=wait)
    lifetime.push_async_callback(bus.close)
    lifetime.fail_on(bus.lost, f"the connection to NATS at {','.join(access.servers)} has closed for good")
    return bus

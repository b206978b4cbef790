"""A server's connection to NATS, which it cannot outlive."""

from tallyhold.lifetime import Lifetime
from tallyhold_core.bus.interface import Bus


async def join_nats(lifetime: Lifetime, url: str, world: str, *, wait: bool) -> Bus:
    # Imported late, since the in-process bus has no use for the client's time and memory.
    from tallyhold_core.bus.nats import NatsBus

    bus = await NatsBus.connect(url, world=world, wait=wait)
    lifetime.push_async_callback(bus.close)
    lifetime.fail_on(bus.lost, f"the connection to NATS at {url} has closed for good")
    return bus

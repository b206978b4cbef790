"""A bus on which a call between two services of one process, and its reply, skip the network."""

import asyncio

from tallyhold_core.bus.interface import Bus, Receive, Unsubscribe

_FOR_ONE = ("calls.", "replies.")
"""Such a subject has one rightful receiver, so nobody elsewhere misses what is delivered here."""


class NearbyFirst:
    """All else goes by the bus that it wraps. A purchase makes four such trips."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._receivers: dict[str, Receive] = {}

    async def subscribe(self, subject: str, receive: Receive, *, shared: bool = False) -> Unsubscribe:
        leave_the_bus = await self._bus.subscribe(subject, receive, shared=shared)
        if subject.startswith(_FOR_ONE):
            self._receivers[subject] = receive

        async def unsubscribe() -> None:
            if self._receivers.get(subject) is receive:
                del self._receivers[subject]
            await leave_the_bus()

        return unsubscribe

    def send(self, subject: str, data: bytes, bounce_to: str = "") -> None:
        if self._receiver(subject):
            asyncio.get_running_loop().call_soon(self._deliver, subject, data, bounce_to)
        else:
            self._bus.send(subject, data, bounce_to)

    async def publish(self, subject: str, data: bytes) -> None:
        await self._bus.publish(subject, data)

    async def close(self) -> None:
        await self._bus.close()

    def _deliver(self, subject: str, data: bytes, bounce_to: str) -> None:
        if receive := self._receiver(subject):
            receive(subject, data)
        else:
            self._bus.send(subject, data, bounce_to)

    def _receiver(self, subject: str) -> Receive | None:
        return self._receivers.get(subject) or self._receivers.get(subject.rpartition(".")[0] + ".*")

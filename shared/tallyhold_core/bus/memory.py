"""The in-process bus, for a world that lives in one process."""

import asyncio

from tallyhold_core.bus.interface import Receive, Unsubscribe


class MemoryBus:
    """A bus within one event loop.

    It delivers on the next turn of the event loop, in order. It keeps nothing.
    """

    def __init__(self) -> None:
        self._receivers: dict[str, list[Receive]] = {}

    async def subscribe(self, subject: str, receive: Receive, *, shared: bool = False) -> Unsubscribe:
        self._receivers.setdefault(subject, []).append(receive)

        async def unsubscribe() -> None:
            self._receivers[subject].remove(receive)
            if not self._receivers[subject]:
                del self._receivers[subject]

        return unsubscribe

    def send(self, subject: str, data: bytes, bounce_to: str = "") -> None:
        asyncio.get_running_loop().call_soon(self.deliver, subject, data, bounce_to)

    async def publish(self, subject: str, data: bytes) -> None:
        self.send(subject, data)

    async def close(self) -> None:
        """There is no connection to close."""

    def deliver(self, subject: str, data: bytes, bounce_to: str) -> None:
        wildcard = subject.rpartition(".")[0] + ".*"
        receivers = [*self._receivers.get(subject, ()), *self._receivers.get(wildcard, ())]
        for receive in receivers:
            receive(subject, data)
        if bounce_to and not receivers:
            self.send(bounce_to, b"")

"""Tells gateways which streams have something new.

A wake-up carries no news itself, and a stream asks now and then without one, so losing one only delays.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterable

import msgspec

from tallyhold_core.bus import wire
from tallyhold_core.bus.interface import Bus

# Topics hold users' ids, so they travel in the data and not in the subject.
_SUBJECT = "wakeups"
_decode = msgspec.msgpack.Decoder(tuple[str, list[str]]).decode


class Waker:
    """A service's side: gathers topics, and sends them as one message."""

    def __init__(self, bus: Bus, service: str) -> None:
        self._bus = bus
        self._service = service
        self._topics: dict[str, None] = {}

    def add(self, topics: Iterable[str]) -> None:
        self._topics.update(dict.fromkeys(topics))

    def send(self) -> None:
        """Call it once a query would see the news."""
        if self._topics:
            self._bus.send(_SUBJECT, wire.encode((self._service, list(self._topics))))
            self._topics = {}


class Wakeups:
    """A gateway's side: one subscription for all of its streams."""

    def __init__(self) -> None:
        self._watchers: dict[tuple[str, str], set[asyncio.Event]] = {}

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, bus: Bus) -> AsyncIterator["Wakeups"]:
        wakeups = cls()
        unsubscribe = await bus.subscribe(_SUBJECT, wakeups._receive)
        try:
            yield wakeups
        finally:
            await unsubscribe()

    def watch(self, service: str, topic: str, woken: asyncio.Event) -> Callable[[], None]:
        """Set `woken` at each wake-up of a topic, until the function returned is called."""
        watchers = self._watchers.setdefault((service, topic), set())
        watchers.add(woken)

        def stop() -> None:
            watchers.remove(woken)
            if not watchers:
                del self._watchers[service, topic]

        return stop

    def _receive(self, subject: str, data: bytes) -> None:
        service, topics = _decode(data)
        for topic in topics:
            for woken in self._watchers.get((service, topic), ()):
                woken.set()

"""Tells all gateways which streams have something new, and how much was stored for players' tokens.

A wake-up carries no news itself, and a stream asks now and then without one, so losing one only delays.
"""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable

import msgspec

from tallyhold_core.bus import wire
from tallyhold_core.bus.interface import Bus

# Topics hold users' ids, so they travel in the data and not in the subject.
_SUBJECT = "wakeups"
_decode = msgspec.msgpack.Decoder(tuple[str, list[str]]).decode
_BILLS = "bills"
_decode_bills = msgspec.msgpack.Decoder(dict[str, int]).decode


class Waker:
    """A service's side: gathers topics and bills, and sends each kind as one message."""

    def __init__(self, bus: Bus, service: str) -> None:
        self._bus = bus
        self._service = service
        self._topics: dict[str, None] = {}
        self._bills: Counter[str] = Counter()

    def add(self, topics: Iterable[str]) -> None:
        self._topics.update(dict.fromkeys(topics))

    def bill(self, player: str, size: int) -> None:
        self._bills[player] += size

    def send(self) -> None:
        """Call it once a query would see the news."""
        if self._topics:
            self._bus.send(_SUBJECT, wire.encode((self._service, list(self._topics))))
            self._topics = {}
        if self._bills:
            self._bus.send(_BILLS, wire.encode(self._bills))
            self._bills = Counter()


class Wakeups:
    """A gateway's side: one subscription for all of its streams."""

    def __init__(self) -> None:
        self._watchers: dict[tuple[str, str], set[asyncio.Event]] = {}
        self.on_bill: list[Callable[[str, int], None]] = []
        """Each is called with a player, and a number of bytes."""

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, bus: Bus) -> AsyncIterator["Wakeups"]:
        wakeups = cls()
        async with contextlib.AsyncExitStack() as stack:
            stack.push_async_callback(await bus.subscribe(_SUBJECT, wakeups._receive))
            stack.push_async_callback(await bus.subscribe(_BILLS, wakeups._receive_bills))
            yield wakeups

    def watch(self, service: str, topic: str, woken: asyncio.Event) -> Callable[[], None]:
        """Set `woken` at each wake-up of a topic, until the function returned is called."""
        watchers = self._watchers.setdefault((service, topic), set())
        watchers.add(woken)

        def stop() -> None:
            watchers.remove(woken)
            if not watchers:
                del self._watchers[service, topic]

        return stop

    def _receive_bills(self, subject: str, data: bytes) -> None:
        for player, size in _decode_bills(data).items():
            for charge in self.on_bill:
                charge(player, size)

    def _receive(self, subject: str, data: bytes) -> None:
        service, topics = _decode(data)
        for topic in topics:
            for woken in self._watchers.get((service, topic), ()):
                woken.set()

"""The in-process bus, behind a network that loses, repeats, delays and reorders."""

import asyncio
from collections import deque

from tallyhold.testing.faults.processes import Process, outside
from tallyhold.testing.faults.weather import PER_MESSAGE, PER_PUBLICATION, Weather
from tallyhold_core.bus.interface import BusError, Receive, Unsubscribe
from tallyhold_core.bus.memory import MemoryBus


class Network:
    """What all processes talk through. It is JetStream too, which holds events and may repeat old ones."""

    def __init__(self, weather: Weather) -> None:
        self.weather = weather
        self.bus = MemoryBus()
        self._loop = asyncio.get_running_loop()
        self._context = outside()
        self._stored = deque[tuple[str, bytes]](maxlen=50)
        self._undelivered = deque[tuple[str, bytes]]()
        self._no_stream_until = 0.0

    def carry(self, subject: str, data: bytes, bounce_to: str = "") -> None:
        chance = self.weather.chance
        delays: list[float]
        match self.weather.draw(PER_MESSAGE, subject):
            case "message lost":
                delays = []
            case "message repeated":
                delays = [0, chance.choice((0, 0.01, 3)) * chance.random()]
            case "message reordered":
                delays = [chance.uniform(0.001, 0.1)]
            case "message delayed":
                delays = [chance.uniform(0.5, 13)]  # A caller waits for 10.
            case _:
                delays = [0]
        for seconds in delays:
            if seconds:
                self._loop.call_later(
                    seconds, self.bus.deliver, subject, data, bounce_to, context=self._context
                )
            else:
                self._loop.call_soon(self.bus.deliver, subject, data, bounce_to, context=self._context)

    def publish(self, subject: str, data: bytes) -> None:
        fault = self.weather.draw(PER_PUBLICATION, subject)
        if fault == "publication refused" or self._loop.time() < self._no_stream_until:
            raise BusError("JetStream did not take the events.")
        self._stored.append((subject, data))
        self._undelivered.append((subject, data))
        self._loop.call_later(self.weather.chance.uniform(0.001, 0.2), self._deliver, context=self._context)
        if fault == "old events resent":
            self.carry(*self.weather.chance.choice(self._stored))
        if fault == "publication unacknowledged":
            raise BusError("JetStream did not answer.")

    def empty_jetstream(self) -> None:
        """What it acknowledged and had not yet delivered is gone."""
        self._stored.clear()
        self._undelivered.clear()
        self._no_stream_until = self._loop.time() + self.weather.chance.uniform(0, 2)

    def _deliver(self) -> None:
        if self._undelivered:
            self.carry(*self._undelivered.popleft())


class FaultyBus:
    """One process's connection."""

    def __init__(self, network: Network, process: Process) -> None:
        self._network = network
        self._process = process
        self._loop = asyncio.get_running_loop()
        self._cut_off_until = 0.0

    def cut_off(self, seconds: float) -> None:
        self._cut_off_until = self._loop.time() + seconds

    @property
    def is_connected(self) -> bool:
        return self._process.alive and self._loop.time() >= self._cut_off_until

    async def subscribe(self, subject: str, receive: Receive, *, shared: bool = False) -> Unsubscribe:
        def arrive(subject: str, data: bytes) -> None:
            if self.is_connected:
                self._loop.call_soon(receive, subject, data, context=self._process.context)

        return await self._network.bus.subscribe(subject, arrive)

    def send(self, subject: str, data: bytes, bounce_to: str = "") -> None:
        if self.is_connected:
            self._network.carry(subject, data, bounce_to)

    async def publish(self, subject: str, data: bytes) -> None:
        if not self.is_connected:
            raise BusError("The bus is away.")
        self._network.publish(subject, data)

    async def close(self) -> None:
        """The connection ends with its process."""

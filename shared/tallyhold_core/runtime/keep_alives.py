"""Tells the callers of long calls that they are in hand, so that one which was lost is soon given up."""

import asyncio
from collections.abc import Iterable

from tallyhold_core.bus import wire
from tallyhold_core.bus.interface import Bus
from tallyhold_core.runtime.tasks import Spawn

KEEP_ALIVE_SECONDS = 2.0


class KeepAlives:
    """Keep-alives for calls that outlast the time-out. They end with their server, as its calls do."""

    def __init__(self, bus: Bus, spawn: Spawn) -> None:
        self._bus = bus
        self._spawn = spawn
        self._open: dict[str, set[int]] = {}

    def begin(self, inbox: str, numbers: Iterable[int]) -> None:
        if inbox not in self._open:
            self._open[inbox] = set()
            self._spawn(self._keep_sending(inbox))
        self._open[inbox].update(numbers)

    def end(self, inbox: str, replies: Iterable[tuple[int, wire.Reply]]) -> None:
        if numbers := self._open.get(inbox):
            numbers.difference_update(number for number, _ in replies)

    async def _keep_sending(self, inbox: str) -> None:
        await asyncio.sleep(KEEP_ALIVE_SECONDS)
        while numbers := self._open[inbox]:
            self._bus.send(inbox, wire.encode([(number, None) for number in sorted(numbers)]))
            await asyncio.sleep(KEEP_ALIVE_SECONDS)
        del self._open[inbox]

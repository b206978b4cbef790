"""Bounds each caller's reports, so that one cannot take all the readers."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator

from tallyhold_contracts.refusals import Unavailable
from tallyhold_core.decisions import Actor

RUNNING = 4
WAITING = 128
ALL_WAITING = 512
"""Of all callers together. More would fill a gateway's room for the service, and keep its writes out."""


class Turns:
    """A caller is a token, or a key and the player that it acts for. Services are not bounded."""

    def __init__(self) -> None:
        self._places: dict[Actor, asyncio.Semaphore] = {}
        self._counts = Counter[Actor]()
        self._waiting = 0

    @contextlib.asynccontextmanager
    async def of(self, caller: Actor, deadline: float) -> AsyncIterator[None]:
        if caller.role == "service":
            yield
            return
        if self._counts[caller] >= RUNNING + WAITING:
            raise _too_many()
        if self._counts[caller] >= RUNNING and self._waiting >= ALL_WAITING:
            raise _too_many(RUNNING)
        places = self._places.setdefault(caller, asyncio.Semaphore(RUNNING))
        self._waiting += self._counts[caller] >= RUNNING
        self._counts[caller] += 1
        try:
            async with places:
                if asyncio.get_running_loop().time() >= deadline:  # Nobody waits for it any more.
                    raise _too_many()
                yield
        finally:
            self._counts[caller] -= 1
            self._waiting -= self._counts[caller] >= RUNNING
            if not self._counts[caller]:
                del self._counts[caller], self._places[caller]


def _too_many(limit: int = RUNNING + WAITING) -> Unavailable:
    return Unavailable("You have too many reads waiting. Send fewer at once.", limit=limit)

"""Bounds each caller's reports, so that one cannot take all the readers."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator

from tallyhold_contracts.refusals import Unavailable
from tallyhold_core.decisions import Actor

RUNNING = 4
WAITING = 128


class Turns:
    """A caller is a token, or a key and the player that it acts for. Services are not bounded."""

    def __init__(self) -> None:
        self._places: dict[Actor, asyncio.Semaphore] = {}
        self._counts = Counter[Actor]()

    @contextlib.asynccontextmanager
    async def of(self, caller: Actor, deadline: float) -> AsyncIterator[None]:
        if caller.role == "service":
            yield
            return
        if self._counts[caller] >= RUNNING + WAITING:
            raise _too_many()
        places = self._places.setdefault(caller, asyncio.Semaphore(RUNNING))
        self._counts[caller] += 1
        try:
            async with places:
                if asyncio.get_running_loop().time() >= deadline:  # Nobody waits for it any more.
                    raise _too_many()
                yield
        finally:
            self._counts[caller] -= 1
            if not self._counts[caller]:
                del self._counts[caller], self._places[caller]


def _too_many() -> Unavailable:
    return Unavailable("You have too many reads waiting. Send fewer at once.", limit=RUNNING + WAITING)

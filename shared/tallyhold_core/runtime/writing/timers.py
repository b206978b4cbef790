"""Timers in order. They are saved with the snapshots, and only the earliest are in memory."""

import heapq

import msgspec

from tallyhold_core.runtime.snapshots.unsaved import TIMERS, timer_key
from tallyhold_core.state import Slot
from tallyhold_core.storage.store import Store

_decode = msgspec.json.Decoder(tuple[int, Slot]).decode


class Timers:
    """A writer's queue of timers.

    A timer is not removed when its entity changes: whoever fires it checks that it still stands.
    """

    def __init__(self, store: Store, capacity: int) -> None:
        self._store = store
        self._capacity = capacity
        self._heap: list[tuple[bytes, int, Slot]] = []
        self._horizon: bytes | None = b""
        """Timers with keys past this are on disk alone. None means that there are no such timers."""

    @property
    def next_due(self) -> int | None:
        return self._heap[0][1] if self._heap else None

    @property
    def needs_refill(self) -> bool:
        return not self._heap and self._horizon is not None

    def add(self, due: int, slot: Slot) -> None:
        key = timer_key(due, slot)
        if self._horizon is None or key <= self._horizon:
            heapq.heappush(self._heap, (key, due, slot))
        if len(self._heap) > 2 * self._capacity:
            self._heap = sorted(self._heap)[: self._capacity]
            self._horizon = self._heap[-1][0]

    def pop(self) -> tuple[int, Slot]:
        return heapq.heappop(self._heap)[1:]

    async def refill(self) -> None:
        """Call it only when the snapshots are current."""
        start = (self._horizon or b"") + b"\0"
        rows = await self._store.scan("caches", [TIMERS], self._capacity, start=start)
        self._horizon = rows[-1][0] if len(rows) == self._capacity else None
        for key, value in rows:
            heapq.heappush(self._heap, (key, *_decode(value)))

"""Entities that a payment holds, and the jobs that wait their turn for them."""

from collections import deque
from collections.abc import Iterable

from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.state import Slot


class Holds:
    """The held entities of one writer.

    Waiting jobs are woken one at a time and in order, since the first often takes the hold again.
    """

    def __init__(self) -> None:
        self.held: set[Slot] = set()
        self._waiting: dict[Slot, deque[Job]] = {}
        self.freed: deque[Slot] = deque()

    def wait(self, slot: Slot, job: Job) -> None:
        self._waiting.setdefault(slot, deque()).append(job)

    def release(self, slots: Iterable[Slot]) -> None:
        for slot in slots:
            self.held.discard(slot)
            self.freed.append(slot)

    def next_in_turn(self) -> Job | None:
        while self.freed:
            slot = self.freed[0]
            if slot not in self.held and (waiting := self._waiting.get(slot)):
                job = waiting.popleft()
                if not waiting:
                    del self._waiting[slot]
                return job
            self.freed.popleft()
        return None

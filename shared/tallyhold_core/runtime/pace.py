"""Backpressure: holds a writer back while its projections are far behind."""

import asyncio

_HOLDS_SECONDS = 10
"""Projections that have died must not slow the game for good."""
_LONGEST_PAUSE_SECONDS = 0.5


class Pace:
    """The most entries a second that a writer may log, if there is any such limit now."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._entries_a_second = 0.0
        self._until = self._free_at = 0.0

    def slow_to(self, entries_a_second: float) -> None:
        self._entries_a_second = max(entries_a_second, 1 / _LONGEST_PAUSE_SECONDS)
        self._until = self._loop.time() + _HOLDS_SECONDS

    def batch_of(self, jobs: int) -> int:
        """As many of so many as keep the pause after them short."""
        if self._loop.time() >= self._until:
            return jobs
        return min(jobs, int(self._entries_a_second * _LONGEST_PAUSE_SECONDS))

    async def after(self, entries: int) -> None:
        """Wait until so many more entries are within the limit."""
        if entries and (now := self._loop.time()) < self._until:
            seconds = min(entries / self._entries_a_second, _LONGEST_PAUSE_SECONDS)
            self._free_at = max(self._free_at + seconds, now)
            await asyncio.sleep(self._free_at - now)

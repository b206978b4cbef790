"""A token bucket for each caller, in real time and bounded memory."""

import math
import time
from collections.abc import Callable

from tallyhold_gateway.problems import Problem
from tallyhold_gateway.tables import OwnTable, Table


class RateLimit:
    """A limit on each caller's rate. One whom the table forgets starts with a full bucket."""

    def __init__(
        self,
        per_second: float,
        burst: int,
        clock: Callable[[], float] = time.monotonic,
        *,
        table: Table | None = None,
    ) -> None:
        self._per_second = per_second
        self._burst = burst
        self._clock = clock
        self._buckets = table or OwnTable()

    def take(self, caller: str) -> None:
        """Count one request, or raise a 429 that says when to come back."""
        if wait_seconds := self.try_to_take(caller):
            detail = f"Too many requests. Try again in {wait_seconds} s."
            raise Problem(429, "rate_limited", detail, {"Retry-After": str(wait_seconds)})

    def try_to_take(self, caller: str) -> int:
        """Count one request and give 0, or give the seconds to wait."""
        with self._buckets:
            left, now = self._bucket(caller)
            self._buckets.put(caller, (left - 1 if left >= 1 else left, now))
        return self._seconds_until_one(left)

    def give_back(self, caller: str) -> None:
        """Uncount a request that turned out not to be of the kind that is limited."""
        self.spend(caller, -1)

    def spend(self, caller: str, amount: int) -> None:
        """It can leave a debt, which the caller must wait out."""
        with self._buckets:
            left, now = self._bucket(caller)
            self._buckets.put(caller, (left - amount, now))

    def wait_seconds(self, caller: str) -> int:
        with self._buckets:
            left, _ = self._bucket(caller)
        return self._seconds_until_one(left)

    def _seconds_until_one(self, left: float) -> int:
        return 0 if left >= 1 else math.ceil((1 - left) / self._per_second)

    def _bucket(self, caller: str) -> tuple[float, float]:
        """What is in it, and the time."""
        now = self._clock()
        left, counted_at = self._buckets.get(caller) or (self._burst, now)
        return min(self._burst, left + (now - counted_at) * self._per_second), now

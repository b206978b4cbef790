"""A token bucket for each caller, in real time and bounded memory."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable

from tallyhold_gateway.problems import Problem

MAX_BUCKETS = 100_000


class RateLimit:
    """A limit on each caller's rate.

    Past `MAX_BUCKETS`, the caller who was quiet longest is forgotten, and starts with a full bucket.
    """

    def __init__(self, per_second: float, burst: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_second = per_second
        self._burst = burst
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def take(self, caller: str) -> None:
        """Count one request, or raise a 429 that says when to come back."""
        if wait_seconds := self.try_to_take(caller):
            detail = f"Too many requests. Try again in {wait_seconds} s."
            raise Problem(429, "rate_limited", detail, {"Retry-After": str(wait_seconds)})

    def try_to_take(self, caller: str) -> int:
        """Count one request and give 0, or give the seconds to wait."""
        wait_seconds = self.wait_seconds(caller)
        self.spend(caller, 0 if wait_seconds else 1)
        return wait_seconds

    def give_back(self, caller: str) -> None:
        """Uncount a request that turned out not to be of the kind that is limited."""
        self.spend(caller, -1)

    def spend(self, caller: str, amount: int) -> None:
        """It can leave a debt, which the caller must wait out."""
        now = self._clock()
        self._buckets[caller] = (self._left(caller, now) - amount, now)
        self._buckets.move_to_end(caller)
        if len(self._buckets) > MAX_BUCKETS:
            self._buckets.popitem(last=False)

    def wait_seconds(self, caller: str) -> int:
        return max(0, math.ceil((1 - self._left(caller, self._clock())) / self._per_second))

    def _left(self, caller: str, now: float) -> float:
        left, counted_at = self._buckets.get(caller, (self._burst, now))
        return min(self._burst, left + (now - counted_at) * self._per_second)

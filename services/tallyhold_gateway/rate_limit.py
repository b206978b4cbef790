"""A token bucket for each caller, in real time and bounded memory."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable

from tallyhold_gateway.problems import Problem

MAX_BUCKETS = 100_000


class RateLimit:
    """Past `MAX_BUCKETS`, the caller who was quiet longest is forgotten, and starts with a full bucket."""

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
        now = self._clock()
        left, counted_at = self._buckets.pop(caller, (self._burst, now))
        left = min(self._burst, left + (now - counted_at) * self._per_second)
        self._buckets[caller] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > MAX_BUCKETS:
            self._buckets.popitem(last=False)
        return 0 if left >= 1 else math.ceil((1 - left) / self._per_second)

    def give_back(self, caller: str) -> None:
        """Uncount a request that turned out not to be of the kind that is limited."""
        if bucket := self._buckets.get(caller):
            self._buckets[caller] = (bucket[0] + 1, bucket[1])

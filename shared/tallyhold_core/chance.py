"""The draws that decisions make, written out so that no release of Python can change their results.

Some are never stored but made again on each use, such as a building's cost. Python keeps its generator's
sequence, and not how `choices` or `sample` use it. Each method here uses it as Python 3.11 does.
"""

from bisect import bisect
from collections.abc import Iterable, MutableSequence, Sequence
from hashlib import sha512
from itertools import accumulate
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


class Chance(Random):
    """A `Random` whose `random`, `getrandbits` and the methods below give the same in every release."""

    def __init__(self, seed: bytes) -> None:
        super().__init__(int.from_bytes(seed + sha512(seed).digest(), "big"))

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        start, stop = (0, start) if stop is None else (start, stop)
        return start + step * self._below(-((start - stop) // step))

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[self._below(len(seq))]

    def choices(  # type: ignore[override]
        self,
        population: Sequence[T],
        weights: Sequence[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[T]:
        totals = cum_weights if weights is None else list(accumulate(weights))
        if totals is None:
            return [population[int(self.random() * len(population))] for _ in range(k)]
        if len(totals) != len(population) or totals[-1] <= 0:
            raise ValueError("each choice needs a weight, and one weight must be above 0")
        return [population[bisect(totals, self.random() * totals[-1], 0, len(totals) - 1)] for _ in range(k)]

    def sample(self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None) -> list[T]:
        if counts is None:
            return [population[place] for place in self._places(len(population), k)]
        totals = list(accumulate(counts))
        return [population[bisect(totals, place)] for place in self._places(totals[-1], k)]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for last in reversed(range(1, len(x))):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def _below(self, limit: int) -> int:
        if limit <= 0:
            raise ValueError("there is nothing to draw from")
        while (drawn := self.getrandbits(limit.bit_length())) >= limit:
            pass
        return drawn

    def _places(self, among: int, count: int) -> list[int]:
        """Different numbers below `among`: out of a pool if that is small, and otherwise by trying again."""
        if not 0 <= count <= among:
            raise ValueError(f"{count} cannot be drawn from {among}")
        power_of_four = 4 ** (((3 * count).bit_length() + 1) // 2)
        drawn: dict[int, None] = {}
        if among <= 21 + (power_of_four if count > 5 else 0):
            pool = list(range(among))
            for left in range(among, among - count, -1):
                place = self._below(left)
                drawn[pool[place]], pool[place] = None, pool[left - 1]
        while len(drawn) < count:
            drawn[self._below(among)] = None
        return list(drawn)

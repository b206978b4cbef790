"""An event loop that never waits, for simulations: hours pass at once, and a run repeats exactly."""

import asyncio
import selectors
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Deadlock(RuntimeError):
    """Every task is waiting, and no timer is left to wake one."""


class _SkippingSelector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout is None:
            raise Deadlock("Every task is waiting, and nothing is left to wake one.")
        self.now += timeout
        return []


class VirtualTimeLoop(asyncio.SelectorEventLoop):
    """Its time starts at 0 and, whenever nothing is ready to run, skips to the next timer.

    It hears no socket and starts no thread, so use it with `MemoryBus` and `TransientDatabase`.
    """

    def __init__(self) -> None:
        self._skipping = _SkippingSelector()
        super().__init__(self._skipping)
        # A timer is due within this of now. After months a float loses a nanosecond, and the loop would spin.
        self._clock_resolution = 1e-6

    def time(self) -> float:
        return self._skipping.now

    def run_in_executor(
        self, executor: Executor | None, func: Callable[[*Ts], T], *args: *Ts
    ) -> "asyncio.Future[T]":
        """The work is done in the loop. While a thread did it, days would pass and every call time out."""

        async def work() -> T:
            return func(*args)

        return self.create_task(work())

"""An event loop that never waits, for simulations: hours pass at once, and a run repeats exactly."""

import asyncio
import selectors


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

    It hears no socket and waits for no thread, so use it with `MemoryBus` and `TransientDatabase`.
    """

    def __init__(self) -> None:
        self._skipping = _SkippingSelector()
        super().__init__(self._skipping)
        # A timer is due within this of now. After months a float loses a nanosecond, and the loop would spin.
        self._clock_resolution = 1e-6

    def time(self) -> float:
        return self._skipping.now

"""A machine's clocks, faked inside the process."""

import asyncio
from datetime import timedelta

from tallyhold_core.steady_clock import SteadyClock
from tallyhold_core.times import to_micros
from tests.support.world import START


class Machine:
    """Its time runs from `START` with the event loop's. `error` is how wrong its clock is."""

    def __init__(self):
        self._loop = asyncio.get_running_loop()
        self._began = self._loop.time()
        self.slept = timedelta()
        self.error = timedelta()

    @property
    def true_time(self):
        return START + self.slept + timedelta(seconds=self._loop.time() - self._began)

    def clock(self):
        """That of a process which starts now."""
        return SteadyClock(lambda: to_micros(self.true_time + self.error), lambda: to_micros(self.true_time))

    def shows(self):
        return (self.true_time + self.error).isoformat()

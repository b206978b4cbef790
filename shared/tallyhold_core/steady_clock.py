"""A real world's time, as one process keeps it.

Game time cannot be taken back, so it does not follow the machine's clock blindly. It adds up the time that
has really passed, sleep included, and takes the machine's word only while the two are close.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from tallyhold_core.times import wall_clock

_SECOND = 1_000_000

TOLERANCE_MICROS = 30 * _SECOND
"""A larger difference is a jump."""
STAY_MICROS = 600 * _SECOND
"""A jump that lasts this long is followed."""

_MOST_AWAKE_MICROS = 5 * _SECOND
"""Between two readings. A process that is awake reads its clock every second."""
_SLOWED_BY_ONE_IN = 10
_MOST_MADE_UP_MICROS = 86_400 * _SECOND
"""A world that is further ahead keeps its lead, since it would have to run slowly for too long."""
_COUNTS_SLEEP = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
"""Linux's, and macOS's."""


def elapsed_clock() -> int:
    """Microseconds that nobody can set, and that go on while the machine sleeps."""
    return time.clock_gettime_ns(_COUNTS_SLEEP) // 1000


@dataclass
class Jump:
    """The machine's clock is `gap` ahead of game time, or behind it if that is negative."""

    gap: int
    wait: int = STAY_MICROS
    """What is left of the time for which it must stay so."""


class SteadyClock:
    """Call it for game time, in microseconds. All writers of a process share one."""

    def __init__(
        self, machine: Callable[[], int] = wall_clock, elapsed: Callable[[], int] = elapsed_clock
    ) -> None:
        self.machine = machine
        self.jump: Jump | None = None
        self.unreported: Jump | None = None
        """The latest jump, though it be over, until an alert has been raised for it."""
        self.is_set = False
        """Whether it has been compared with the world's time since the process began."""
        self.watch = asyncio.Lock()
        """Held by the one writer that does so from then on."""
        self._elapsed = elapsed
        self._observed = 0
        self._time, self._read_at = machine(), elapsed()

    def __call__(self) -> int:
        machine, elapsed = self.machine(), self._elapsed()
        passed, self._read_at = elapsed - self._read_at, elapsed
        self._time += passed
        gap = machine - self._time
        if abs(gap) <= TOLERANCE_MICROS:
            self.jump = None
            self._time = max(self._time, machine)
        elif self.jump is None or abs(gap - self.jump.gap) > TOLERANCE_MICROS:
            self.jump = self.unreported = Jump(gap)
        else:
            # Sleep does not count, since nobody could have set the clock right meanwhile.
            self.jump.gap, self.jump.wait = gap, max(0, self.jump.wait - min(passed, _MOST_AWAKE_MICROS))
        # It never goes back, so it meets a clock that is behind by running slowly.
        if 0 < -gap <= _MOST_MADE_UP_MICROS and not (self.jump and self.jump.wait):
            self._time -= min(-gap, passed // _SLOWED_BY_ONE_IN)
        return self._time

    def set(self, micros: int) -> None:
        """Begin from this time. Nothing may have been decided by the clock before."""
        self._time, self._read_at = micros, self._elapsed()
        self.is_set, self.jump, self.unreported = True, None, None

    def observe(self, latest: int) -> None:
        """Begin from the world's latest time, once it ticks. While it leaps, it is still catching up."""
        if not self.is_set and 0 < latest - self._observed <= TOLERANCE_MICROS:
            self.set(latest)
        self._observed = latest

    def reach(self, micros: int) -> None:
        """Move on to a time that the world has had, in whichever process."""
        self._time = max(self(), micros)

    def follow(self, machine_micros: int) -> None:
        """Take a machine's time for true: at once if it is ahead, and by slowing down if it is behind."""
        self.reach(machine_micros)
        self()
        if self.jump:
            self.jump.wait = 0

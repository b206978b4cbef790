"""The machines' clocks, and the ways in which they go wrong."""

import asyncio
from collections import Counter
from datetime import UTC, datetime
from random import Random

from tallyhold_core.steady_clock import SteadyClock
from tallyhold_core.times import to_micros

_START = datetime(2030, 1, 7, 23, 59, 50, tzinfo=UTC)
"""Just before midnight, when much is due."""
_YEAR_MICROS = 365 * 86_400 * 10**6
MOST_SKEW_MICROS = 10**7
EVERY_MACHINE = ""


class Clocks:
    """The time on every machine, in microseconds. A replica's machine is known by the replica's name."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._slept = 0
        self._set_by = 0
        self.confirmed = 0
        self._errors = Counter[str]()
        self.alert_is_due = False

    def of_a_new_process(self, machine: str, skew_micros: int) -> SteadyClock:
        return SteadyClock(lambda: self.shown() + skew_micros + self._error(machine), self.true)

    def shown(self) -> int:
        return self.true() + self._set_by

    def sleep(self, micros: int) -> None:
        """That much time really passes."""
        self._slept += micros

    def set_by(self, micros: int) -> None:
        """For good. An operator is to confirm one that goes ahead."""
        self._set_by += micros
        self.confirmed += max(0, micros)

    def go_wrong(self, machine: str, chance: Random) -> None:
        """For a few seconds, by up to a year."""
        if not self._errors[machine]:
            self._errors[machine] = int(chance.choice((1, 1, -1)) * chance.uniform(0.1, 1) * _YEAR_MICROS)
            self._loop.call_later(chance.uniform(3, 9), self._come_right, machine)

    def restart_the_machines(self) -> None:
        """They come up with the right time. A whole world that starts on a wrong clock does get ahead."""
        self._errors.clear()

    def true(self) -> int:
        return to_micros(_START) + self._slept + int(self._loop.time() * 1e6)

    def _error(self, machine: str) -> int:
        return self._errors[EVERY_MACHINE] or self._errors[machine]

    def _come_right(self, machine: str) -> None:
        self.alert_is_due |= bool(self._errors.pop(machine, 0)) and machine == EVERY_MACHINE

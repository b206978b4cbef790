"""The machines' clocks, the ways in which they go wrong, and the check that game time did not follow."""

import asyncio
from collections import Counter
from datetime import UTC, datetime

from tallyhold_core.steady_clock import SteadyClock
from tallyhold_core.times import to_micros
from tests.faults.auditor import Tables

_START = datetime(2030, 1, 7, 23, 59, 50, tzinfo=UTC)
"""Just before the shop draws its daily sale."""
_YEAR_MICROS = 365 * 86_400 * 10**6
MOST_SKEW_MICROS = 10**7
EVERY_MACHINE = ""


class Clocks:
    """A replica's machine is known by the replica's name."""

    def __init__(self):
        self._loop = asyncio.get_running_loop()
        self._slept = 0
        self._set_by = 0
        self._confirmed = 0
        self._errors = Counter()
        self._alert_is_due = False

    def of_a_new_process(self, machine, skew_micros):
        return SteadyClock(lambda: self.shown() + skew_micros + self._error(machine), self._true)

    def shown(self):
        return self._true() + self._set_by

    def sleep(self, micros):
        """That much time really passes."""
        self._slept += micros

    def set_by(self, micros):
        """For good. An operator is to confirm one that goes ahead."""
        self._set_by += micros
        self._confirmed += max(0, micros)

    def go_wrong(self, machine, chance):
        """For a few seconds, by up to a year."""
        if not self._errors[machine]:
            self._errors[machine] = int(chance.choice((1, 1, -1)) * chance.uniform(0.1, 1) * _YEAR_MICROS)
            self._loop.call_later(chance.uniform(3, 9), self._come_right, machine)

    def restart_the_machines(self):
        """They come up with the right time. A whole world that starts on a wrong clock does get ahead."""
        self._errors.clear()

    async def problems(self, database):
        """Call it once the world is at rest."""
        before = await database.read(lambda session: session.run("SELECT max(at) FROM streams")[0][0])
        await asyncio.sleep(2.5)
        tables = await database.read(lambda session: Tables.select(session.run))
        latest = max(head.at for head in tables.heads.values())
        if (lead := latest - self._true() - self._confirmed) > MOST_SKEW_MICROS:
            yield f"time jumped: the world is {lead / 1e6:.0f} seconds ahead of the true time."
        if latest == before:
            yield "time stood still: no log's time has moved in 2.5 seconds."
        alerts = [entry.event["alert"]["type"] for entry in tables.entries("control", "AlertRaised")]
        if self._alert_is_due and "clock_jumped" not in alerts:
            yield "lost effect: every clock jumped, and no alert was raised."

    def _true(self):
        return to_micros(_START) + self._slept + int(self._loop.time() * 1e6)

    def _error(self, machine):
        return self._errors[EVERY_MACHINE] or self._errors[machine]

    def _come_right(self, machine):
        self._alert_is_due |= bool(self._errors.pop(machine, 0)) and machine == EVERY_MACHINE

"""A writer's game time, and the timers that fire as it passes."""

import asyncio
from typing import TYPE_CHECKING, Any

from tallyhold_contracts.refusals import Verdict
from tallyhold_core.bus.wire import Reply
from tallyhold_core.decisions import Context, Decision
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.runtime.writing.outage_notes import note_downtime
from tallyhold_core.state import Slot, State
from tallyhold_core.steady_clock import TOLERANCE_MICROS
from tallyhold_core.telemetry.instruments import METER
from tallyhold_core.telemetry.metrics import TIMER_LATENESS
from tallyhold_core.times import from_micros

if TYPE_CHECKING:
    from tallyhold_core.runtime.writing.writer import Writer

_TIMER_RETRY_SECONDS = 5


class Timekeeper:
    """Time never runs backward. `micros` and `now` are the same time."""

    def __init__(self, writer: "Writer") -> None:
        self.micros = writer.lease.at
        self.now = from_micros(self.micros)
        self._writer = writer
        self._awake_at = self.micros
        self._is_real = writer.dependencies.steady_clock is not None
        self._paused: list[tuple[int, Slot]] = []
        """Timers that would have started play while the system was off."""

    @property
    def must_be_stored(self) -> bool:
        """Even in an empty commit: a sandbox's is stored nowhere else, and others wait to see a leap."""
        moved = self.micros - self._writer.lease.at
        return (
            moved > TOLERANCE_MICROS
            if self._is_real
            else moved > 0 and self._writer.dependencies.world.sandbox
        )

    def wake(self, micros: int) -> None:
        """A running writer sees the time every two seconds, so a long stretch unseen was downtime."""
        if self._is_real and micros > self._awake_at:
            note_downtime(self._writer, self._awake_at or micros, micros)
            self._awake_at = micros

    def move_to(self, micros: int) -> None:
        if micros > self.micros:
            self.micros, self.now = micros, from_micros(micros)

    def resume_play(self) -> None:
        while self._paused:
            self._writer.timers.add(*self._paused.pop())

    async def pass_time(self, until: int) -> None:
        """Fire the timers due by then, in order and each at its own time."""
        writer, timers = self._writer, self._writer.timers
        until = max(until, self.micros)
        self.wake(until)
        while writer.service.timers and (writer.rules is not None or writer.service.load_rules is None):
            if timers.needs_refill:
                await writer.commit_and_answer(save=True)
                await timers.refill()
            due = timers.next_due
            if due is None or due > until:
                break
            self.move_to(due)
            due, slot = timers.pop()
            if writer.restrictions.is_off and slot[0] in writer.service.starting_play:
                self._paused.append((due, slot))
                continue
            job = self._timer_job(due, slot)
            writer.adopt(job)
            await writer.decider.decide(job)
            if writer.has_full_batch:
                await writer.commit_and_answer()
        self.move_to(until)

    def _timer_job(self, due: int, slot: Slot) -> Job:
        writer = self._writer
        entity, key = writer.fold.entities[slot[0]], slot[1]

        def decide(state: State, context: Context[Any]) -> Decision:
            context.now = from_micros(due)  # Even if it had to wait.
            stands = entity.due is not None and entity.due(state[entity, key]) == context.now
            if entity.name in writer.service.starting_play:  # It makes up for no time that it was off.
                context.now = from_micros(max(due, writer.restrictions.switched_at))
            return writer.service.timers[entity.name](state, key, context) if stands else Decision()

        def try_again_if_it_failed(reply: Reply) -> None:
            if METER.is_on:
                late_micros = max(0, writer.dependencies.game_clock() - due)
                TIMER_LATENESS.record(late_micros / 1e6, writer.service.name)
            if reply.verdict is not Verdict.DONE and not writer.dropped:
                asyncio.get_running_loop().call_later(_TIMER_RETRY_SECONDS, writer.timers.add, due, slot)

        return Job(decide, try_again_if_it_failed, subject=slot)

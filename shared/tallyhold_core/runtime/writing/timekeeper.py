"""Moves a writer's game time on, and fires the timers that fall due as it passes."""

import asyncio
from collections.abc import Awaitable
from typing import Any, Protocol

from tallyhold_contracts.refusals import Verdict
from tallyhold_core.bus.wire import Reply
from tallyhold_core.decisions import Context, Decision
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.runtime.run import Run
from tallyhold_core.runtime.writing.conditions import Conditions
from tallyhold_core.runtime.writing.decider import Decider
from tallyhold_core.runtime.writing.timers import Timers
from tallyhold_core.state import Slot, State
from tallyhold_core.telemetry.instruments import METER
from tallyhold_core.telemetry.metrics import TIMER_LATENESS
from tallyhold_core.times import from_micros

_TIMER_RETRY_SECONDS = 5


class CommitNow(Protocol):
    """Commits what has been gathered. With `save`, it returns only when the snapshots are saved too."""

    def __call__(self, *, save: bool = False) -> Awaitable[None]: ...


class Timekeeper:
    """The part of the writer's loop that turns due timers into jobs."""

    def __init__(
        self, run: Run, conditions: Conditions, timers: Timers, decider: Decider, commit_now: CommitNow
    ) -> None:
        self._run = run
        self._conditions = conditions
        self._timers = timers
        self._decider = decider
        self._commit_now = commit_now
        self._paused: list[tuple[int, Slot]] = []
        """Timers that would have started play while the system was off."""

    async def pass_time(self, until: int) -> None:
        """Fire the timers due by then, in order and each at its own time."""
        service, conditions, timers = self._run.service, self._conditions, self._timers
        time = conditions.time
        until = max(until, time.micros)
        time.wake(until)
        while self._paused and not conditions.restrictions.is_off:
            timers.add(*self._paused.pop())
        while service.timers and (conditions.rules is not None or service.load_rules is None):
            if timers.needs_refill:
                await self._commit_now(save=True)
                await timers.refill()
            due = timers.next_due
            if due is None or due > until:
                break
            time.move_to(due)
            due, slot = timers.pop()
            if conditions.restrictions.is_off and slot[0] in service.starting_play:
                self._paused.append((due, slot))
                continue
            job = self._timer_job(due, slot)
            self._run.jobs.adopt(job)
            await self._decider.decide(job)
            if self._has_full_batch:
                await self._commit_now()
        time.move_to(until)

    @property
    def _has_full_batch(self) -> bool:
        """Slow jobs fill it too, or a long run of them would outlast the lease."""
        run = self._run
        is_large = len(run.commit.concluded) >= run.dependencies.bounds.batch_jobs
        return is_large or run.lease.seconds_until_renewal <= 0

    def _timer_job(self, due: int, slot: Slot) -> Job:
        run = self._run
        entity, key = self._decider.fold.entities[slot[0]], slot[1]

        def decide(state: State, context: Context[Any]) -> Decision:
            context.now = from_micros(due)  # Even if it had to wait.
            stands = entity.due is not None and entity.due(state[entity, key]) == context.now
            if entity.name in run.service.starting_play:  # It makes up for no time that it was off.
                context.now = from_micros(max(due, self._conditions.restrictions.switched_at))
            return run.service.timers[entity.name](state, key, context) if stands else Decision()

        def try_again_if_it_failed(reply: Reply) -> None:
            if METER.is_on:
                late_micros = max(0, run.dependencies.game_clock() - due)
                TIMER_LATENESS.record(late_micros / 1e6, run.service.name)
            if reply.verdict is not Verdict.DONE and not run.jobs.dropped:
                asyncio.get_running_loop().call_later(_TIMER_RETRY_SECONDS, self._timers.add, due, slot)

        return Job(decide, try_again_if_it_failed, subject=slot)

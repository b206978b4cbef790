"""The one writer of a log. It has jobs decided in turn, commits them together, and only then answers.

A writer lives for one run. On any failure it is dropped whole, and the host loads a new one from disk.
"""

import asyncio
from time import perf_counter

from tallyhold_core.bus.wakeups import Waker
from tallyhold_core.runtime.jobs.holds import Holds
from tallyhold_core.runtime.payments.sagas import Payments
from tallyhold_core.runtime.run import Run
from tallyhold_core.runtime.snapshots.fold import Fold
from tallyhold_core.runtime.snapshots.saver import Saver
from tallyhold_core.runtime.writing.conditions import Conditions
from tallyhold_core.runtime.writing.decider import CarryOut, Decider
from tallyhold_core.runtime.writing.outbox import Outbox
from tallyhold_core.runtime.writing.timekeeper import Timekeeper
from tallyhold_core.runtime.writing.timers import Timers
from tallyhold_core.storage.lease import Commit
from tallyhold_core.telemetry.instruments import METER
from tallyhold_core.telemetry.metrics import COMMIT_DURATION, COMMIT_SIZE

_TURNS_TO_SEND = 3
"""Turns of the event loop that take a reply to its socket. Deciding sooner would keep it waiting."""


class Writer:
    """The loop that alone touches a service's state. Everything else hands jobs to the run's queue."""

    def __init__(
        self, run: Run, conditions: Conditions, fold: Fold, saver: Saver, carry_out: CarryOut
    ) -> None:
        self._run = run
        self._time = conditions.time
        self._fold = fold
        self._saver = saver
        self._holds = Holds()
        self._waker = Waker(run.dependencies.bus, run.service.name)
        self.outbox = Outbox(run.dependencies, run.lease, run.store)
        self.timers = Timers(run.store, run.dependencies.bounds.timers_in_memory)
        self.payments = Payments(run, self._holds)
        self.decider = Decider(run, conditions, fold, self._holds, self.payments, self._waker, carry_out)
        self._timekeeper = Timekeeper(run, conditions, self.timers, self.decider, self._commit_and_answer)
        fold.on_timer = self.timers.add
        fold.after_loading = run.lease.renew_if_due

    async def keep_writing(self) -> None:
        run, time, holds = self._run, self._time, self._holds
        ready, decide, pass_time = run.jobs.ready, self.decider.decide, self._timekeeper.pass_time
        while True:
            await self._wait_for_work()
            run.jobs.wake.clear()
            now = run.dependencies.game_clock() if time.follows_the_clock else 0
            fresh = await run.jobs.admit_arrivals(run.pace.batch_of(run.dependencies.bounds.batch_jobs))
            await self._fold.load(
                (entity.name, key) for job in fresh if job.reads for entity, key in job.reads(job.command)
            )
            ready.extend(fresh)
            for _ in range(2 * run.dependencies.bounds.batch_jobs):
                if not ready:
                    break
                job = ready.popleft()
                until = now if job.at is None else job.at
                if until > time.micros or run.service.timers:
                    await pass_time(until)
                if job.subject and job.answers:
                    holds.release([job.subject])
                await decide(job)
                while holds.freed and (waiting := holds.next_in_turn()):
                    await decide(waiting)
            await pass_time(now)
            await self._commit_and_answer()

    async def _wait_for_work(self) -> None:
        run = self._run
        if run.jobs.has_work or run.commit.actions:
            for _ in range(_TURNS_TO_SEND):
                await asyncio.sleep(0)
            return
        seconds = run.lease.seconds_until_renewal
        if self._time.follows_the_clock and (due := self.timers.next_due) is not None:
            seconds = min(seconds, (due - max(self._time.micros, run.dependencies.game_clock())) / 1e6)
        alarm = asyncio.get_running_loop().call_later(max(seconds, 0.001), run.jobs.wake.set)
        await run.jobs.wake.wait()
        alarm.cancel()

    async def _commit_and_answer(self, *, save: bool = False) -> None:
        lease = self._run.lease
        commit, concluded, actions = self._run.commit.take()
        if commit or self._time.must_be_stored or lease.seconds_until_renewal <= 0:
            began = perf_counter()
            await lease.commit(commit, self._time.micros, self.outbox.published)
            if METER.is_on:
                self._count(commit, perf_counter() - began)
        elif concluded:
            await lease.confirm()
        self._run.jobs.answer(concluded)
        for action in actions:
            action()
        self.outbox.add(commit.entries)
        self._waker.send()
        await self._saver.after_commit(at_once=save)
        await self._run.pace.after(len(commit.entries))

    def _count(self, commit: Commit, seconds: float) -> None:
        COMMIT_DURATION.record(seconds, self._run.service.name)
        if commit.entries:
            COMMIT_SIZE.record(len(commit.entries), self._run.service.name)

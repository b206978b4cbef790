"""The one writer of a stream. It has jobs decided in turn, commits them together, and only then answers.

A writer lives for one run. On any failure it is dropped whole, and the host loads a new one from disk.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from time import perf_counter
from typing import Any

from tallyhold_contracts.refusals import Unavailable
from tallyhold_core.bus.caller import Caller
from tallyhold_core.bus.wakeups import Waker
from tallyhold_core.bus.wire import Reply
from tallyhold_core.outages import Outages
from tallyhold_core.partition import Partition
from tallyhold_core.runtime.dependencies import Dependencies
from tallyhold_core.runtime.jobs.holds import Holds
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.runtime.jobs.request_keys import RequestKeys, repeat
from tallyhold_core.runtime.payments.sagas import Payments
from tallyhold_core.runtime.serving.stage import WriterStage
from tallyhold_core.runtime.snapshots.fold import Fold
from tallyhold_core.runtime.snapshots.saver import Saver
from tallyhold_core.runtime.tasks import Spawn
from tallyhold_core.runtime.writing.decider import Decider
from tallyhold_core.runtime.writing.outbox import Outbox
from tallyhold_core.runtime.writing.restrictions import Restrictions
from tallyhold_core.runtime.writing.timekeeper import Timekeeper
from tallyhold_core.runtime.writing.timers import Timers
from tallyhold_core.service import Service
from tallyhold_core.storage.lease import Commit, Lease
from tallyhold_core.storage.snapshots import Snapshots
from tallyhold_core.telemetry.instruments import METER
from tallyhold_core.telemetry.metrics import COMMIT_DURATION, COMMIT_SIZE

_TURNS_TO_SEND = 3
"""Turns of the event loop that take a reply to its socket. Deciding sooner would keep it waiting."""
_HALVED_BATCHES = range(37, 256)
"""Fewer requests are not worth a second commit, and more keep every stage busy as they are."""


class Writer:
    """Only `run` touches the state. Everything else hands it jobs."""

    def __init__(
        self,
        service: Service[Any],
        partition: Partition,
        dependencies: Dependencies,
        lease: Lease,
        fold: Fold,
        snapshots: Snapshots,
        caller: Caller,
        spawn: Spawn,
    ) -> None:
        self.service = service
        self.partition = partition
        self.dependencies = dependencies
        self.lease = lease
        self.fold = fold
        self.caller = caller
        self.spawn = spawn
        self.store = snapshots.store
        self.outbox = Outbox(dependencies, lease, self.store)
        self.timers = Timers(self.store, dependencies.bounds.timers_in_memory)
        self.waker = Waker(dependencies.bus, service.name)
        self.holds = Holds()
        self.payments = Payments(self)
        self.decider = Decider(self)
        self.time = Timekeeper(self)
        self.gathered = Commit()
        """The next commit, so far."""
        self.dropped = False
        self.catch_up: dict[str, Callable[[], Awaitable[None]]] = {}
        """By followed stream."""
        self.rules: Any = None
        self.rule_files: Mapping[str, str] = {}
        self.restrictions = Restrictions()
        self.outages = Outages()
        self.keeps_time = False
        """Off while it catches up at start-up, so that old time is settled by the rules that held then."""

        fold.on_timer = self.timers.add
        fold.after_loading = lease.renew_if_due
        self._loop = asyncio.get_running_loop()
        self._keys = RequestKeys(self.store)
        self._open: dict[Job, None] = {}
        self._arrived: deque[Job] = deque()
        self._ready: deque[Job] = deque()
        self._wake = asyncio.Event()
        self._committed = asyncio.Event()
        self._concluded: list[tuple[Job, Reply]] = []
        self._after_commit: list[Callable[[], object]] = []
        self.saver = Saver(fold, snapshots, dependencies.bounds, spawn, self._wake.set)
        self.stage = WriterStage(self)

    # Handing it work

    @property
    def open_jobs(self) -> int:
        return len(self._open)

    @property
    def is_full(self) -> bool:
        return len(self._open) >= self.dependencies.bounds.open_jobs

    def submit(self, job: Job) -> None:
        """Take a request. Its key is looked up before anything else is checked."""
        if self.adopt(job):
            self._arrived.append(job)
            self._wake.set()

    def enqueue(self, job: Job, *, first: bool = False) -> None:
        """Take a job of the runtime's own, which has no key."""
        if self.adopt(job):
            self._ready.appendleft(job) if first else self._ready.append(job)
            self._wake.set()

    def resume(self, job: Job) -> None:
        """Decide an open job again, now that what it waited for has come."""
        self._ready.append(job)
        self._wake.set()

    def adopt(self, job: Job) -> bool:
        """Answer for a job from now on. False if it is not to be decided."""
        if self.dropped:
            job.reply(self._restarting())
            return False
        self._open[job] = None
        return self._keys.begin(job)

    async def do(self, job: Job) -> Reply:
        future: asyncio.Future[Reply] = self._loop.create_future()
        job.reply = lambda reply: None if future.done() else future.set_result(reply)
        self.submit(job)
        return await future

    async def until_earlier_work_is_done(self) -> None:
        """Wait for the jobs that are open now, with their payments."""
        earlier = list(self._open)
        while earlier := [job for job in earlier if job in self._open]:
            self._committed.clear()
            await self._committed.wait()

    def drop(self) -> None:
        """End the run. Whether its last commit reached the disk is unknown, and callers are told so."""
        self.dropped = True
        unanswered, self._open = self._open, {}
        for job in unanswered:
            job.reply(self._restarting())

    # Adding to the commit that is being gathered

    @property
    def has_full_batch(self) -> bool:
        """Slow jobs fill it too, or a long run of them would outlast the lease."""
        is_large = len(self._concluded) >= self.dependencies.bounds.batch_jobs
        return is_large or self.lease.seconds_until_renewal <= 0

    def keep(self, key: bytes, value: bytes | None) -> None:
        self.gathered.records[key] = value

    def after_commit(self, action: Callable[[], object]) -> None:
        self._after_commit.append(action)

    def conclude(self, job: Job, reply: Reply, position: int | None = None) -> None:
        """Spend the job's key, and answer once that is on disk. `position` is that of an answering event."""
        if job.key is not None and reply.verdict.is_final:
            body = reply.body if position is None else None
            self.gathered.outcomes.append(
                (job.key.stored(), job.fingerprint, reply.verdict.value, position, body)
            )
        self._concluded.append((job, reply))

    # The loop

    async def run(self) -> None:
        while True:
            await self._wait_for_work()
            self._wake.clear()
            now = self.dependencies.game_clock() if self.keeps_time else 0
            await self._admit_arrivals()
            for _ in range(2 * self.dependencies.bounds.batch_jobs):
                if not self._ready:
                    break
                job = self._ready.popleft()
                until = now if job.at is None else job.at
                if until > self.time.micros or self.service.timers:
                    await self.time.pass_time(until)
                if job.subject and job.answers:
                    self.holds.release([job.subject])
                await self.decider.decide(job)
                while waiting := self.holds.next_in_turn():
                    await self.decider.decide(waiting)
            await self.time.pass_time(now)
            await self.commit_and_answer()

    async def _wait_for_work(self) -> None:
        if self._arrived or self._ready or self._after_commit:
            for _ in range(_TURNS_TO_SEND):
                await asyncio.sleep(0)
            return
        seconds = self.lease.seconds_until_renewal
        if self.keeps_time and (due := self.timers.next_due) is not None:
            seconds = min(seconds, (due - max(self.time.micros, self.dependencies.game_clock())) / 1e6)
        alarm = self._loop.call_later(max(seconds, 0.001), self._wake.set)
        await self._wake.wait()
        alarm.cancel()

    async def _admit_arrivals(self) -> None:
        # Callers who wait for their answers tend to come all at once, and then the gateway, the writer and
        # the disk would work by turns. Answering half of them first keeps all three busy.
        count = len(self._arrived)
        count = min(count // 2 if count in _HALVED_BATCHES else count, self.dependencies.bounds.batch_jobs)
        jobs = [self._arrived.popleft() for _ in range(count)]
        spent = await self._keys.spent(jobs)
        for job, (first, first_fingerprint) in spent.items():
            self._answer(job, repeat(first, first_fingerprint, job), first, first_fingerprint)
        fresh = [job for job in jobs if job not in spent] if spent else jobs
        await self.fold.load((entity.name, key) for job in fresh for entity, key in job.reads)
        self._ready += fresh

    async def commit_and_answer(self, *, save: bool = False) -> None:
        commit, self.gathered = self.gathered, Commit()
        concluded, self._concluded = self._concluded, []
        actions, self._after_commit = self._after_commit, []
        if commit or self.time.must_be_stored or self.lease.seconds_until_renewal <= 0:
            began = perf_counter()
            await self.lease.commit(commit, self.time.micros, self.outbox.published)
            if METER.is_on:
                self._count(commit, perf_counter() - began)
        elif concluded:
            await self.lease.confirm()
        for job, reply in concluded:
            self._answer(job, reply, reply, job.fingerprint)
        for action in actions:
            action()
        self.outbox.add(commit.entries)
        self.waker.send()
        self._committed.set()
        await self.saver.after_commit(at_once=save)

    def _count(self, commit: Commit, seconds: float) -> None:
        COMMIT_DURATION.record(seconds, self.service.name)
        if commit.entries:
            COMMIT_SIZE.record(len(commit.entries), self.service.name)

    def _answer(self, job: Job, reply: Reply, first: Reply, first_fingerprint: bytes) -> None:
        self._keys.end(job)
        del self._open[job]
        job.reply(reply)
        for again in job.repeats or ():
            del self._open[again]
            again.reply(repeat(first, first_fingerprint, again))

    def _restarting(self) -> Reply:
        return Reply.refusing(Unavailable(f"The {self.service.name} service is restarting."))

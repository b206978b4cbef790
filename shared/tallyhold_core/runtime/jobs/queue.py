"""The queue of a writer's jobs, from their arrival until they are answered."""

import asyncio
from collections import deque
from collections.abc import Iterable

from tallyhold_contracts.refusals import Unavailable
from tallyhold_core.bus.wire import Reply
from tallyhold_core.runtime.dependencies import Bounds
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.runtime.jobs.request_keys import RequestKeys, repeat
from tallyhold_core.storage.store import Store

_HALVED_BATCHES = range(37, 256)
"""Fewer requests are not worth a second commit, and more keep every stage busy as they are."""


class JobQueue:
    """The only way to a writer. Each job that it takes is answered once, even if the run fails."""

    def __init__(self, service: str, store: Store, bounds: Bounds) -> None:
        self.dropped = False
        self.ready: deque[Job] = deque()
        """Those that the writer decides next."""
        self.wake = asyncio.Event()
        """Set when the writer has something to do."""
        self._service = service
        self._bounds = bounds
        self._loop = asyncio.get_running_loop()
        self._keys = RequestKeys(store)
        self._open: dict[Job, None] = {}
        self._arrived: deque[Job] = deque()
        self._answered = asyncio.Event()

    # Handing it work

    @property
    def open_count(self) -> int:
        return len(self._open)

    @property
    def is_full(self) -> bool:
        return len(self._open) >= self._bounds.open_jobs

    def submit(self, job: Job) -> None:
        """Take a request. Its key is looked up before anything else is checked."""
        if self.adopt(job):
            self._arrived.append(job)
            self.wake.set()

    def enqueue(self, job: Job, *, first: bool = False) -> None:
        """Take a job of the runtime's own, which has no key."""
        if self.adopt(job):
            self.ready.appendleft(job) if first else self.ready.append(job)
            self.wake.set()

    def resume(self, job: Job) -> None:
        """Decide an open job again, now that what it waited for has come."""
        self.ready.append(job)
        self.wake.set()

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

    async def pass_through(self) -> None:
        """Wait for one turn of the writer. One that was replaced finds out, and this raises a refusal."""
        (await self.do(Job())).raise_refusal()

    async def until_earlier_work_is_done(self) -> None:
        """Wait for the jobs that are open now, with their payments."""
        earlier = list(self._open)
        while earlier := [job for job in earlier if job in self._open]:
            self._answered.clear()
            await self._answered.wait()

    def drop(self) -> None:
        """End the run. Whether its last commit reached the disk is unknown, and callers are told so."""
        self.dropped = True
        unanswered, self._open = self._open, {}
        for job in unanswered:
            job.reply(self._restarting())

    # The writer's side

    @property
    def has_work(self) -> bool:
        return bool(self._arrived or self.ready)

    async def admit_arrivals(self, most: int) -> list[Job]:
        """The next batch of requests, less those whose keys are spent: they get their first answer again."""
        # Callers who wait for their answers tend to come all at once, and then the gateway, the writer and
        # the disk would work by turns. Answering half of them first keeps all three busy.
        count = len(self._arrived)
        count = min(count // 2 if count in _HALVED_BATCHES else count, most)
        jobs = [self._arrived.popleft() for _ in range(count)]
        spent = await self._keys.spent(jobs)
        for job, (first, first_fingerprint) in spent.items():
            self._answer(job, repeat(first, first_fingerprint, job), first, first_fingerprint)
        return [job for job in jobs if job not in spent] if spent else jobs

    def answer(self, committed: Iterable[tuple[Job, Reply]]) -> None:
        for job, reply in committed:
            self._answer(job, reply, reply, job.fingerprint)
        self._answered.set()

    def _answer(self, job: Job, reply: Reply, first: Reply, first_fingerprint: bytes) -> None:
        self._keys.end(job)
        del self._open[job]
        job.reply(reply)
        for again in job.repeats or ():
            del self._open[again]
            again.reply(repeat(first, first_fingerprint, again))

    def _restarting(self) -> Reply:
        return Reply.refusing(Unavailable(f"The {self._service} service is restarting."))

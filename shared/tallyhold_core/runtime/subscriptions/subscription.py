"""A subscription takes the events of another log, each once and in order.

A batch counts only if it continues the cursor and comes from the run that was last pulled from.
In every other case it pulls from the source's log. That one rule covers loss,
duplicates, reordering and a database restored to the past.
"""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tallyhold_contracts.messages import Event
from tallyhold_contracts.refusals import Refusal, Unavailable
from tallyhold_core.bus.wire import RUNTIME, Call, Reply
from tallyhold_core.decisions import Origin
from tallyhold_core.keys import pack
from tallyhold_core.log import EventTypes
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.runtime.run import Run
from tallyhold_core.runtime.subscriptions.other_logs import read_event
from tallyhold_core.runtime.writing.outbox import Batch, Published, decode_batch
from tallyhold_core.storage.database import StorageError
from tallyhold_core.times import from_micros

PULL = "pull"

_MAX_HEARD = 16
_UNSAVED_CURSOR_ENTRIES = 10_000
_RETRY_SECONDS = 1.0

Reactions = Mapping[type[Event], Callable[[Any], Job]]
"""For each type of event, what makes the job that takes one."""


def cursor_key(source: str) -> bytes:
    return pack(("#cursor", source))


class Subscription:
    """One writer's place in another log. Its cursor is committed with whatever an event made it do."""

    def __init__(self, run: Run, source: str, reactions: Reactions, cursor: int) -> None:
        self.source = source
        self.cursor = cursor
        self._saved_cursor = cursor
        self._run = run
        self._reactions = reactions
        self._events = EventTypes(reactions)
        self._source_run = ""
        self._head = cursor
        self._heard: deque[bytes] = deque(maxlen=_MAX_HEARD)
        self._wake = asyncio.Event()
        self._taking = asyncio.Lock()

    @property
    def lag(self) -> int:
        """How many entries it is behind the last that it heard of."""
        head = decode_batch(self._heard[-1]).head if self._heard else self._head
        return max(0, head - self.cursor)

    def hear(self, subject: str, data: bytes) -> None:
        self._heard.append(data)
        self._wake.set()

    async def keep_following(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            while self._heard:
                try:
                    await self._consider(decode_batch(self._heard.popleft()))
                except Refusal:
                    # Nothing is skipped: the next heartbeat shows that we are behind.
                    await asyncio.sleep(_RETRY_SECONDS)

    async def catch_up(self) -> None:
        """Take all that the source has logged by now. Raises a `Refusal` if that cannot be done."""
        async with self._taking:
            goal = await self._pull()
            while self.cursor < goal:
                goal = min(goal, await self._pull())

    async def try_to_catch_up(self) -> None:
        with contextlib.suppress(Refusal):
            await self.catch_up()

    async def _consider(self, batch: Batch) -> None:
        self._head = batch.head
        async with self._taking:
            if batch.run == self._source_run and batch.after <= self.cursor:
                return await self._take(batch)
        return await self.catch_up()

    async def _pull(self) -> int:
        (reply,) = await self._run.caller.send(self.source, [Call(PULL, b"%d" % self.cursor, RUNTIME)])
        reply.raise_refusal()
        batch = decode_batch(reply.body)
        self._source_run, self._head = batch.run, batch.head
        await self._take(batch)
        return batch.head

    async def _take(self, batch: Batch) -> None:
        """Each job queues the next when it is decided, so they keep their order and still share a commit."""
        end = batch.after + len(batch.entries)
        wanted = deque(e for e in batch.entries if e.position > self.cursor and e.type in self._events)
        if not wanted and end - self._saved_cursor < _UNSAVED_CURSOR_ENTRIES:
            self.cursor = max(self.cursor, end)
            return
        jobs = deque(
            [(entry.position, self._job_for(entry, await self._event_in(entry))) for entry in wanted]
        )
        jobs.append((max(end, self.cursor), Job(at=0)))
        taken: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()

        def decided(position: int, also: Callable[[], None] | None) -> None:
            if also:
                also()
            self._run.commit.keep(cursor_key(self.source), b"%d" % position)
            self._run.commit.after_commit(partial(self._advance, position))
            if jobs:
                queue_next()

        def replied(is_last: bool, reply: Reply) -> None:
            if (is_last or not reply.verdict.is_final) and not taken.done():
                taken.set_result(reply)

        def queue_next() -> None:
            position, job = jobs.popleft()
            job.decided, job.reply = partial(decided, position, job.decided), partial(replied, not jobs)
            self._run.jobs.enqueue(job, first=True)

        queue_next()
        (await taken).raise_refusal()

    async def _event_in(self, entry: Published) -> Event:
        if not entry.omitted:
            return self._events.decode(entry.type, entry.version, bytes(entry.event))
        database = self._run.dependencies.database
        try:
            return await read_event(database, self.source, entry.position, frozenset(self._reactions))
        except StorageError as fault:
            raise Unavailable(str(fault)) from None

    def _job_for(self, entry: Published, event: Event) -> Job:
        job = self._reactions[type(event)](event)
        job.at, job.origin = entry.at, Origin(self.source, entry.position, from_micros(entry.at))
        return job

    def _advance(self, position: int) -> None:
        self.cursor = self._saved_cursor = position

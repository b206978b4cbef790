"""The `Stage` of one writer, and the commands that it has handed to its live work."""

import asyncio
import logging
from collections.abc import Coroutine
from datetime import datetime
from typing import TYPE_CHECKING, Any

from tallyhold_contracts.refusals import Failed, Refusal, Unavailable
from tallyhold_core.bus.wakeups import Waker
from tallyhold_core.bus.wire import RUNTIME, Reply
from tallyhold_core.decisions import Actor, Context, Decision
from tallyhold_core.live import Decide, Deferred
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.runtime.serving.reader import StoreReader
from tallyhold_core.state import State
from tallyhold_core.storage.database import StorageError
from tallyhold_core.times import from_micros

if TYPE_CHECKING:
    from tallyhold_core.runtime.writing.writer import Writer

logger = logging.getLogger(__name__)


class WriterStage:
    def __init__(self, writer: "Writer") -> None:
        self._writer = writer
        self._name = writer.service.name
        # Not the writer's, whose topics must wait for its commit.
        self._waker = Waker(writer.dependencies.bus, self._name)
        self.work = writer.service.live(self) if writer.service.live else None

    @property
    def now(self) -> datetime:
        return from_micros(max(self._writer.lease.at, self._writer.dependencies.game_clock()))

    @property
    def is_suspended(self) -> bool:
        return self._name in self._writer.restrictions.services

    def reader(self) -> StoreReader:
        return StoreReader(self._writer, RUNTIME)

    async def commit(self, decide: Decide, player: str | None = None) -> None:
        actor = RUNTIME if player is None else Actor("player", f"player:{player}", player)
        (await self._writer.do(Job(decide, actor=actor))).raise_refusal()

    def spawn(self, work: Coroutine[Any, Any, None]) -> object:
        return self._writer.spawn(work)

    def wake(self, topic: str) -> None:
        self._waker.add([topic])
        self._waker.send()

    def new_name(self) -> str:
        return self._writer.dependencies.new_name()

    async def carry_out(self, job: Job, deferred: Deferred) -> None:
        """The job stays open meanwhile, so a repeat of its request waits for it."""
        answered: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        tell_caller, committing = job.reply, False

        def reply(outcome: Reply) -> None:
            tell_caller(outcome)
            if not answered.done():
                answered.set_result(outcome)

        async def commit(decide: Decide) -> None:
            nonlocal committing
            if committing:
                raise RuntimeError("a command can be committed only once")
            committing, job.decide, job.reply = True, decide, reply
            self._writer.resume(job)
            (await answered).raise_refusal()

        def refuse(state: State, context: Context[Any]) -> Decision:
            raise refusal

        refusal: Refusal = Failed("The server met a fault. Nothing was changed.")
        try:
            await deferred.work(StoreReader(self._writer, job.actor), commit)
        except Refusal as its_own:
            refusal = its_own
        except StorageError as fault:
            logger.warning("%s", fault)
            refusal = Unavailable(f"The {self._name} service cannot reach its database.")
        except Exception:
            logger.exception("%s failed to carry out a command.", self._name)
        if not committing:
            job.decide = refuse
            self._writer.resume(job)

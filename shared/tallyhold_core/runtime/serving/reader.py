"""The `Reader` that a query is given beside the writer."""

import contextlib
from collections.abc import AsyncIterator, Callable
from typing import Any

from tallyhold_core.decisions import Actor, Context, Decision
from tallyhold_core.live import LiveWork
from tallyhold_core.log import Head
from tallyhold_core.reader import T
from tallyhold_core.runtime.jobs.job import Job
from tallyhold_core.runtime.reading import StoredReader
from tallyhold_core.runtime.run import Run
from tallyhold_core.runtime.snapshots.saver import Saver
from tallyhold_core.state import Index, State
from tallyhold_core.storage.store import Store


class QueryReader(StoredReader):
    """A reader of the writer's own entities. For an index, it first has the snapshots saved."""

    def __init__(
        self, run: Run, saver: Saver, live_work: Callable[[], LiveWork | None], actor: Actor
    ) -> None:
        super().__init__(run.service, run.store, run.caller, run.dependencies.world.secret, actor)
        self._run = run
        self._saver = saver
        self._live_work = live_work
        self._passed = False
        self._saved = False

    async def look(self, look: Callable[[State, Context[Any]], T]) -> T:
        seen = []

        def decide(state: State, context: Context[Any]) -> Decision:
            seen.append(look(state, context))
            return Decision()

        (await self._run.jobs.do(Job(decide, actor=self.actor, waits=False))).raise_refusal()
        self._passed = True
        return seen[0]

    async def head(self) -> Head:
        await self._pass_once()
        return self._run.lease.head

    def live(self, kind: type[T]) -> T:
        work = self._live_work()
        if not isinstance(work, kind):
            raise TypeError(f"the live work of {self._service.name} is no {kind.__name__}")
        return work

    @contextlib.asynccontextmanager
    async def _rows_of(self, index: Index[Any]) -> AsyncIterator[Store]:
        if self._service.projection_of(index):
            raise TypeError(f"{index.name} is a projection's, so serve this query with `SERVICE.report`")
        if not self._saved:
            await self._saver.reach((await self.head()).position)
            self._saved = True
        yield self._store

    async def _pass_once(self) -> None:
        if not self._passed:
            await self._run.jobs.pass_through()
            self._passed = True

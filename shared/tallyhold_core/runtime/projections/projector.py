"""Keeps the projections of one log up to date, and lets a report wait for the position that it needs."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Sequence
from itertools import groupby

from tallyhold_contracts.refusals import Failed, Unavailable
from tallyhold_core.log import LogDamaged
from tallyhold_core.projection import Projection
from tallyhold_core.runtime.dependencies import Dependencies
from tallyhold_core.runtime.projections.building import Batch, Builder
from tallyhold_core.runtime.projections.calls import REBUILDING, Signal, SlowDown, Suspect
from tallyhold_core.runtime.writing.outbox import decode_batch
from tallyhold_core.storage.builds import Builds, Checkpoint, sweep
from tallyhold_core.storage.database import Corrupt, StorageError
from tallyhold_core.storage.seals import BrokenSeal
from tallyhold_core.storage.store import Store

WAIT_SECONDS = 5
"""A report waits this long for its projection."""

_LOOK_SECONDS = 1
_RETRY_SECONDS = 0.25
_FAILED_SECONDS = 30
_IDLE_SECONDS = 30
"""One that has nothing to take is still looked at this often, since its rows may be lost or replaced."""
_WRITERS_SHARE = 0.75
"""Of the projections' pace, so that their lag shrinks."""

logger = logging.getLogger(__name__)


class Projector:
    """Large batches are cheap, so a projection waits for one unless a report wants it now."""

    def __init__(
        self,
        projections: Sequence[Projection],
        log: str,
        dependencies: Dependencies,
        tell_writer: Callable[[Signal], Awaitable[None]],
    ) -> None:
        self.log = Store(dependencies.database, log)
        self._builders = {each: Builder(each, self.log) for each in projections}
        self._dependencies = dependencies
        self._database, self._bounds = dependencies.database, dependencies.bounds
        self._tell_writer = tell_writer
        self._loop = asyncio.get_running_loop()
        self._positions = dict.fromkeys(projections, 0)
        """As last seen. They only say when to look again."""
        self._due_at = dict.fromkeys(projections, self._loop.time() + self._bounds.unsaved_seconds)
        self._resting_until = dict.fromkeys(projections, 0.0)
        self._head = 0
        """The log's, as last heard. So an idle log costs the database nothing."""
        self._wanted: set[Projection] = set()
        self._far_behind: set[Projection] = set()
        self._failing: set[Projection] = set()
        self._has_begun_again = asyncio.Event()
        self._wake, self._stepped = asyncio.Event(), asyncio.Event()

    def hear(self, subject: str, heartbeat: bytes) -> None:
        if (head := decode_batch(heartbeat).head) != self._head:
            self._head = head
            self._wake.set()

    async def reach(self, projection: Projection, position: int) -> Checkpoint:
        """Wait until it reflects that position. If that takes long, the refusal says how far it is."""
        builder, done = self._builders[projection], 0
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                while True:
                    stepped, checkpoint = self._stepped, await builder.checkpoint(self._database)
                    if (done := checkpoint.head.position if checkpoint else 0) >= position and checkpoint:
                        return checkpoint
                    if projection in self._failing:
                        raise Failed(f"The server met a fault in {builder}.")
                    self._wanted.add(projection)
                    self._wake.set()
                    if projection in self._far_behind and position - done > self._bounds.projected_entries:
                        break
                    await stepped.wait()
        self._far_behind.add(projection)
        detail = f"This waits for {builder}, which has taken {done:,} of {position:,} entries."
        raise Unavailable(detail, code=REBUILDING, projection=projection.name, done=done, total=position)

    async def still_stands(self, projection: Projection, read_at: Checkpoint) -> bool:
        """Whether its rows were whole while they were read: not swept away, and not put back in time."""
        now = await self._builders[projection].builds.checkpoint(self._database)
        return now is not None and now.build == read_at.build and now.head >= read_at.head

    async def give_up(self, projection: Projection, build: str, damage: BaseException) -> None:
        """Begin again, unless that has been done since the damaged build was read."""
        builder = self._builders[projection]
        if (checkpoint := await builder.checkpoint(self._database)) and checkpoint.build == build:
            logger.warning("There is damage in %s, which is built again: %s", builder, damage)
            await self._begin(builder, build)

    async def keep_sweeping(self) -> None:
        """Beside the projecting, since deleting a long log's rows takes minutes.

        Other versions are forgotten only as it starts. Or two releases, which run side by side during an
        upgrade, would keep deleting each other's work.
        """
        kept: list[Builds] | None = [each.builds for each in self._builders.values()]
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            self._has_begun_again.clear()
            with contextlib.suppress(StorageError):
                await sweep(self._database, self.log.stream, kept)
                kept = None
                await self._has_begun_again.wait()

    async def keep_up(self) -> None:
        last_fault = ""
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS):
                    await self._wake.wait()
            self._wake.clear()
            try:
                await self._step()
                last_fault = ""
            except (StorageError, LogDamaged) as fault:
                if str(fault) != last_fault:
                    logger.warning(
                        "The projections of %s wait: %s", self.log.stream, last_fault := str(fault)
                    )
                    if isinstance(fault, LogDamaged):
                        await self._tell_writer(Suspect(fault.position, fault.fault))
                await asyncio.sleep(_RETRY_SECONDS)
            self._stepped.set()
            self._stepped = asyncio.Event()

    async def _step(self) -> None:
        """One batch for each projection that is due. Those that are close together share theirs."""
        if not self._wanted and not any(self._is_due(each, self._head) for each in self._builders):
            return
        began, head = self._loop.time(), (await self.log.head()).position
        self._head = head
        wanted, self._wanted = self._wanted, set()
        shared = self._bounds.projected_entries // 10
        if self._bounds.projects_unasked and any(head - self._positions[each] > shared for each in wanted):
            # A long stretch of the log that is read for one is worth taking for the others too.
            wanted |= {each for each in self._builders if head - self._positions[each] > shared}
        due = [
            builder
            for each, builder in self._builders.items()
            if (each in wanted and each not in self._failing) or self._is_due(each, head)
        ]
        checkpoints = {each: await self._resume(each) for each in due}
        lags = {each: max(0, head - checkpoints[each].head.position) for each in due}
        most, taken = self._bounds.projected_entries, 0
        for _, near in groupby(sorted(due, key=lags.__getitem__), lambda each: lags[each] // most):
            group = list(near)
            after = head - lags[group[-1]]
            batch = await Batch.read(self.log, after, min(head, after + most)) if after < head else Batch([])
            for builder in group:
                await self._take(builder, checkpoints[builder], batch, head)
            taken = len(batch.entries)
        if max(lags.values(), default=0) > self._bounds.projection_lag and (
            seconds := self._loop.time() - began
        ):
            await self._tell_writer(SlowDown(_WRITERS_SHARE * taken / seconds))

    def _is_due(self, projection: Projection, head: int) -> bool:
        lag, now = head - self._positions[projection], self._loop.time()
        due_at = self._due_at[projection] + (0 if lag else _IDLE_SECONDS)
        is_wanted = 2 * lag >= self._bounds.projected_entries or (head > 0 and now >= due_at)
        return is_wanted and self._bounds.projects_unasked and now >= self._resting_until[projection]

    async def _take(self, builder: Builder, checkpoint: Checkpoint, batch: Batch, head: int) -> None:
        projection = builder.projection
        try:
            taken = await builder.take(self._database, checkpoint, batch)
        except (BrokenSeal, Corrupt) as damage:
            return await self.give_up(projection, checkpoint.build, damage)
        except (StorageError, LogDamaged):
            raise
        except Exception:
            logger.exception("There is a fault in %s.", builder)
            self._failing.add(projection)
            self._resting_until[projection] = self._loop.time() + _FAILED_SECONDS
            return None
        self._failing.discard(projection)
        if taken is None:  # Another replica is at work on it.
            self._resting_until[projection] = self._loop.time() + 2 * _LOOK_SECONDS
            return None
        self._positions[projection] = taken.head.position
        if taken.head.position < head:
            self._due_at[projection] = 0
            return self._wake.set()
        self._far_behind.discard(projection)
        self._due_at[projection] = self._loop.time() + self._bounds.unsaved_seconds
        return None

    async def _resume(self, builder: Builder) -> Checkpoint:
        checkpoint = await builder.builds.checkpoint(self._database)
        if checkpoint and await builder.is_of_this_log(checkpoint):
            return checkpoint
        return await self._begin(builder, checkpoint.build if checkpoint else "")

    async def _begin(self, builder: Builder, replacing: str) -> Checkpoint:
        self._positions[builder.projection] = self._due_at[builder.projection] = 0
        begun = await builder.builds.begin(self._database, self._dependencies.new_name(), replacing)
        self._has_begun_again.set()
        return begun

"""Saves a writer's snapshots behind it, in bulk. A commit waits for this only if it falls far behind."""

import asyncio
from collections.abc import Callable

from tallyhold_core.runtime.dependencies import Bounds
from tallyhold_core.runtime.snapshots.fold import Fold
from tallyhold_core.runtime.snapshots.unsaved import Unsaved
from tallyhold_core.runtime.tasks import Spawn
from tallyhold_core.storage.snapshots import Snapshots


class Saver:
    """The schedule by which snapshots are saved.

    Only the writer begins a save, between commits, so that nothing uncommitted is ever saved.
    """

    def __init__(
        self, fold: Fold, snapshots: Snapshots, bounds: Bounds, spawn: Spawn, wake_writer: Callable[[], None]
    ) -> None:
        self._fold = fold
        self._snapshots = snapshots
        self._bounds = bounds
        self._spawn = spawn
        self._wake_writer = wake_writer
        self._loop = asyncio.get_running_loop()
        self._saved = self._wanted = fold.head.position
        self._began_at = self._loop.time()
        self._busy = False
        self._ended = asyncio.Event()

    async def reach(self, position: int) -> None:
        """Wait until the snapshots reflect a committed position. Queries that wait together share a save."""
        self._wanted = max(self._wanted, position)
        while self._saved < position:
            self._wake_writer()
            await self._ended.wait()

    async def after_commit(self, *, at_once: bool = False) -> None:
        """Begin a save if one is due. With `at_once`, return only when everything is saved."""
        unsaved, bounds = self._fold.unsaved_entries, self._bounds
        if self._busy:
            if not at_once and unsaved < 2 * bounds.unsaved_entries:
                return
            await self._ended.wait()
        self._fold.trim()
        if not unsaved:
            self._began_at = self._loop.time()
        elif (
            at_once
            or self._wanted > self._saved
            or unsaved >= bounds.unsaved_entries
            or self._loop.time() - self._began_at >= bounds.unsaved_seconds
            or self._fold.is_crowded
        ):
            self._busy, self._began_at = True, self._loop.time()
            self._spawn(self._save(self._fold.take_unsaved()))
            if at_once:
                await self._ended.wait()

    async def _save(self, unsaved: Unsaved) -> None:
        await self._snapshots.save(await unsaved.changes())
        self._saved, self._busy = unsaved.checkpoint.position, False
        self._ended.set()
        self._ended = asyncio.Event()

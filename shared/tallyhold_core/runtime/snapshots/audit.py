"""Checks one log: replays its log into a scratch database, and compares the snapshots with that."""

from collections.abc import AsyncIterator, Callable
from itertools import zip_longest
from typing import Any

import msgspec

from tallyhold_core.keys import describe, pack
from tallyhold_core.log import Head, check_head
from tallyhold_core.runtime.dependencies import Bounds, Progress
from tallyhold_core.runtime.snapshots.fold import Fold
from tallyhold_core.runtime.snapshots.unsaved import CHECKPOINT, Checkpoint, added_rows
from tallyhold_core.service import Service
from tallyhold_core.state import Entity, V
from tallyhold_core.storage.database import CachesDamaged, Database, Source
from tallyhold_core.storage.dump import LogRows, Rows
from tallyhold_core.storage.seals import apply_changes, drop_caches
from tallyhold_core.storage.store import LAST_POSITION, Store

REMEDY = "`tallyhold rebuild` makes them again from the log."
_UNSAVED_ENTRIES = 100_000


class Audit:
    """The check of one log and its snapshots.

    Memory stays bounded however long the log is. Most cached rows are only ever added, so the first pass just
    sums their hashes. If the sums differ, as they also do where rows were dropped, a second pass keeps every
    row and finds the one that is wrong.
    """

    def __init__(
        self,
        service: Service[Any],
        log: str,
        source: Source,
        scratch: Database,
        on_entries: Callable[[Rows], None],
    ) -> None:
        self._on_entries = on_entries
        self.stored = Store(source, log)
        self.problems: list[str] = []
        self._service = service
        self._scratch = scratch
        self._replayed = Store(scratch, log)
        self._fold = self._new_fold()
        self._summing = True
        self._sum_of_added = 0

    @property
    def head(self) -> Head:
        return self._fold.head

    async def replay(self, progress: Progress | None) -> None:
        """Raises `LogDamaged` at the first entry that is wrong."""
        recorded = await self.stored.head()
        try:
            if checkpoint := await self._checkpoint():
                await self._check_snapshots(checkpoint, recorded, progress)
        except CachesDamaged as damage:
            self.problems.append(f"{damage} {REMEDY}")
        await self._replay_to(LAST_POSITION, recorded, progress)
        check_head(self.stored.stream, self.head, recorded)

    async def entities(self, entity: Entity[V], start: str = "") -> AsyncIterator[tuple[str, V]]:
        """Those that the replay gave, with keys that begin with `start`."""
        async for rows in self._replayed.walk("caches", pack([entity.name]) + start.encode(), checked=False):
            for rest, value in rows:
                yield start + describe(rest), entity.decode(value)

    async def _check_snapshots(
        self, checkpoint: Checkpoint, recorded: Head, progress: Progress | None
    ) -> None:
        await self._replay_to(checkpoint.position, recorded, progress)
        if self.head.position == min(checkpoint.position, recorded.position) and not await self._sums_agree():
            await self._begin_second_pass()
            await self._replay_to(checkpoint.position, recorded, progress)
            if fault := await first_difference(self.stored, self._replayed):
                self._report(fault)

    async def _checkpoint(self) -> Checkpoint | None:
        """None if the next start-up would drop the snapshots unread."""
        rows = [row async for rows in self.stored.walk("caches", CHECKPOINT, checked=False) for row in rows]
        try:
            checkpoint = msgspec.json.decode(rows[0][1], type=Checkpoint) if rows else None
        except (msgspec.DecodeError, TypeError):
            self._report("#mark cannot be read")
            return None
        return checkpoint if checkpoint and checkpoint.cache_version == self._service.cache_version else None

    async def _replay_to(self, position: int, recorded: Head, progress: Progress | None) -> None:
        async for entries in self.stored.chunks(self.head.position, position):
            for entry in entries:
                await self._fold.replay(entry)
            self._on_entries(LogRows(self.stored.stream, entries))
            if self._fold.unsaved_entries >= _UNSAVED_ENTRIES:
                await self._save()
            if progress:
                progress(self.stored.stream, self.head.position, recorded.position)
        await self._save()

    async def _save(self) -> None:
        unsaved = self._fold.take_unsaved()
        if self._summing:
            self._sum_of_added += sum(map(hash, added_rows(unsaved.added)))
            unsaved.added.clear()
        changes = await unsaved.changes()
        await self._scratch.write_caches(
            lambda session: apply_changes(session, "caches", self.stored.stream, changes)
        )
        self._fold.trim()

    def _new_fold(self) -> Fold:
        return Fold(self._service, self._replayed, Head(), Bounds().cached_entities)

    async def _sums_agree(self) -> bool:
        """Python keys its hash of bytes anew in each process, so rows cannot be made to cancel out."""
        difference = self._sum_of_added
        async for rows in self._replayed.walk("caches", checked=False):
            difference += sum(map(hash, rows))
        try:
            async for rows in self.stored.walk("caches"):
                difference -= sum(map(hash, rows))
        except CachesDamaged:
            return False
        return difference == 0

    async def _begin_second_pass(self) -> None:
        await self._scratch.write_caches(lambda session: drop_caches(session, self.stored.stream))
        self._fold, self._summing = self._new_fold(), False

    def _report(self, fault: str) -> None:
        self.problems.append(
            f"{self.stored.stream} caches, as of position {self.head.position}: {fault}. {REMEDY}"
        )


async def first_difference(stored: Store, replayed: Store) -> str | None:
    """Between two sets of cached rows, or else between the stored ones and their seals."""
    try:
        return await _first_difference(stored, replayed, checked=True)
    except CachesDamaged as damage:
        return await _first_difference(stored, replayed, checked=False) or str(damage.__cause__ or damage)


async def _first_difference(stored: Store, replayed: Store, *, checked: bool) -> str | None:
    """Both come in one order and in chunks of one size, so they pair up until they differ."""
    has_chunks, right_chunks = stored.walk("caches", checked=checked), replayed.walk("caches", checked=False)
    no_rows: list[tuple[bytes, bytes]] = []
    while any(chunks := (await anext(has_chunks, no_rows), await anext(right_chunks, no_rows))):
        for has, should_have in zip_longest(*chunks) if chunks[0] != chunks[1] else ():
            if has == should_have:
                continue
            if has is None or (should_have is not None and should_have[0] < has[0]):
                return f"{describe(should_have[0])} is missing"
            if should_have is None or has[0] < should_have[0]:
                return f"{describe(has[0])} does not come from the log"
            return f"{describe(has[0])} holds {has[1]!r:.200}, not {should_have[1]!r:.200}"
    return None

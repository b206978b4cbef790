"""Checks a log's snapshots: folds its entries again, and compares the saved rows with what that gives."""

from collections.abc import AsyncIterator, Sequence
from itertools import zip_longest
from typing import Any

import msgspec

from tallyhold_core.keys import describe, pack
from tallyhold_core.log import Entry, Head
from tallyhold_core.runtime.dependencies import Bounds
from tallyhold_core.runtime.snapshots.fold import Fold
from tallyhold_core.runtime.snapshots.unsaved import CHECKPOINT, Checkpoint
from tallyhold_core.service import Service
from tallyhold_core.state import Entity, V
from tallyhold_core.storage.chain import head_at
from tallyhold_core.storage.database import CachesDamaged, Database
from tallyhold_core.storage.seals import apply_changes, drop_caches
from tallyhold_core.storage.store import Store

REMEDY = "`tallyhold rebuild` makes them again from the log."
_UNSAVED_ENTRIES = 100_000


class SnapshotAudit:
    """The check of one log's snapshots. It is begun, and then given the entries after its `head`.

    Its own snapshots go to a scratch database, so memory stays bounded however long the log is.
    """

    def __init__(self, service: Service[Any], stored: Store, scratch: Database) -> None:
        self.problems: list[str] = []
        self._service = service
        self._stored = stored
        self._scratch = scratch
        self._replayed = Store(scratch, stored.stream)
        self._fold = self._fold_from(Head())
        self._due: int | None = None
        """The position that the stored snapshots reflect, if they are to be compared."""

    @property
    def head(self) -> Head:
        return self._fold.head

    async def begin(self, latest: int = 0) -> None:
        """It goes on from what an earlier audit left in the scratch database, if not past `latest`."""
        try:
            if checkpoint := await self._checkpoint(self._stored):
                self._due = min(checkpoint.position, max(0, (await self._stored.head()).position))
                latest = min(latest, self._due)
        except CachesDamaged as damage:
            self.problems.append(f"{damage} {REMEDY}")
        if left := await self._checkpoint(self._replayed):
            head = Head(left.position, left.hash)
            if head.position <= latest and head == await head_at(self._stored, head.position):
                self._fold = self._fold_from(head)
        if not self.head.position:
            await self._scratch.write_caches(lambda session: drop_caches(session, self._stored.stream))
        await self._compare_if_due()

    async def take(self, entries: Sequence[Entry]) -> None:
        """Raises `LogDamaged` at the first that cannot be applied."""
        before = entries[0].position - 1
        while (done := self.head.position - before) < len(entries):
            stop = self._due - before if self._due else None
            await self._fold.replay(entries[done:stop])
            await self._compare_if_due()
        if self._fold.unsaved_entries >= _UNSAVED_ENTRIES or self._fold.is_crowded:
            await self.save()

    async def save(self) -> None:
        changes = await self._fold.take_unsaved().changes()
        await self._scratch.write_caches(
            lambda session: apply_changes(session, "caches", self._stored.stream, changes)
        )
        self._fold.trim()

    async def entities(self, entity: Entity[V], start: str = "") -> AsyncIterator[tuple[str, V]]:
        """Those that the replay has given so far, with keys that begin with `start`."""
        if self._fold.unsaved_entries:
            await self.save()
        async for rows in self._replayed.walk("caches", pack([entity.name]) + start.encode(), checked=False):
            for rest, value in rows:
                yield start + describe(rest), entity.decode(value)

    def _fold_from(self, head: Head) -> Fold:
        return Fold(self._service, self._replayed, head, Bounds().cached_entities)

    async def _checkpoint(self, snapshots: Store) -> Checkpoint | None:
        """None if the next start-up would drop the snapshots unread."""
        rows = [row async for rows in snapshots.walk("caches", CHECKPOINT, checked=False) for row in rows]
        try:
            checkpoint = msgspec.json.decode(rows[0][1], type=Checkpoint) if rows else None
        except (msgspec.DecodeError, TypeError):
            self._report("#mark cannot be read")
            return None
        return checkpoint if checkpoint and checkpoint.cache_version == self._service.cache_version else None

    async def _compare_if_due(self) -> None:
        if self.head.position != self._due:
            return
        self._due = None
        await self.save()
        try:
            if fault := await first_difference(self._stored, self._replayed):
                self._report(fault)
        except CachesDamaged as damage:
            self.problems.append(f"{damage} {REMEDY}")

    def _report(self, fault: str) -> None:
        self.problems.append(
            f"{self._stored.stream} caches, as of position {self.head.position}: {fault}. {REMEDY}"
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

"""Checks one stream: replays its log into a scratch database, and compares the saved caches with that."""

from collections.abc import AsyncIterator
from itertools import zip_longest
from typing import Any

import msgspec

from tallyhold_core.keys import describe, pack
from tallyhold_core.log import Head
from tallyhold_core.runtime.fold import Fold
from tallyhold_core.runtime.recovery import check_head
from tallyhold_core.runtime.surroundings import Bounds, Progress
from tallyhold_core.runtime.unsaved import Mark
from tallyhold_core.service import Service
from tallyhold_core.state import Entity, V
from tallyhold_core.storage.database import Database, Source
from tallyhold_core.storage.lease import apply_changes
from tallyhold_core.storage.store import Store

_LAST_POSITION = 2**63 - 1


class Audit:
    """Memory stays bounded however long the log is."""

    def __init__(self, service: Service[Any], stream: str, snapshot: Source, scratch: Database) -> None:
        self.stored = Store(snapshot, stream)
        self.problems: list[str] = []
        self._service = service
        self._scratch = scratch
        self._replayed = Store(scratch, stream)
        self._bounds = Bounds()
        self._fold = Fold(service, self._replayed, Head(), self._bounds.cached_entities)

    @property
    def head(self) -> Head:
        return self._fold.head

    async def replay(self, progress: Progress | None) -> None:
        """Raises `LogDamaged` at the first entry that is wrong."""
        recorded = await self.stored.head()
        mark = await self._mark()
        if mark is not None:
            await self._replay_to(mark.position, recorded, progress)
            if self.head.position == min(mark.position, recorded.position):
                await self._compare_caches()
        await self._replay_to(_LAST_POSITION, recorded, progress)
        check_head(self.stored.stream, self.head, recorded)

    async def entities(self, entity: Entity[V], start: str = "") -> AsyncIterator[tuple[str, V]]:
        """Those that the replay gave, with keys that begin with `start`."""
        async for rows in self._replayed.walk("caches", pack([entity.name]) + start.encode()):
            for rest, value in rows:
                yield start + describe(rest), entity.decode(value)

    async def _mark(self) -> Mark | None:
        """None if the next start-up would drop the caches unread."""
        try:
            mark = await Mark.read(self.stored)
        except (msgspec.DecodeError, TypeError):
            self._report_cache("#mark", "cannot be read")
            return None
        return mark if mark and mark.cache_version == self._service.cache_version else None

    async def _replay_to(self, position: int, recorded: Head, progress: Progress | None) -> None:
        async for entries in self.stored.chunks(self.head.position, position):
            for entry in entries:
                await self._fold.replay(entry)
            if self._fold.unsaved_entries >= self._bounds.unsaved_entries:
                await self._save()
            if progress:
                progress(self.stored.stream, self.head.position, recorded.position)
        await self._save()

    async def _save(self) -> None:
        changes = await self._fold.take_unsaved().changes()
        await self._scratch.write_caches(
            lambda session: apply_changes(session, "caches", self.stored.stream, changes)
        )
        self._fold.trim()

    async def _compare_caches(self) -> None:
        """Both come in one order and in chunks of one size, so they pair up until they differ."""
        replayed = self._replayed.walk("caches")
        async for chunk in self.stored.walk("caches"):
            if self._differ(chunk, await anext(replayed, [])):
                return
        self._differ([], await anext(replayed, []))

    def _differ(self, stored: list[tuple[bytes, bytes]], replayed: list[tuple[bytes, bytes]]) -> bool:
        for has, should_have in zip_longest(stored, replayed) if stored != replayed else ():
            if has == should_have:
                continue
            if has is None or (should_have is not None and should_have[0] < has[0]):
                self._report_cache(describe(should_have[0]), "is missing")
            elif should_have is None or has[0] < should_have[0]:
                self._report_cache(describe(has[0]), "does not come from the log")
            else:
                self._report_cache(describe(has[0]), f"holds {has[1]!r:.200}, not {should_have[1]!r:.200}")
            return True
        return False

    def _report_cache(self, key: str, fault: str) -> None:
        self.problems.append(
            f"{self.stored.stream} caches, as of position {self.head.position}: {key} {fault}."
            " `tallyhold rebuild` makes them again from the log."
        )

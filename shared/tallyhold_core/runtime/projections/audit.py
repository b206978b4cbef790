"""Checks a log's projections: builds them again from its entries, and compares the saved rows."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from tallyhold_contracts.messages import Event
from tallyhold_core.log import Entry, Head
from tallyhold_core.projection import Logged, Projection
from tallyhold_core.runtime.projections.building import Batch, Builder, StoredTables
from tallyhold_core.runtime.snapshots.audit import REMEDY, first_difference
from tallyhold_core.runtime.snapshots.unsaved import added_rows
from tallyhold_core.service import EventView
from tallyhold_core.storage import builds
from tallyhold_core.storage.builds import Checkpoint
from tallyhold_core.storage.database import Database, Session, Source, StorageError
from tallyhold_core.storage.seals import Changes
from tallyhold_core.storage.store import Store

Kinds = tuple[type[Event] | type[EventView], ...]

_BATCH_BYTES = 48 * 2**20
"""About how much memory a batch takes. It is large, since a projection pays for each entity in each."""
_BYTES_AN_EVENT = 200
_MODEL_TIMES_A_VIEW = 4
_UNSAVED_BATCHES = 6
_UNSAVED_ROWS = 100_000


class ProjectionAudit:
    """The check of one projection, which is built again up to the checkpoint `due` of its saved rows.

    Nobody reads this build, so its entities stay decoded in memory from batch to batch. They go to a scratch
    database only now and then, to keep that memory bounded.
    """

    def __init__(
        self, builder: Builder, stored: Store, due: Head, scratch: Database, saved: Checkpoint
    ) -> None:
        self.projection = builder.projection
        self.head = saved.head
        self.due = due
        self.problem: str | None = None
        self._log = builder.log.stream
        self._stored = stored
        self._scratch = scratch
        self._saved = saved
        self._tables: StoredTables | None = None
        self._unsaved: Changes = {}
        self._unsaved_batches = 0

    @classmethod
    async def begin(
        cls, projection: Projection, log: str, source: Source, scratch: Database
    ) -> "ProjectionAudit | None":
        """None if it would be built again unread. It goes on from what an earlier audit left in `scratch`."""
        builder = Builder(projection, Store(source, log))
        if not (stored := await builder.checkpoint(source)):
            return None
        saved = await builder.checkpoint(scratch)
        if not saved or saved.head.position > stored.head.position:
            saved = await builder.builds.begin(scratch, "audit")
        return cls(builder, Store(source, stored.build), stored.head, scratch, saved)

    async def take(self, batch: Sequence[Logged[Any]], end: Head) -> None:
        """The batch has all of the projection's events after `head`, as far as the entry `end`."""
        last = min(end, self.due)
        if self.problem or last.position <= self.head.position:
            return
        start, stop = (bisect_right(batch, each.position, key=itemgetter(0)) for each in (self.head, last))

        def project(session: Session) -> int:
            tables = self._tables = self._tables or StoredTables(session, self._saved.build)
            if start < stop:
                self.projection.project(tables, batch[start:stop])
            self._unsaved.update(added_rows(tables.added))
            tables.added.clear()
            return len(self._unsaved) + tables.held

        try:
            rows = await self._scratch.read(project)
        except StorageError:
            raise
        except Exception as fault:  # An entry was forged, or it fails on a batch that is cut otherwise.
            self.give_up(fault)
            return
        self.head = last
        self._unsaved_batches += 1
        if rows >= _UNSAVED_ROWS or self._unsaved_batches >= _UNSAVED_BATCHES:
            await self._save()

    def give_up(self, fault: Exception) -> None:
        self._report(f"it cannot be built again from position {self.head.position + 1}: {fault!r:.200}.")

    async def compare(self) -> None:
        """Once it has taken every entry up to `due`."""
        if not self.problem:
            await self._save()
            if fault := await first_difference(self._stored, Store(self._scratch, self._saved.build)):
                self._report(f"{fault}. {REMEDY}")

    async def _save(self) -> None:
        if tables := self._tables:
            self._unsaved |= await self._scratch.read(lambda _: tables.changes(self.projection))
            await builds.save(self._scratch, self._saved, self.head, self._unsaved)
            self._saved = self._saved._replace(head=self.head)
            self._tables, self._unsaved, self._unsaved_batches = None, {}, 0

    def _report(self, fault: str) -> None:
        self.problem = (
            f"{self._log} projection {self.projection.name}, as of position {self.due.position}: {fault}"
        )


class Batcher:
    """Gathers a log's events into large batches. Each is decoded once for the audits that read it alike."""

    def __init__(self, audits: Sequence[ProjectionAudit]) -> None:
        self._audits = audits
        self._events: dict[Kinds, list[Logged[Any]]] = defaultdict(list)
        self._last = Head()
        self._bytes = 0

    async def take(self, entries: Sequence[Entry]) -> None:
        readers = defaultdict[Kinds, list[ProjectionAudit]](list)
        for audit in self._audits:
            if not audit.problem and entries[0].position <= audit.due.position:
                readers[tuple(audit.projection.events)].append(audit)
        characters = sum([len(entry.body) for entry in entries])
        for kinds, audits in readers.items():
            try:
                self._events[kinds] += Batch(entries).events(audits[0].projection, 0)
            except (ValueError, LookupError) as fault:
                for audit in audits:
                    audit.give_up(fault)
            is_light = all(issubclass(kind, EventView) for kind in kinds)
            self._bytes += (characters + _BYTES_AN_EVENT * len(entries)) * (
                1 if is_light else _MODEL_TIMES_A_VIEW
            )
        self._last = Head(entries[-1].position, entries[-1].hash)
        if self._bytes >= _BATCH_BYTES:
            await self.flush()

    async def flush(self) -> None:
        for audit in self._audits:
            await audit.take(self._events[tuple(audit.projection.events)], self._last)
        self._events.clear()
        self._bytes = 0

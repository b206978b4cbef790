"""Checks a log's projections: builds them again from its entries, and compares the saved rows."""

from collections.abc import Sequence

from tallyhold_core.log import Entry, Head
from tallyhold_core.projection import Projection
from tallyhold_core.runtime.projections.building import Batch, Builder, StoredTables
from tallyhold_core.runtime.snapshots.audit import REMEDY, first_difference
from tallyhold_core.runtime.snapshots.unsaved import added_rows
from tallyhold_core.storage import builds
from tallyhold_core.storage.builds import Checkpoint
from tallyhold_core.storage.database import Database, Session, Source, StorageError
from tallyhold_core.storage.seals import Changes
from tallyhold_core.storage.store import Store

_BATCH_ENTRIES = 49_999
_BATCH_CHARACTERS = 16 * 2**20
_UNSAVED_BATCHES = 10
_UNSAVED_ROWS = 100_000


class ProjectionAudit:
    """The check of one projection, which is built again up to the position `due` of its saved rows.

    Nobody reads this build, so its entities stay decoded in memory from batch to batch. They go to a scratch
    database only now and then, to keep that memory bounded.
    """

    def __init__(
        self, builder: Builder, stored: Store, due: int, scratch: Database, saved: Checkpoint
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
        return cls(builder, Store(source, stored.build), stored.head.position, scratch, saved)

    async def take(self, batch: Batch) -> None:
        """The batch holds the entry after `head`, or ends before it."""
        last = min(batch.entries[-1].position, self.due)
        if self.problem or last <= self.head.position:
            return

        def project(session: Session) -> int:
            tables = self._tables = self._tables or StoredTables(session, self._saved.build)
            events = batch.events(self.projection, self.head.position)
            if events and events[-1].position > last:
                events = [each for each in events if each.position <= last]
            if events:
                self.projection.project(tables, events)
            self._unsaved.update(added_rows(tables.added))
            tables.added.clear()
            return len(self._unsaved) + tables.held

        try:
            rows = await self._scratch.read(project)
        except StorageError:
            raise
        except Exception as fault:  # An entry was forged, or it fails on a batch that is cut otherwise.
            self._report(f"it cannot be built again up to position {last}: {fault!r:.200}.")
            return
        self.head = Head(last, batch.entries[last - batch.entries[0].position].hash)
        self._unsaved_batches += 1
        if rows >= _UNSAVED_ROWS or self._unsaved_batches >= _UNSAVED_BATCHES:
            await self._save()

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
        self.problem = f"{self._log} projection {self.projection.name}, as of position {self.due}: {fault}"


class Batcher:
    """Gathers a log's entries into large batches, each of which is decoded once for all of the audits."""

    def __init__(self, audits: Sequence[ProjectionAudit]) -> None:
        self._audits = audits
        self._entries: list[Entry] = []
        self._characters = 0

    async def take(self, entries: Sequence[Entry]) -> None:
        if any(entries[0].position <= each.due for each in self._audits):
            self._entries += entries
            self._characters += sum([len(entry.body) for entry in entries])
            if len(self._entries) >= _BATCH_ENTRIES or self._characters >= _BATCH_CHARACTERS:
                await self.flush()

    async def flush(self) -> None:
        batch, self._entries, self._characters = Batch(self._entries), [], 0
        for audit in self._audits if batch.entries else ():
            await audit.take(batch)

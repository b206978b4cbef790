"""Moves projections on through a log, a batch at a time. Serving and `rebuild` both use this."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import Any

from tallyhold_core.log import Entry, EventTypes, Head
from tallyhold_core.projection import Logged, Projection
from tallyhold_core.runtime.dependencies import Progress
from tallyhold_core.runtime.snapshots.unsaved import changed_rows
from tallyhold_core.state import Entity, EntityKey, Slot, Tables, V, pack_slot
from tallyhold_core.storage import builds
from tallyhold_core.storage.builds import Builds, Checkpoint
from tallyhold_core.storage.database import Database, Session, Source
from tallyhold_core.storage.seals import SHELVES, BrokenSeal, Changes
from tallyhold_core.storage.store import Store

_READ_ENTRIES = 1000
_BATCH_CHARACTERS = 20 * 2**20
_logged = partial(tuple.__new__, Logged)


class Batch:
    """Entries of a log, in order. They are decoded once for all the projections that read them alike."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self._decoded = cache(partial(_decode, entries))

    @classmethod
    async def read(cls, log: Store, after: int, upto: int) -> "Batch":
        """It ends sooner if the entries are long."""
        entries: list[Entry] = []
        size = 0
        while size < _BATCH_CHARACTERS and (
            more := await log.entries(after + len(entries), upto, _READ_ENTRIES)
        ):
            entries += more
            size += sum([len(entry.body) for entry in more])
            if entries[-1].position == upto:
                break
        return cls(entries)

    def events(self, projection: Projection, after: int) -> Sequence[Logged[Any]]:
        events = self._decoded(*projection.events)
        return events[bisect_right(events, after, key=itemgetter(0)) :]


def _decode(entries: Sequence[Entry], *kinds: Any) -> list[Logged[Any]]:
    types = EventTypes(kinds)
    return [
        _logged((position, at, types.decode(kind, version, body)))
        for position, at, kind, version, body, _, _ in entries
        if kind in types
    ]


class Builder:
    """One projection of one log. It holds nothing between batches, so any process may take the next.

    One that works `beside` the build in use makes another, which nobody reads until it is adopted.
    """

    def __init__(self, projection: Projection, log: Store, *, beside: bool = False) -> None:
        self.projection = projection
        self.log = log
        self.builds = Builds(log.stream, projection.name, projection.version, *["next"] * beside)

    def __str__(self) -> str:
        return f"the {self.projection.name} projection of {self.log.stream}"

    async def checkpoint(self, rows: Source) -> Checkpoint | None:
        """None unless there is a sound one, which is of this log and not of another or a later."""
        checkpoint = await self.builds.checkpoint(rows)
        return checkpoint if checkpoint and await self.is_of_this_log(checkpoint) else None

    async def is_of_this_log(self, checkpoint: Checkpoint) -> bool:
        position, digest = checkpoint.head
        return not position or [entry.hash for entry in await self.log.entries_at([position])] == [digest]

    async def take(self, rows: Database, checkpoint: Checkpoint, batch: Batch) -> Checkpoint | None:
        """Project what the batch has after the checkpoint. None if another process got there first.

        Raises `BrokenSeal` if it meets a damaged row.
        """
        if not batch.entries or batch.entries[-1].position <= checkpoint.head.position:
            return checkpoint

        def project(session: Session) -> Changes:
            tables = StoredTables(session, checkpoint.build)
            if events := batch.events(self.projection, checkpoint.head.position):
                self.projection.project(tables, events)
            return tables.changes(self.projection)

        try:
            changes = await rows.read(project)
        except Exception:
            if await self.checkpoint(rows) != checkpoint:  # Then it read rows from two moments.
                return None
            raise
        head = Head(batch.entries[-1].position, batch.entries[-1].hash)
        return (
            Checkpoint(checkpoint.build, head) if await builds.save(rows, checkpoint, head, changes) else None
        )


async def build_anew(
    builders: Mapping[Builder, int],
    rows: Database,
    new_name: Callable[[], str],
    batch_entries: int,
    progress: Progress | None,
    begun: Mapping[Builder, Checkpoint] | None = None,
) -> dict[Builder, Checkpoint]:
    """Projections of one log, each up to its own position: from nothing, unless it was `begun` before."""
    checkpoints = {
        each: (begun or {}).get(each) or await each.builds.begin(rows, new_name()) for each in builders
    }
    while behind := {each: upto for each, upto in builders.items() if checkpoints[each].head.position < upto}:
        after = min(checkpoints[each].head.position for each in behind)
        log = next(iter(behind)).log
        batch = await Batch.read(log, after, min(after + batch_entries, *behind.values()))
        for each in behind:
            try:  # A server that starts meanwhile sweeps away what it does not know.
                taken = await each.take(rows, checkpoints[each], batch)
            except BrokenSeal:
                taken = None
            checkpoints[each] = taken or await each.builds.begin(rows, new_name())
        if progress:
            progress(f"{log.stream} projections", after + len(batch.entries), max(builders.values()))
    return checkpoints


class StoredTables(Tables):
    """They read the database at once, since a projection has a thread to itself."""

    def __init__(self, session: Session, build: str) -> None:
        super().__init__(lambda entity, slot: self.each(entity, [slot[1]])[0])
        self._session = session
        self._build = build
        self._stored: dict[Slot, Any] = {}

    @property
    def held(self) -> int:
        """About how many entities are in memory."""
        return max(len(self._stored), len(self.changed))

    def each(self, entity: Entity[V], keys: Iterable[EntityKey]) -> list[V]:
        stored, changed = self._stored, self.changed
        slots = [(entity.name, key) for key in keys]
        if missing := {pack_slot(slot): slot for slot in slots if slot not in stored}:
            stored.update(dict.fromkeys(missing.values(), entity.blank))
            for key, value in SHELVES["caches"].among(self._session, self._build, sorted(missing)):
                stored[missing[key]] = entity.decode(value)
        return [changed[slot] if slot in changed else stored[slot] for slot in slots]

    def changes(self, projection: Projection) -> Changes:
        entities = {each.name: each for each in projection.tables if isinstance(each, Entity)}
        for name, entity in entities.items():
            if entity.rows:  # Those of the value before must go.
                self.load(entity, [key for kind, key in self.changed if kind == name])
        outdated: list[bytes] = []
        changes = dict(changed_rows(entities, self._stored, self.changed, self.added, outdated))
        return dict.fromkeys(outdated) | changes

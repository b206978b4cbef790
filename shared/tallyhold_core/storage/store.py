"""Reads one log's rows, each checked against its hash or seal. Writing takes a lease: see `lease.py`."""

import heapq
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tallyhold_contracts.refusals import Verdict
from tallyhold_core.keys import END
from tallyhold_core.log import FIRST_PREVIOUS, Entry, Head, LogDamaged, check_entry, entry_of
from tallyhold_core.storage.database import CachesDamaged, Corrupt, Session, Source, StorageError, T
from tallyhold_core.storage.seals import SEALED_OUTCOMES, SHELVES, BrokenSeal, Shelf, StoredOutcome, seal_of

CHUNK_ENTRIES = 2000
LAST_POSITION = 2**63 - 1
VERSIONS = "#terms"
"""Holds the version of each log's caches: see `snapshots.py`."""

_BRIEF_ENTRIES = 16
_RANGE = (
    "SELECT position, at, type, version, body, hash FROM log"
    " WHERE stream = ? AND position >= ? AND position <= ? ORDER BY position LIMIT ?"
)
_ENTRIES_AT = (
    "SELECT position, at, type, version, body,"
    " (SELECT hash FROM log AS other WHERE other.stream = log.stream AND other.position = log.position - 1),"
    " hash FROM log WHERE stream = ? AND position"
)


class Outcome(NamedTuple):
    """How a request was first answered. `position` is set if the answer was the event there."""

    fingerprint: bytes
    verdict: Verdict
    position: int | None
    body: bytes


class Stream(NamedTuple):
    """A log's own row. `at` is its game time, and `published` how far its outbox has come."""

    name: str
    term: int
    owner: str | None
    renewals: int
    position: int
    hash: bytes
    at: int
    published: int
    spent: int
    suspect: int
    seal: int

    @property
    def head(self) -> Head:
        return Head(self.position, self.hash)

    @property
    def right_seal(self) -> int:
        return seal_of(self.name, self.position, self.hash, self.at, self.published, self.spent)

    def check(self) -> None:
        if self.seal != self.right_seal:
            raise LogDamaged(self.name, None, "its row in streams is altered")


def select_streams(session: Session) -> dict[str, Stream]:
    columns = "stream, term, owner, renewals, position, hash, at, published, spent, suspect, seal"
    streams = {str(row[0]): Stream(*row) for row in session.run(f"SELECT {columns} FROM streams")}
    return dict(sorted(streams.items()))


def seal_stream(session: Session, name: str) -> None:
    """After its row was changed other than by a commit."""
    if row := select_streams(session).get(name):
        session.run("UPDATE streams SET seal = ? WHERE stream = ?", row.right_seal, name)


def select_version(session: Session, stream: str) -> bytes | None:
    rows = session.run("SELECT value FROM caches WHERE stream = ? AND key = ?", VERSIONS, stream.encode())
    return rows[0][0] if rows and isinstance(rows[0][0], bytes) else None


class Store:
    """One log's entries, outcomes, records and caches.

    Damage to the caches raises `CachesDamaged`, and any other `LogDamaged`.
    """

    def __init__(self, source: Source, stream: str) -> None:
        self._source = source
        self.stream = stream
        self.caches_version = b""
        """The caches were last saved as this, and can be no older."""
        self.on_damage: Callable[[Exception], None] | None = None
        """If it is set, it is told of damage, and the reader meets a plain `StorageError`."""

    async def row(self) -> Stream | None:
        return (await self._read(select_streams, brief=True)).get(self.stream)

    async def head(self) -> Head:
        row = await self.row()
        return row.head if row else Head()

    async def entries(self, after: int, upto: int, limit: int = CHUNK_ENTRIES) -> list[Entry]:
        def read(session: Session) -> list[Entry]:
            entries = self._select_entries(session, after, upto, limit)
            if len(entries) < min(limit, upto - after):
                last = min(upto, after + limit, self._last_position(session))
                entries = self._select_entries(session, after, upto, limit)  # It may have grown meanwhile.
            else:
                last = after + len(entries)
            for position, entry in enumerate(entries, after + 1):
                check_entry(self.stream, position, entry)
            if after + len(entries) < last:
                raise LogDamaged(self.stream, after + len(entries) + 1, "the entry is missing")
            return entries

        return await self._read(read)

    async def chunks(self, after: int = 0, upto: int | None = None) -> AsyncIterator[list[Entry]]:
        """The log in order, as far as its head is now, without ever holding much of it."""
        upto = (await self.head()).position if upto is None else upto
        while after < upto and (entries := await self.entries(after, upto)):
            yield entries
            after = entries[-1].position

    async def entries_at(self, positions: Sequence[int]) -> list[Entry]:
        return await self._read(
            lambda session: self._entries_at(session, positions), brief=len(positions) <= _BRIEF_ENTRIES
        )

    async def has_hash(self, digest: bytes) -> bool:
        statement = "SELECT 1 FROM log WHERE stream = ? AND hash = ? LIMIT 1"
        return bool(await self._read(lambda session: session.run(statement, self.stream, digest)))

    async def unanswered(self, kind: str) -> list[Entry]:
        """The first entries of a type that are no key's outcome."""
        counting = "SELECT count(position) FROM outcomes WHERE stream = ?"
        statement = (
            "SELECT position FROM log WHERE stream = ? AND type = ?"
            " EXCEPT SELECT position FROM outcomes WHERE stream = ? ORDER BY 1 LIMIT ?"
        )
        ((answered,),) = await self._read(lambda session: session.run(counting, self.stream))
        if answered == (await self.head()).position:
            return []
        rows = await self._read(
            lambda session: session.run(statement, self.stream, kind, self.stream, CHUNK_ENTRIES)
        )
        return sorted(await self.entries_at([position for (position,) in rows]))

    async def position_at(self, micros: int) -> int:
        """The first position from a time on. Time never runs backward in a log, so this needs no index."""

        def search(session: Session) -> int:
            low, high = 1, self._last_position(session) + 1
            while low < high:
                middle = (low + high) // 2
                if self._entries_at(session, [middle])[0].at < micros:
                    low = middle + 1
                else:
                    high = middle
            return low

        return await self._read(search, brief=True)

    async def outcomes(self, keys: Sequence[str]) -> dict[str, Outcome]:
        def read(session: Session) -> dict[str, Outcome]:
            rows = SEALED_OUTCOMES.among(session, self.stream, list(dict.fromkeys(keys)))
            positions = [position for _, _, _, position, body, _ in rows if not body]
            events = {each.position: each.body.encode() for each in self._entries_at(session, positions)}
            return {
                key: Outcome(fingerprint, Verdict(verdict), position, body or events[position])
                for key, fingerprint, verdict, position, body, _ in rows
            }

        return await self._read(read, "outcomes", brief=True)

    async def walk_outcomes(self, after: int | None = None) -> AsyncIterator[list[StoredOutcome]]:
        """Every one, or those with a number past `after`, in the order of their keys and in chunks."""
        later = "SELECT key FROM outcomes WHERE stream = ? AND key > ? AND number > ? ORDER BY key LIMIT ?"
        last: str | None = None

        def next_chunk(session: Session) -> list[StoredOutcome]:
            if after is None:
                rows = SEALED_OUTCOMES.between(session, self.stream, last or "", None, CHUNK_ENTRIES)
            else:
                keys = session.run(later, self.stream, last or "", after, CHUNK_ENTRIES)
                rows = SEALED_OUTCOMES.among(session, self.stream, [key for (key,) in keys])
            return [StoredOutcome._make(row) for row in rows if row[0] != last]

        while rows := await self._read(next_chunk, "outcomes"):
            yield rows
            last = rows[-1].key

    async def get(self, shelf: Shelf, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        among = SHELVES[shelf].among
        return dict(await self._read(lambda session: among(session, self.stream, keys), shelf, brief=True))

    async def scan(
        self,
        shelf: Shelf,
        prefixes: Sequence[bytes],
        limit: int,
        *,
        start: bytes = b"",
        stop: bytes = END,
        descending: bool = False,
        limit_each: int | None = None,
    ) -> list[tuple[bytes, bytes]]:
        """Rows under any of the prefixes, as the rest of the key and the value, in the order of that rest."""

        def under(session: Session, prefix: bytes) -> Iterator[tuple[bytes, bytes]]:
            """In growing steps, so that a page over many prefixes does not read a page under each."""
            low, high, left = prefix + start, prefix + stop, limit_each or limit
            step = limit // len(prefixes) + 1
            while step := min(step, left):
                rows = SHELVES[shelf].between(session, self.stream, low, high, step, descending=descending)
                yield from ((key[len(prefix) :], value) for key, value in rows)
                if len(rows) < step:
                    return
                low, high = (low, rows[-1][0]) if descending else (rows[-1][0] + b"\0", high)
                left, step = left - step, 4 * step

        def merge(session: Session) -> list[tuple[bytes, bytes]]:
            runs = [under(session, prefix) for prefix in prefixes]
            return list(islice(heapq.merge(*runs, reverse=descending), limit))

        return await self._read(merge, shelf)

    async def walk(
        self, shelf: Shelf, prefix: bytes = b"", *, checked: bool = True
    ) -> AsyncIterator[list[tuple[bytes, bytes]]]:
        """Every row under a prefix, in order and in chunks. Unchecked, it shows damaged rows as they are."""
        statement = (
            f"SELECT key, value FROM {shelf} WHERE stream = ? AND key >= ? AND key < ? ORDER BY key LIMIT ?"
        )
        low = prefix

        def next_chunk(session: Session) -> list[tuple[bytes, bytes]]:
            bounds = (self.stream, low, prefix + END, CHUNK_ENTRIES)
            return SHELVES[shelf].between(session, *bounds) if checked else session.run(statement, *bounds)

        while rows := await self._read(next_chunk, shelf):
            yield [(key[len(prefix) :], value) for key, value in rows] if prefix else rows
            low = rows[-1][0] + b"\0"

    def _last_position(self, session: Session) -> int:
        row = select_streams(session).get(self.stream)
        if row:
            row.check()
        return row.position if row else 0

    def _select_entries(self, session: Session, after: int, upto: int, limit: int) -> list[Entry]:
        """It reads the row at `after` too, for its hash."""
        rows = session.run(_RANGE, self.stream, after or 1, upto, limit + bool(after))
        previous = FIRST_PREVIOUS
        if after and rows:
            first, *_, previous = rows.pop(0)
            if first != after:
                raise LogDamaged(self.stream, after, "the entry is missing")
        return [
            entry_of((position, at, kind, version, body, previous, previous := digest))
            for position, at, kind, version, body, digest in rows
        ]

    def _entries_at(self, session: Session, positions: Sequence[int]) -> list[Entry]:
        def select() -> dict[int, Entry]:
            rows = session.run_among([_ENTRIES_AT], self.stream, positions)
            return {row[0]: Entry._make(row) for row in rows}

        found = select()
        if found.keys() != set(positions):
            last, found = self._last_position(session), select()  # It may have grown meanwhile.
            for position in sorted(each for each in positions if 0 < each <= last and each not in found):
                raise LogDamaged(self.stream, position, "the entry is missing")
        if 1 in found:
            found[1] = found[1]._replace(previous=FIRST_PREVIOUS)
        for position, entry in found.items():
            if entry.previous is None:
                raise LogDamaged(self.stream, position - 1, "the entry is missing")
            check_entry(self.stream, position, entry)
        return list(found.values())

    async def _read(self, work: Callable[[Session], T], table: str = "log", *, brief: bool = False) -> T:
        saved_as = self.caches_version if table == "caches" else b""

        def read(session: Session) -> T:
            result = work(session)
            # Rows that were lost or put back together with their seals still agree with them.
            if saved_as and (select_version(session, self.stream) or b"") < saved_as:
                raise CachesDamaged(f"The caches of {self.stream} have lost what was saved.")
            return result

        damage: Exception
        try:
            return await self._source.read(read, brief=brief)
        except (LogDamaged, CachesDamaged) as fault:
            damage = fault
        except (BrokenSeal, Corrupt) as fault:
            cause = fault.__cause__ or fault
            if table == "caches":
                damage = CachesDamaged(f"The caches of {self.stream} are damaged: {cause}.")
                damage.__cause__ = cause
            else:
                damage = LogDamaged(self.stream, None, f"in its {table}, {cause}")
        if self.on_damage is None:
            raise damage
        self.on_damage(damage)
        raise StorageError(f"{self.stream} has met damaged data.")

"""Reads one stream's rows. Writing them takes its lease: see `lease.py`."""

import heapq
from collections.abc import AsyncIterator, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from tallyhold_contracts.refusals import Verdict
from tallyhold_core.keys import END
from tallyhold_core.log import Entry, Head
from tallyhold_core.storage.database import Session, Source

Shelf = Literal["records", "caches"]
"""The two tables of values by packed key."""

CHUNK_ENTRIES = 2000

_ENTRIES = "SELECT position, at, type, version, body, previous, hash FROM log WHERE stream = ?"
_OUTCOMES = """
SELECT o.key, o.fingerprint, o.verdict, o.position, o.body, l.body FROM outcomes o
LEFT JOIN log l ON l.stream = o.stream AND l.position = o.position WHERE o.stream = ? AND o.key"""


class Outcome(NamedTuple):
    """How a request was first answered. `position` is set if the answer was the event there."""

    fingerprint: bytes
    verdict: Verdict
    position: int | None
    body: bytes


class Stream(NamedTuple):
    """A stream's own row. `at` is its game time, and `published` how far its outbox has come."""

    name: str
    term: int
    owner: str | None
    beat: int
    position: int
    hash: bytes
    at: int
    published: int

    @property
    def head(self) -> Head:
        return Head(self.position, self.hash)


def select_streams(session: Session) -> dict[str, Stream]:
    rows = session.run("SELECT stream, term, owner, beat, position, hash, at, published FROM streams")
    return {row[0]: Stream(*row) for row in sorted(rows)}


class Store:
    """One stream's log, outcomes, records and caches."""

    def __init__(self, source: Source, stream: str) -> None:
        self._source = source
        self.stream = stream

    async def head(self) -> Head:
        row = (await self._source.read(select_streams, brief=True)).get(self.stream)
        return row.head if row else Head()

    async def entries(self, after: int, upto: int, limit: int = CHUNK_ENTRIES) -> list[Entry]:
        statement = f"{_ENTRIES} AND position > ? AND position <= ? ORDER BY position LIMIT ?"
        rows = await self._source.read(lambda s: s.run(statement, self.stream, after, upto, limit))
        return list(map(Entry._make, rows))

    async def chunks(self, after: int = 0, upto: int | None = None) -> AsyncIterator[list[Entry]]:
        """The log in order, as far as its head is now, without ever holding much of it."""
        upto = (await self.head()).position if upto is None else upto
        while after < upto and (entries := await self.entries(after, upto)):
            yield entries
            after = entries[-1].position

    async def entries_at(self, positions: Sequence[int]) -> list[Entry]:
        statement = f"{_ENTRIES} AND position"
        rows = await self._source.read(lambda s: s.run_among(statement, self.stream, positions), brief=True)
        return list(map(Entry._make, rows))

    async def has_hash(self, digest: bytes) -> bool:
        statement = "SELECT 1 FROM log WHERE stream = ? AND hash = ? LIMIT 1"
        return bool(await self._source.read(lambda session: session.run(statement, self.stream, digest)))

    async def unanswered(self) -> list[Entry]:
        """The first entries that are no key's outcome."""
        counting = "SELECT count(position) FROM outcomes WHERE stream = ?"
        listing = (
            "SELECT position FROM log WHERE stream = ? EXCEPT SELECT position FROM outcomes WHERE stream = ?"
            " ORDER BY 1 LIMIT ?"
        )
        ((answered,),) = await self._source.read(lambda session: session.run(counting, self.stream))
        if answered == (await self.head()).position:
            return []
        rows = await self._source.read(
            lambda session: session.run(listing, self.stream, self.stream, CHUNK_ENTRIES)
        )
        return sorted(await self.entries_at([position for (position,) in rows]))

    async def position_at(self, micros: int) -> int:
        """The first position from a time on. Time never runs backward in a log, so this needs no index."""
        statement = "SELECT at FROM log WHERE stream = ? AND position = ?"

        def search(session: Session) -> int:
            low, high = 1, select_streams(session)[self.stream].position + 1
            while low < high:
                middle = (low + high) // 2
                if session.run(statement, self.stream, middle)[0][0] < micros:
                    low = middle + 1
                else:
                    high = middle
            return low

        return await self._source.read(search, brief=True)

    async def outcomes(self, keys: Sequence[str]) -> dict[str, Outcome]:
        rows = await self._source.read(lambda s: s.run_among(_OUTCOMES, self.stream, keys), brief=True)
        return {
            key: Outcome(fingerprint, Verdict(verdict), position, body or event.encode())
            for key, fingerprint, verdict, position, body, event in rows
        }

    async def get(self, shelf: Shelf, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        statement = f"SELECT key, value FROM {shelf} WHERE stream = ? AND key"
        return dict(await self._source.read(lambda s: s.run_among(statement, self.stream, keys), brief=True))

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
        statement = (
            f"SELECT key, value FROM {shelf} WHERE stream = ? AND key >= ? AND key < ?"
            f" ORDER BY key {'DESC' if descending else 'ASC'} LIMIT ?"
        )

        def under(session: Session, prefix: bytes) -> Iterator[tuple[bytes, bytes]]:
            """In growing steps, so that a page over many prefixes does not read a page under each."""
            low, high, left = prefix + start, prefix + stop, limit_each or limit
            step = limit // len(prefixes) + 1
            while step := min(step, left):
                rows = session.run(statement, self.stream, low, high, step)
                yield from ((key[len(prefix) :], value) for key, value in rows)
                if len(rows) < step:
                    return
                low, high = (low, rows[-1][0]) if descending else (rows[-1][0] + b"\0", high)
                left, step = left - step, 4 * step

        def merge(session: Session) -> list[tuple[bytes, bytes]]:
            runs = [under(session, prefix) for prefix in prefixes]
            return list(islice(heapq.merge(*runs, reverse=descending), limit))

        return await self._source.read(merge)

    async def walk(self, shelf: Shelf, prefix: bytes = b"") -> AsyncIterator[list[tuple[bytes, bytes]]]:
        """Every row under a prefix, in order and in chunks."""
        statement = (
            f"SELECT key, value FROM {shelf} WHERE stream = ? AND key >= ? AND key < ? ORDER BY key LIMIT ?"
        )
        low = prefix

        def next_chunk(session: Session) -> list[tuple[bytes, bytes]]:
            return session.run(statement, self.stream, low, prefix + END, CHUNK_ENTRIES)

        while rows := await self._source.read(next_chunk):
            yield [(key[len(prefix) :], value) for key, value in rows] if prefix else rows
            low = rows[-1][0] + b"\0"

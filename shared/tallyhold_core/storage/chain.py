"""Reads a log to its end as one hash chain."""

from collections.abc import AsyncIterator, Iterable

from tallyhold_core.log import Entry, Head, check_head, check_link
from tallyhold_core.storage.store import LAST_POSITION, Store


async def walk_chain(log: Store, head: Head, stops: Iterable[int] = ()) -> AsyncIterator[list[Entry]]:
    """The entries after `head`, in chunks that end at each of the `stops`. Read it through a snapshot.

    Raises `LogDamaged` at the first that is wrong, or if the log does not end as its last commit recorded.
    """
    position, digest = head
    for stop in sorted({*stops, LAST_POSITION}):
        async for entries in log.chunks(position, stop):
            for entry in entries:
                if entry.previous != digest:
                    check_link(log.stream, Head(entry.position - 1, digest), entry)
                digest = entry.hash
            position = entries[-1].position
            yield entries
    check_head(log.stream, Head(position, digest), await log.head())


async def head_at(log: Store, position: int) -> Head:
    """The head that a log had at a position, or that of an empty log if it has not come so far."""
    found = await log.entries_at([position]) if position else []
    return Head(position, found[0].hash) if found else Head()

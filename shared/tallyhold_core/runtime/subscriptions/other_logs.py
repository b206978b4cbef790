"""Reads one event of another service's log straight from the database, where it is too long to be sent."""

from functools import lru_cache

from tallyhold_contracts.messages import Event
from tallyhold_core.log import EventTypes, LogDamaged
from tallyhold_core.storage.database import Database, StorageError
from tallyhold_core.storage.store import Store


async def read_event(database: Database, log: str, position: int, kinds: frozenset[type[Event]]) -> Event:
    """Damage there is only a `StorageError`: the reader's own log is sound, and must not be stopped."""
    try:
        entries = await Store(database, log).entries_at([position])
    except LogDamaged as damage:
        raise StorageError(f"An event of another service cannot be read: {damage}.") from None
    if not entries:
        raise StorageError(f"An event of another service cannot be read: {log} has no position {position}.")
    return _decode_once(kinds, entries[0].type, entries[0].version, entries[0].body)


@lru_cache(maxsize=1)
def _decode_once(kinds: frozenset[type[Event]], kind: str, version: int, body: str) -> Event:
    """Every writer of a process is given the same long rules at the same moment, while requests wait."""
    return EventTypes(kinds).decode(kind, version, body)

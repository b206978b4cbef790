"""Takes every record out of one database, checked, and puts them into another, sealed anew.

Caches and leases stay behind.
"""

from collections.abc import AsyncIterator
from typing import Any, ClassVar

import msgspec

from tallyhold_contracts.messages import Event
from tallyhold_core.log import Entry, Head, LogDamaged, chain
from tallyhold_core.storage.chain import walk_chain
from tallyhold_core.storage.database import Session, Source, Table
from tallyhold_core.storage.lease import LOG, add_entries
from tallyhold_core.storage.seals import OUTCOMES, StoredOutcome, add_outcomes, apply_changes
from tallyhold_core.storage.store import Store, seal_stream, select_streams


class Rows(msgspec.Struct, tag_field="table"):
    """Some rows of one log in one table, without their `stream` column."""

    table: ClassVar[Table]

    stream: str
    rows: list[Any]


class StreamRows(Rows, tag="streams"):
    """Rows of `streams`. `owner` is left out, so that every lease comes back free."""

    table = Table(
        "streams",
        {
            "position": "bigint",
            "hash": "bytea",
            "at": "bigint",
            "published": "bigint",
            "term": "bigint",
            "renewals": "bigint",
        },
    )
    rows: list[tuple[int, bytes, int, int, int, int]]


class LogRows(Rows, tag="log"):
    """Entries of one log."""

    table = LOG
    rows: list[Entry]


class OutcomeRows(Rows, tag="outcomes"):
    """Rows of `outcomes`."""

    table = OUTCOMES
    rows: list[StoredOutcome]


class RecordRows(Rows, tag="records"):
    """Rows of `records`."""

    table = Table("records", {"key": "bytea", "value": "bytea"})
    rows: list[tuple[bytes, bytes]]


AnyRows = StreamRows | LogRows | OutcomeRows | RecordRows
KINDS: tuple[type[Rows], ...] = (StreamRows, LogRows, OutcomeRows, RecordRows)


def count_rows(session: Session) -> int:
    return sum(session.run(f"SELECT count(*) FROM {kind.table.name}")[0][0] for kind in KINDS)


def stream_names(session: Session) -> list[str]:
    """Of every log that has left a trace in any table but the caches."""
    tables = [*(kind.table.name for kind in KINDS), "outcome_seals", "record_seals"]
    names = {name for table in tables for (name,) in session.run(f"SELECT DISTINCT stream FROM {table}")}
    return sorted(names, key=str)


async def dump(snapshot: Source) -> AsyncIterator[Rows]:
    for name in await snapshot.read(stream_names):
        async for chunk in dump_stream(Store(snapshot, name)):
            yield chunk


async def dump_stream(
    store: Store, *, with_log: bool = True, keys_after: tuple[int, int] | None = None
) -> AsyncIterator[Rows]:
    """Table by table, in the order of their keys. It ends only if all is sound, and else raises `LogDamaged`.

    Nothing may be committed to the log meanwhile, unless it is read through `Database.snapshot`.
    `keys_after` leaves out the request keys up to a number, and says how many those are.
    """
    name, row = store.stream, await store.row()
    if row:
        row.check()
        yield StreamRows(name, [(*row.head, row.at, row.published, int(row.term), 0)])
    if with_log:
        async for entries in walk_chain(store, Head()):
            yield LogRows(name, entries)
    (after, count), spent = keys_after or (None, 0), row.spent if row else 0
    async for outcomes in store.walk_outcomes(after):
        count += len(outcomes)
        yield OutcomeRows(name, outcomes)
    if count != spent:
        raise LogDamaged(name, None, f"its commits spent {spent} request keys, and it holds {count}")
    async for records in store.walk("records"):
        yield RecordRows(name, records)


def load(session: Session, chunk: Rows) -> None:
    """Two loads at once cannot both succeed, nor a load and a new world: each inserts the world's record."""
    if isinstance(chunk, OutcomeRows):
        add_outcomes(session, chunk.stream, chunk.rows)
        session.run("UPDATE streams SET spent = spent + ? WHERE stream = ?", len(chunk.rows), chunk.stream)
    elif isinstance(chunk, LogRows):
        add_entries(session, chunk.stream, chunk.rows)
    else:
        session.insert(chunk.table, chunk.stream, chunk.rows)
    if isinstance(chunk, RecordRows):
        apply_changes(session, "records", chunk.stream, dict(chunk.rows))
    elif not isinstance(chunk, LogRows):
        seal_stream(session, chunk.stream)


def append(session: Session, stream: str, event: Event) -> None:
    """Add an event to a log that was just loaded, and that has no writer yet."""
    row = select_streams(session)[stream]
    entry = chain(row.head, row.at, event, event.model_dump_json().encode())
    add_entries(session, stream, [entry])
    session.run(
        "UPDATE streams SET position = ?, hash = ? WHERE stream = ?", entry.position, entry.hash, stream
    )
    seal_stream(session, stream)

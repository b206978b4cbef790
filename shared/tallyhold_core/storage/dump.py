"""Takes every record out of one database, and puts them into another. Caches and leases stay behind."""

from collections.abc import AsyncIterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any, ClassVar

import msgspec

from tallyhold_core.log import Entry
from tallyhold_core.storage.database import Session, Source, StorageError, Table
from tallyhold_core.storage.lease import LOG, OUTCOMES, OutcomeRow

_CHUNK_ROWS = 1000


class Rows(msgspec.Struct, tag_field="table"):
    """Some rows of one stream in one table, without their `stream` column."""

    table: ClassVar[Table]
    key: ClassVar[tuple[str, ...]]
    """The columns that lead a row, and make its primary key with `stream`."""

    stream: str
    rows: list[Any]


class StreamRows(Rows, tag="streams"):
    """`owner` is left out, so that every lease comes back free."""

    table = Table(
        "streams",
        {
            "position": "bigint",
            "hash": "bytea",
            "at": "bigint",
            "published": "bigint",
            "term": "bigint",
            "beat": "bigint",
        },
    )
    key = ()
    rows: list[tuple[int, bytes, int, int, int, int]]


class LogRows(Rows, tag="log"):
    table = LOG
    key = ("position",)
    rows: list[Entry]


class OutcomeRows(Rows, tag="outcomes"):
    table = OUTCOMES
    key = ("key",)
    rows: list[OutcomeRow]


class RecordRows(Rows, tag="records"):
    table = Table("records", {"key": "bytea", "value": "bytea"})
    key = ("key",)
    rows: list[tuple[bytes, bytes]]


AnyRows = StreamRows | LogRows | OutcomeRows | RecordRows
KINDS: tuple[type[Rows], ...] = (StreamRows, LogRows, OutcomeRows, RecordRows)


def count_rows(session: Session) -> int:
    return sum(session.run(f"SELECT count(*) FROM {kind.table.name}")[0][0] for kind in KINDS)


async def dump(snapshot: Source) -> AsyncIterator[Rows]:
    """Table by table, in the order of their keys."""
    for kind in KINDS:
        after: tuple[Any, ...] = ()
        while rows := await snapshot.read(partial(_select, kind, after)):
            for stream, its_rows in groupby(rows, itemgetter(0)):
                yield _typed(kind, stream, [row[1:] for row in its_rows])
            after = rows[-1][: 1 + len(kind.key)]


def load(session: Session, chunk: Rows) -> None:
    """Two loads at once cannot both succeed, nor a load and a new world: each inserts the world's record."""
    session.insert(chunk.table, chunk.stream, chunk.rows)


def _select(kind: type[Rows], after: tuple[Any, ...], session: Session) -> list[Any]:
    key = ", ".join(["stream", *kind.key])
    where = f"WHERE ({key}) > ({', '.join('?' * len(after))})" if after else ""
    columns = ", ".join(kind.table.columns)
    statement = f"SELECT stream, {columns} FROM {kind.table.name} {where} ORDER BY {key} LIMIT ?"
    return session.run(statement, *after, _CHUNK_ROWS)


def _typed(kind: type[Rows], stream: str, rows: list[Any]) -> Rows:
    """SQLite lets any column hold any type, and such a row could be saved but never restored."""
    try:
        return msgspec.convert({"stream": stream, "rows": rows}, kind, builtin_types=[bytes])
    except msgspec.ValidationError as fault:
        raise StorageError(f"The data is damaged, in the {kind.table.name} of {stream}: {fault}.") from None

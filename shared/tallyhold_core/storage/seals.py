"""Seals: each row that is found by its key has a checksum under the same key, in a table of its own.

A read takes both in one statement, and they must agree. A checksum inside the row would show a changed value.
One that is kept apart also shows a row that is gone, that is old, or that a changed key has hidden.
Stored seals are compared with these functions' results, so those can never change.
"""

from collections.abc import Sequence
from itertools import islice, zip_longest
from operator import itemgetter
from typing import Any, Literal, NamedTuple
from zlib import crc32

import msgspec

from tallyhold_core.keys import describe
from tallyhold_core.storage.database import Session, Table

Shelf = Literal["records", "caches"]
"""The two tables of values by packed key."""
Changes = dict[bytes, bytes | None]
"""Values by packed key. None deletes."""

OUTCOMES = Table(
    "outcomes",
    {
        "key": "text",
        "fingerprint": "bytea",
        "verdict": "text",
        "position": "bigint",
        "body": "bytea",
        "number": "bigint",
    },
)
OUTCOME_SEALS = Table("outcome_seals", {"key": "text", "seal": "bigint"})

_SORTED_ROWS = 8192

encode_row = msgspec.msgpack.Encoder().encode


class StoredOutcome(NamedTuple):
    """A row of `outcomes`. It was the stream's `number`th, or has 0 if 0.1 stored it."""

    key: str
    fingerprint: bytes
    verdict: str
    position: int | None
    body: bytes | None
    number: int = 0


class BrokenSeal(Exception):
    """A row and its seal differ, or one of the two is missing."""

    def __init__(self, key: object) -> None:
        shown = describe(key) or key if isinstance(key, bytes) else key
        super().__init__(f"the row {shown!r:.200} is missing or altered")


class Sealed:
    """Reads a table through its seals. A row is its key, and then `columns`."""

    def __init__(self, table: str, columns: dict[str, str]) -> None:
        self.seals = f"{table.removesuffix('s')}_seals"
        self._has_one_value = len(columns) == 1
        blanks = ", ".join(f"CAST(NULL AS {kind})" for kind in columns.values())
        self._selects = (
            f"SELECT key, {', '.join(columns)}, CAST(NULL AS bigint) FROM {table} WHERE stream = ? AND key",
            f"SELECT key, {blanks}, seal FROM {self.seals} WHERE stream = ? AND key",
        )

    def among(self, session: Session, stream: str, keys: Sequence[Any]) -> list[Any]:
        return self._matched(session.run_among(self._selects, stream, keys))

    def between(
        self, session: Session, stream: str, low: Any, high: Any, limit: int, *, descending: bool = False
    ) -> list[Any]:
        """From `low` on, and before `high` unless that is None."""
        bounds = (low,) if high is None else (low, high)
        rest = f">= ? {'' if high is None else 'AND key < ?'} ORDER BY key {'DESC' * descending} LIMIT ?"
        statement = " UNION ALL ".join(f"SELECT * FROM ({each} {rest}) AS side" for each in self._selects)
        rows = self._matched(session.run(statement, *(stream, *bounds, limit) * 2))
        return rows[::-1] if descending else rows

    def _matched(self, both: list[Any]) -> list[Any]:
        """The rows, in the order of their keys."""
        try:
            both.sort(key=itemgetter(0))
            rows = [row[:-1] for row in both if row[-1] is None]
            found = [(row[0], crc32(row[1] if self._has_one_value else encode_row(row))) for row in rows]
            sealed = [(row[0], row[-1]) for row in both if row[-1] is not None]
        except TypeError:  # SQLite lets any column hold any type.
            raise BrokenSeal(both[0][0]) from None
        if found != sealed:
            differing = next(pair for pair in zip_longest(found, sealed) if pair[0] != pair[1])
            raise BrokenSeal(min(side[0] for side in differing if side))
        return rows


SHELVES: dict[Shelf, Sealed] = {
    "records": Sealed("records", {"value": "bytea"}),
    "caches": Sealed("caches", {"value": "bytea"}),
}
SEALED_OUTCOMES = Sealed("outcomes", dict(islice(OUTCOMES.columns.items(), 1, None)))


def seal_of(*columns: object) -> int:
    return crc32(encode_row(columns))


def add_outcomes(session: Session, stream: str, rows: Sequence[Sequence[Any]]) -> None:
    """Each has the columns of a `StoredOutcome`."""
    session.insert(OUTCOMES, stream, rows)
    session.insert(OUTCOME_SEALS, stream, [(row[0], crc32(encode_row(row))) for row in rows])


def apply_changes(session: Session, shelf: Shelf, stream: str, changes: Changes) -> None:
    """Sorted, so that neighbors are written together; in parts, since one long sort would hold the GIL."""
    values, seals = _replacing(shelf, "value", "bytea"), _replacing(SHELVES[shelf].seals, "seal", "bigint")
    items = iter(changes.items())
    while part := sorted(islice(items, _SORTED_ROWS), key=itemgetter(0)):
        gone = [key for key, value in part if value is None]
        kept = [(key, value) for key, value in part if value is not None]
        for table, rows in ((values, kept), (seals, [(key, crc32(value)) for key, value in kept])):
            session.run_among([f"DELETE FROM {table.name} WHERE stream = ? AND key"], stream, gone)
            session.insert(table, stream, rows)


def drop_caches(session: Session, stream: str) -> None:
    for table in ("caches", SHELVES["caches"].seals):
        session.run(f"DELETE FROM {table} WHERE stream = ?", stream)


def _replacing(name: str, column: str, kind: str) -> Table:
    replace = f"ON CONFLICT (stream, key) DO UPDATE SET {column} = excluded.{column}"
    return Table(name, {"key": "bytea", column: kind}, replace)

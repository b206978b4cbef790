"""Seals for every row that has no hash of its own, and a count of each stream's outcomes."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

import sqlalchemy as sa
from alembic import op

from tallyhold_core.storage.seals import seal_of

revision = "2"
down_revision = "1"

_CHUNK_ROWS = 5000


def upgrade() -> None:
    on_postgres = op.get_bind().dialect.name == "postgresql"
    # A writer of 0.1 would add rows with no seal. Without this column it can neither commit nor take a lease.
    op.execute("ALTER TABLE streams RENAME COLUMN beat TO renewals")
    for table, column in (
        ("streams", "spent"),
        ("streams", "suspect"),
        ("streams", "seal"),
        ("outcomes", "number"),
    ):
        op.add_column(table, sa.Column(column, sa.BigInteger, nullable=False, server_default=sa.text("0")))
    name = sa.String(collation="C" if on_postgres else None)
    keys: dict[str, Any] = {"outcome_seals": name, "record_seals": sa.LargeBinary}
    if on_postgres:
        keys["cache_seals"] = sa.LargeBinary
        op.execute("TRUNCATE caches")  # Nothing vouches for them. SQLite's are replaced as they are opened.
    for table, key in keys.items():
        op.create_table(
            table,
            sa.Column("stream", name, primary_key=True),
            sa.Column("key", key, primary_key=True),
            sa.Column("seal", sa.BigInteger, nullable=False),
            sqlite_with_rowid=False,
        )
    _seal_rows("outcomes", "fingerprint, verdict, position, body, number", "outcome_seals", seal_of)
    _seal_rows("records", "value", "record_seals", lambda _key, value: crc32(value))
    _seal_streams()


def _seal_rows(table: str, columns: str, seals: str, seal: Callable[..., int]) -> None:
    connection, after = op.get_bind(), dict[str, Any]()
    while True:
        where = "WHERE (stream, key) > (:stream, :key)" if after else ""
        select = f"SELECT stream, key, {columns} FROM {table} {where} ORDER BY 1, 2 LIMIT {_CHUNK_ROWS}"
        rows = connection.execute(sa.text(select), after).all()
        if not rows:
            return
        sealed = [(row[0], row[1], seal(*row[1:])) for row in rows]
        if connection.dialect.name == "postgresql":  # The world is down meanwhile, so not a row at a time.
            arrays = f"%s::text[], %s::{'text' if table == 'outcomes' else 'bytea'}[], %s::bigint[]"
            by_column = tuple(map(list, zip(*sealed, strict=True)))
            connection.exec_driver_sql(f"INSERT INTO {seals} SELECT * FROM unnest({arrays})", [by_column])
        else:
            connection.exec_driver_sql(f"INSERT INTO {seals} VALUES (?, ?, ?)", sealed)
        after = {"stream": rows[-1][0], "key": rows[-1][1]}


def _seal_streams() -> None:
    connection = op.get_bind()
    op.execute("UPDATE streams SET spent = (SELECT count(*) FROM outcomes WHERE stream = streams.stream)")
    update = sa.text("UPDATE streams SET seal = :seal WHERE stream = :stream")
    select = sa.text("SELECT stream, position, hash, at, published, spent FROM streams")
    for row in connection.execute(select).all():
        connection.execute(update, {"seal": seal_of(*row), "stream": row[0]})

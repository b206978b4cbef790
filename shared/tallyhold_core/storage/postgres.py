"""PostgreSQL, for production."""

import contextlib
import select
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

import psycopg
from psycopg.pq import TransactionStatus
from sqlalchemy import NullPool, create_engine

from tallyhold_core.storage.database import Session, Source, T, Table
from tallyhold_core.storage.emptiness import refuse_unless_empty
from tallyhold_core.storage.migrations import migrate
from tallyhold_core.storage.workers import Workers, in_transaction

_TAKE_TURNS = "SELECT pg_advisory_xact_lock(hashtext('tallyhold migrations'))"

# A writer that freezes in mid-commit holds its lease's row, and would keep its standby waiting for good.
# A server set to commit without syncing would break LED-11; any stricter setting is left as it is.
_BEGIN_WRITING = """
BEGIN;
SET LOCAL idle_in_transaction_session_timeout = '5s';
SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'
"""
# A server that vanishes without closing its connections must not hang a thread for hours.
_PATIENCE: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}


class PostgresSession:
    """Sends many rows as one array for each column."""

    def __init__(self, url: str) -> None:
        self._connection = psycopg.connect(url, autocommit=True, client_encoding="utf8", **_PATIENCE)

    def run(self, statement: str, *parameters: Any) -> list[Any]:
        cursor = self._execute(statement, parameters)
        return cursor.fetchall() if cursor.description else []

    def change(self, statement: str, *parameters: Any) -> int:
        return self._execute(statement, parameters).rowcount

    def run_among(self, statement: str, stream: str, values: Sequence[Any]) -> list[Any]:
        return self.run(f"{statement} = ANY(?)", stream, list(values)) if values else []

    def insert(self, table: Table, stream: str, rows: Sequence[Sequence[Any]]) -> None:
        if rows:
            arrays = ", ".join(f"?::{kind}[]" for kind in table.columns.values())
            self.run(
                f"INSERT INTO {table.name} (stream, {', '.join(table.columns)})"
                f" SELECT ?, * FROM unnest({arrays}) {table.on_conflict}",
                stream,
                *map(list, zip(*rows, strict=True)),
            )

    def is_stale(self) -> bool:
        """An idle server speaks only to hang up. In a transaction, such as a snapshot, that must fail."""
        if self._connection.pgconn.transaction_status != TransactionStatus.IDLE:
            return False
        poll = select.poll()
        poll.register(self._connection.fileno(), select.POLLIN)
        return bool(poll.poll(0))

    def close(self) -> None:
        self._connection.close()

    def _execute(self, statement: str, parameters: Sequence[Any]) -> psycopg.Cursor[Any]:
        if not parameters:
            return self._connection.execute(statement, prepare=False)
        return self._connection.execute(statement.replace("?", "%b"), parameters, binary=True)


class PostgresDatabase:
    """Readers have connections of their own, so that a slow query never holds up a commit."""

    def __init__(self, url: str, *, create: bool, empty: bool = False) -> None:
        self._url = url
        engine = create_engine(
            "postgresql+psycopg://", creator=lambda: psycopg.connect(url, **_PATIENCE), poolclass=NullPool
        )
        if empty:
            refuse_unless_empty(engine)
        migrate(engine, _TAKE_TURNS, create=create)
        self._writers = self._workers(4)
        self._readers = self._workers(4)
        self._savers = self._workers(2)

    def _workers(self, count: int) -> Workers[PostgresSession]:
        return Workers(count, lambda: PostgresSession(self._url), psycopg.Error, PostgresSession.is_stale)

    async def read(self, work: Callable[[Session], T], *, brief: bool = False) -> T:
        return await (self._writers if brief else self._readers).read(work)

    async def write(self, work: Callable[[Session], T], *, scrub: bool = False) -> T:
        return await self._writers.read(in_transaction(_BEGIN_WRITING, work))

    async def write_caches(self, work: Callable[[Session], T]) -> T:
        # Synced, since a writer can outlive the server's crash, and would then load balances that are old.
        return await self._savers.read(in_transaction(_BEGIN_WRITING, work))

    @contextlib.asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Source]:
        async with contextlib.aclosing(self._workers(1)) as worker:
            begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SELECT 1 FROM streams"
            await worker.read(lambda session: session.run(begin))
            yield worker

    async def aclose(self) -> None:
        for workers in (self._readers, self._savers, self._writers):
            await workers.aclose()

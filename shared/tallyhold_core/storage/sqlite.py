"""SQLite: a file with every commit synced, or memory for simulations."""

import asyncio
import contextlib
import functools
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, NullPool, Pool, StaticPool, create_engine
from sqlalchemy.schema import CreateTable

from tallyhold_core.storage.database import Session, Source, StorageError, T, Table
from tallyhold_core.storage.emptiness import refuse_unless_empty
from tallyhold_core.storage.migrations import migrate
from tallyhold_core.storage.tables import CacheRow
from tallyhold_core.storage.workers import Workers, in_transaction

_BEGIN_WRITING = "BEGIN IMMEDIATE"
_BUSY_SECONDS = 10
_WRITER_CACHE = "cache_size = -32768"
_JOURNAL = ("journal_mode = WAL", "wal_autocheckpoint = 10000", "journal_size_limit = 134217728")
_LOG_PRAGMAS = (
    *_JOURNAL,
    "synchronous = FULL",
    "fullfsync = ON",  # On macOS a plain fsync stops at the drive's cache.
    "secure_delete = ON",  # An erased name must not linger in a free page (PLY-7).
    _WRITER_CACHE,
)
_CACHES_PRAGMAS = (*_JOURNAL, "synchronous = NORMAL", "secure_delete = OFF", "cache_size = -65536")


class SqliteSession:
    """Writes many rows a statement: the driver gives up the GIL at each step, and waits to get it back."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, statement: str, *parameters: Any) -> list[Any]:
        return self._connection.execute(statement, parameters).fetchall()

    def change(self, statement: str, *parameters: Any) -> int:
        return self._connection.execute(statement, parameters).rowcount

    def run_among(self, statement: str, stream: str, values: Sequence[Any]) -> list[Any]:
        rows = []
        for part in _parts(values):
            rows += self.run(f"{statement} IN ({'?,' * (len(part) - 1)}?)", stream, *part)
        return rows

    def insert(self, table: Table, stream: str, rows: Sequence[Sequence[Any]]) -> None:
        for part in _parts(rows):
            statement = _insert_statement(table.name, tuple(table.columns), table.on_conflict, len(part))
            self._connection.execute(statement, (stream, *chain.from_iterable(part)))

    def close(self) -> None:
        self._connection.close()


def _parts(values: Sequence[T]) -> Iterator[Sequence[T]]:
    """Cut into few sizes, so that the statements for them stay prepared."""
    start = 0
    while left := len(values) - start:
        size = 1024 if left >= 1024 else left - left % 128 or left - left % 16 or left
        yield values[start : start + size]
        start += size


@functools.cache
def _insert_statement(table: str, columns: tuple[str, ...], on_conflict: str, rows: int) -> str:
    # OR FAIL spares SQLite a journal for undoing the statement: the whole transaction is rolled back anyway.
    values = ",".join([f"(?1{',?' * len(columns)})"] * rows)
    return f"INSERT OR FAIL INTO {table} (stream, {', '.join(columns)}) VALUES {values} {on_conflict}"


def _connect(location: str | Path, *pragmas: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        location, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, cached_statements=256
    )
    try:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class SqliteDatabase:
    """SQLite has one writer to a file, so the caches have a file of their own, which may be deleted."""

    def __init__(self, path: Path, *, create: bool, empty: bool = False) -> None:
        if not create and not path.is_file():
            raise StorageError(f"There is no Tallyhold world at {path}.")
        if empty:
            refuse_unless_empty(_engine(lambda: _connect(path)))
        self._path = path
        self._caches_path = path.with_name(f"{path.stem}-caches{path.suffix}")
        migrate(_engine(lambda: _connect(path, *_LOG_PRAGMAS)), _BEGIN_WRITING, create=create)
        _make_caches(_engine(lambda: _connect(self._caches_path, *_CACHES_PRAGMAS)))
        self._writer = _workers(1, lambda: _connect(path, *_LOG_PRAGMAS))
        self._saver = _workers(1, lambda: _connect(self._caches_path, *_CACHES_PRAGMAS))
        self._readers = _workers(2, self._connect_to_both)

    def _connect_to_both(self) -> sqlite3.Connection:
        connection = _connect(self._path)
        connection.execute("ATTACH ? AS beside", (str(self._caches_path),))
        return connection

    async def read(self, work: Callable[[Session], T], *, brief: bool = False) -> T:
        return self._readers.run_here(work) if brief else await self._readers.read(work)

    async def write(self, work: Callable[[Session], T], *, scrub: bool = False) -> T:
        result = await self._writer.read(in_transaction(_BEGIN_WRITING, work))
        if scrub:
            await self._writer.read(_empty_journal)
        return result

    async def write_caches(self, work: Callable[[Session], T]) -> T:
        return await self._saver.read(in_transaction(_BEGIN_WRITING, work))

    @contextlib.asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Source]:
        # The caches are pinned first, so that they are never ahead of the log.
        pins = ("BEGIN", "SELECT 1 FROM caches LIMIT 1", "SELECT 1 FROM streams")
        async with contextlib.aclosing(_workers(1, self._connect_to_both)) as worker:
            await worker.read(lambda session: list(map(session.run, pins)))
            yield worker

    async def aclose(self) -> None:
        for workers in (self._readers, self._saver, self._writer):
            await workers.aclose()


def _workers(count: int, connect: Callable[[], sqlite3.Connection]) -> Workers[SqliteSession]:
    return Workers(count, lambda: SqliteSession(connect()), sqlite3.Error)


def _engine(connect: Callable[[], sqlite3.Connection], pool: type[Pool] = NullPool) -> Engine:
    return create_engine("sqlite://", creator=connect, poolclass=pool)


def _make_caches(engine: Engine) -> None:
    with engine.begin() as connection:
        connection.execute(CreateTable(CacheRow.metadata.tables["caches"], if_not_exists=True))


def _empty_journal(session: Session) -> None:
    """Old copies of pages stay in the journal. A long reader keeps them there, and is not waited for."""
    session.run("PRAGMA busy_timeout = 200")
    session.run("PRAGMA wal_checkpoint(TRUNCATE)")
    session.run(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")


@functools.cache
def _empty_world() -> str:
    """As SQL, which runs in a fraction of the time that the migrations take."""
    with contextlib.closing(_connect(":memory:")) as connection:
        engine = _engine(lambda: connection, StaticPool)
        migrate(engine, _BEGIN_WRITING, create=True)
        _make_caches(engine)
        return "\n".join(connection.iterdump())


class TransientDatabase:
    """The same SQL with no thread and no syncing, so that a seeded run repeats exactly.

    It lives in memory or, with `spill`, in a temporary file that goes when it is closed. Each commit
    to that file walks all the changed pages in the cache, so many small commits want a small `cache_mib`.
    """

    def __init__(self, *, spill: bool = False, cache_mib: int = 32) -> None:
        cache = f"cache_size = -{1024 * cache_mib}"
        self._connection = _connect("" if spill else ":memory:", "synchronous = OFF", cache)
        self._session = SqliteSession(self._connection)
        self._name = "The scratch file, which needs room in a writable TMPDIR," if spill else "The database"
        self._connection.executescript(_empty_world())

    async def read(self, work: Callable[[Session], T], *, brief: bool = False) -> T:
        if not brief:
            await asyncio.sleep(0)
        try:
            return work(self._session)
        except sqlite3.Error as fault:
            raise StorageError(f"{self._name} failed: {fault}") from fault

    async def write(self, work: Callable[[Session], T], *, scrub: bool = False) -> T:
        return await self.read(in_transaction(_BEGIN_WRITING, work))

    async def write_caches(self, work: Callable[[Session], T]) -> T:
        return await self.read(in_transaction(_BEGIN_WRITING, work))

    @contextlib.asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Source]:
        async with contextlib.aclosing(TransientDatabase()) as copy:
            self._connection.backup(copy._connection)
            yield copy

    async def aclose(self) -> None:
        self._connection.close()

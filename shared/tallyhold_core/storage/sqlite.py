"""SQLite: a file with every commit synced, or memory for simulations."""

import asyncio
import contextlib
import errno
import functools
import logging
import re
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, NullPool, Pool, StaticPool, create_engine
from sqlalchemy.dialects.sqlite import dialect
from sqlalchemy.schema import CreateTable

from tallyhold_core.storage.database import Session, Source, StorageError, T, Table
from tallyhold_core.storage.emptiness import refuse_unless_empty
from tallyhold_core.storage.migrations import migrate
from tallyhold_core.storage.shared_syncs import SharedSyncs
from tallyhold_core.storage.sqlite_files import BUSY_SECONDS, SqliteFiles
from tallyhold_core.storage.tables import CacheRow
from tallyhold_core.storage.workers import Snapshot, Workers, first_line, in_transaction, mending

_BEGIN_WRITING = "BEGIN IMMEDIATE"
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
_CACHE_TABLES = [CacheRow.metadata.tables[name] for name in ("caches", "cache_seals")]
_FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError)
# Our statements are fixed, so a plain error means a damaged schema. One bit of the header says "read only".
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_READONLY", "SQLITE_IOERR_READ")
# Only a write to the database or its journal calls a full disk by its name.
_PASSING = re.compile(r"SQLITE_(BUSY.*|FULL|IOERR_(WRITE|FSYNC|TRUNCATE|SHMOPEN|SHMSIZE))")

logger = logging.getLogger(__name__)


class SqliteSession:
    """An SQLite connection.

    It writes many rows a statement: the driver gives up the GIL at each step, and waits to get it back.
    """

    def __init__(self, connection: sqlite3.Connection, caches_file: int | None = None) -> None:
        self._connection = connection
        self.caches_file = caches_file
        """The identity of the caches' file that it has open."""

    def run(self, statement: str, *parameters: Any) -> list[Any]:
        return self._connection.execute(statement, parameters).fetchall()

    def change(self, statement: str, *parameters: Any) -> int:
        return self._connection.execute(statement, parameters).rowcount

    def run_among(self, statements: Sequence[str], stream: str, values: Sequence[Any]) -> list[Any]:
        rows = []
        for part in _parts(values):
            union = " UNION ALL ".join(f"{each} IN ({'?,' * (len(part) - 1)}?)" for each in statements)
            rows += self.run(union, *(stream, *part) * len(statements))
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
        location, BUSY_SECONDS, isolation_level=None, check_same_thread=False, cached_statements=256
    )
    # Damaged text then fails the check of its own row, which names it.
    connection.text_factory = functools.partial(str, encoding="utf-8", errors="replace")
    try:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
    except _FAULTS:
        connection.close()
        raise
    return connection


class SqliteDatabase:
    """A world in SQLite files.

    SQLite has one writer to a file, so the caches have a file of their own, which may be deleted.
    """

    def __init__(self, path: Path, *, create: bool, empty: bool = False) -> None:
        if not create and not path.is_file():
            raise StorageError(f"There is no Tallyhold world at {path}.")
        if empty:
            refuse_unless_empty(_engine(lambda: _connect(path)))
        self._log = SqliteFiles(path, world=path)
        self._caches = SqliteFiles(path.with_name(f"{path.stem}-caches{path.suffix}"), world=path)
        try:
            with self._log.turn_to_write():
                self._log.create_privately()
                migrate(_engine(lambda: _connect(path, *_LOG_PRAGMAS)), _BEGIN_WRITING, create=create)
            self._mend_caches(thoroughly=False)
        except _FAULTS as fault:
            raise StorageError(f"Cannot open the database: {first_line(fault)}") from fault
        self._writer = Workers(1, self._connect_to_log, _FAULTS, _shows_damage)
        self._shared_syncs = SharedSyncs(self._transaction)
        self._saver = self._workers(1, self._connect_to_caches)
        self._readers = self._workers(2, self._connect_to_both)

    async def read(self, work: Callable[[Session], T], *, brief: bool = False) -> T:
        async def attempt() -> T:
            return self._readers.run_here(work) if brief else await self._readers.read(work)

        return await mending(attempt, self.mend_caches)

    async def write(self, work: Callable[[Session], T], *, scrub: bool = False, shared: bool = False) -> T:
        result = await self._writer.read(self._shared_syncs.join(work) if shared else self._transaction(work))
        if scrub:
            await self.wipe()
        return result

    async def wipe(self) -> bool:
        return await self._writer.read(_in_turn(self._log, _empty_journal))

    async def write_caches(self, work: Callable[[Session], T]) -> T:
        transact = _in_turn(self._caches, in_transaction(_BEGIN_WRITING, work))
        return await mending(lambda: self._saver.read(transact), self.mend_caches)

    async def mend_caches(self) -> None:
        try:
            await asyncio.to_thread(self._mend_caches, thoroughly=True)
        except _FAULTS as fault:
            raise StorageError(f"The caches could not be checked: {first_line(fault)}") from fault

    @contextlib.asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Source]:
        # The caches are pinned first, so that they are never ahead of the log.
        begin = ("BEGIN", "SELECT 1 FROM caches LIMIT 1", "SELECT 1 FROM streams")
        snapshot = Snapshot(self._connect_to_both, _FAULTS, _shows_damage, begin)
        async with contextlib.aclosing(snapshot):
            await mending(snapshot.begin, self.mend_caches)
            yield snapshot

    async def aclose(self) -> None:
        for workers in (self._readers, self._saver, self._writer):
            await workers.aclose()

    def _transaction(self, work: Callable[[Session], T]) -> Callable[[Session], T]:
        return _in_turn(self._log, in_transaction(_BEGIN_WRITING, work))

    def _workers(self, count: int, connect: Callable[[], SqliteSession]) -> Workers[SqliteSession]:
        def is_stale(session: SqliteSession) -> bool:
            return session.caches_file != self._caches.identity()

        return Workers(count, connect, _FAULTS, _shows_damage, is_stale)

    def _connect_to_log(self) -> SqliteSession:
        return SqliteSession(_connect(self._log.path, *_LOG_PRAGMAS))

    def _connect_to_caches(self) -> SqliteSession:
        identity = self._find_caches()
        return SqliteSession(_connect(self._caches.path, *_CACHES_PRAGMAS), identity)

    def _connect_to_both(self) -> SqliteSession:
        identity = self._find_caches()
        session = SqliteSession(_connect(self._log.path), identity)
        try:
            session.run("ATTACH ? AS beside", str(self._caches.path))
        except _FAULTS:
            session.close()
            raise
        return session

    def _find_caches(self) -> int | None:
        if self._caches.identity() is None:
            self._mend_caches(thoroughly=False)
        return self._caches.identity()

    def _mend_caches(self, *, thoroughly: bool) -> None:
        """Whoever has the old file open finds it replaced at their next use, and their caches gone."""
        with self._caches.turn_to_write():
            if self._caches.identity() is not None:
                self._caches.create_privately()
                if (flaw := _flaw_in_caches(self._caches.path, thoroughly=thoroughly)) is None:
                    return
                logger.warning("%s cannot be used, and is built again: %s", self._caches.path, flaw)
            self._caches.delete()
            self._caches.create_privately()
            with contextlib.closing(_connect(self._caches.path, *_CACHES_PRAGMAS)) as connection:
                _make_caches(connection)


def _in_turn(files: SqliteFiles, work: Callable[[Session], T]) -> Callable[[Session], T]:
    def take_turn(session: Session) -> T:
        with files.turn_to_write():
            return work(session)

    return take_turn


def _shows_damage(fault: Exception) -> bool:
    """The driver cannot decode a message that quotes a damaged schema."""
    name = getattr(fault, "sqlite_errorname", "")
    return name in _DAMAGE or name.startswith("SQLITE_CORRUPT") or isinstance(fault, UnicodeDecodeError)


def may_pass(fault: Exception) -> bool:
    """Whether it is of a disk that takes no writes just now, or of a lock that another holds."""
    if isinstance(fault, OSError):
        return fault.errno in (errno.ENOSPC, errno.EDQUOT)
    return bool(_PASSING.fullmatch(getattr(fault, "sqlite_errorname", "")))


def _flaw_in_caches(path: Path, *, thoroughly: bool) -> str | None:
    try:
        with contextlib.closing(_connect(path, *_CACHES_PRAGMAS)) as connection:
            for table in _CACHE_TABLES:  # This changes nothing, but needs each column and the right to write.
                every_column = ", ".join(f"{each.name} = {each.name}" for each in table.c)
                connection.execute(f"UPDATE {table.name} SET {every_column} WHERE stream = ''")
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone() if thoroughly else ("ok",)
    except _FAULTS as fault:
        if not _shows_damage(fault):
            raise
        return first_line(fault)
    return None if verdict == "ok" else " ".join(verdict.split())


def _engine(connect: Callable[[], sqlite3.Connection], pool: type[Pool] = NullPool) -> Engine:
    return create_engine("sqlite://", creator=connect, poolclass=pool)


def _make_caches(connection: sqlite3.Connection) -> None:
    for table in _CACHE_TABLES:
        connection.execute(str(CreateTable(table).compile(dialect=dialect())))


def _empty_journal(session: Session) -> bool:
    """Old copies of pages stay in the journal. A long reader keeps them there, and is not waited for."""
    session.run("PRAGMA busy_timeout = 200")
    ((is_busy, _, _),) = session.run("PRAGMA wal_checkpoint(TRUNCATE)")
    session.run(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    return not is_busy


@functools.cache
def _empty_world() -> bytes:
    """As a database's pages, which are copied in a fraction of the time that the migrations take."""
    with contextlib.closing(_connect(":memory:")) as connection:
        engine = _engine(lambda: connection, StaticPool)
        migrate(engine, _BEGIN_WRITING, create=True)
        _make_caches(connection)
        return connection.serialize()


class TransientDatabase:
    """A world for simulations.

    The same SQL with no thread and no syncing, so that a seeded run repeats exactly. It lives in memory or,
    with `spill`, in a temporary file that goes when it is closed, or in the one that `spill` names. Each
    commit to a file walks all the changed pages in the cache, so many small ones want a small `cache_mib`.
    """

    def __init__(self, *, spill: bool | Path = False, cache_mib: int = 32) -> None:
        cache = f"cache_size = -{1024 * cache_mib}"
        location = spill if isinstance(spill, Path) else "" if spill else ":memory:"
        self._connection = _connect(location, "synchronous = OFF", cache)
        self._session = SqliteSession(self._connection)
        self._name = "The scratch file, which needs room in a writable TMPDIR," if spill else "The database"
        if not self._session.run("SELECT 1 FROM sqlite_master"):
            with contextlib.closing(_connect(":memory:")) as empty:
                empty.deserialize(_empty_world())
                empty.backup(self._connection)

    async def read(self, work: Callable[[Session], T], *, brief: bool = False) -> T:
        if not brief:
            await asyncio.sleep(0)
        try:
            return work(self._session)
        except sqlite3.Error as fault:
            raise StorageError(f"{self._name} failed: {fault}") from fault

    async def write(self, work: Callable[[Session], T], *, scrub: bool = False, shared: bool = False) -> T:
        return await self.read(in_transaction(_BEGIN_WRITING, work))

    async def write_caches(self, work: Callable[[Session], T]) -> T:
        return await self.read(in_transaction(_BEGIN_WRITING, work))

    async def wipe(self) -> bool:
        return True

    async def mend_caches(self) -> None:
        """It outlives no process, so it has no file to mend."""

    @contextlib.asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Source]:
        async with contextlib.aclosing(TransientDatabase()) as copy:
            self._connection.backup(copy._connection)
            yield copy

    async def aclose(self) -> None:
        self._connection.close()

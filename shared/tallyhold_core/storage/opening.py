"""Opens the database that a URL names."""

import asyncio
import contextlib
import logging
import re
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from sqlalchemy.exc import DBAPIError, ProgrammingError

from tallyhold_core.storage.database import Database, StorageError, T
from tallyhold_core.storage.sqlite import SqliteDatabase, TransientDatabase, may_pass
from tallyhold_core.storage.workers import first_line

MEMORY_URL = "memory:"

_SQLITE = "sqlite:///"
_POSTGRES = re.compile(r"postgres(ql)?(\+\w+)?://")
_RETRY_SECONDS = 1
_REFUSAL = re.compile(
    r"FATAL|certificate|private key|does not support SSL|no password|invalid .*(value|number)"
)
_PASSING = re.compile(r"the database system|too many c|connection slots|terminating connection")

logger = logging.getLogger(__name__)


def sqlite_url(path: Path) -> str:
    return f"{_SQLITE}{path}"


def is_sqlite(url: str) -> bool:
    return url.startswith(_SQLITE)


@contextlib.asynccontextmanager
async def open_database(
    url: str, *, wait: bool = False, create: bool = True, empty: bool = False
) -> AsyncIterator[Database]:
    """The database, migrated. `wait` opens it `patiently`.

    `create` allows an empty database, and `empty` refuses any other.
    """

    async def attempt() -> Database:
        if url == MEMORY_URL:
            return TransientDatabase()
        try:
            return await asyncio.to_thread(_open, url, create=create, empty=empty)
        except DBAPIError as fault:
            if isinstance(fault, ProgrammingError) and not getattr(fault.orig, "sqlstate", None):
                # libpq would quote it, password and all.
                raise StorageError("Cannot open the database: its URL cannot be read") from None
            raise StorageError(f"Cannot open the database: {first_line(fault.orig or fault)}") from fault.orig

    database = await (patiently(attempt) if wait else attempt())
    async with contextlib.aclosing(database):
        yield database


async def patiently(step: Callable[[], Awaitable[T]]) -> T:
    """A step of a start-up, repeated while the database is out of reach, locked or out of room."""
    said = False
    while True:
        try:
            return await step()
        except StorageError as fault:
            cause = fault.__cause__
            if not (isinstance(cause, Exception) and _is_worth_waiting_out(cause)):
                raise
            if not said:
                logger.warning("Waiting for the database: %s", first_line(cause))
                said = True
        await asyncio.sleep(_RETRY_SECONDS)


def _is_worth_waiting_out(cause: Exception) -> bool:
    if isinstance(cause, sqlite3.Error | OSError):
        return may_pass(cause)
    from psycopg import OperationalError

    return isinstance(cause, OperationalError) and not _is_refusal(first_line(cause))


def _is_refusal(cause: str) -> bool:
    """Waiting mends neither a password, nor a certificate, nor the name of a database."""
    return bool(_REFUSAL.search(cause) and not _PASSING.search(cause))


def _open(url: str, *, create: bool, empty: bool) -> Database:
    if is_sqlite(url) and url.removeprefix(_SQLITE) not in {"", ":memory:"}:
        return SqliteDatabase(Path(url.removeprefix(_SQLITE)), create=create, empty=empty)
    if scheme := _POSTGRES.match(url):
        # Imported late, since a world on SQLite has no use for the driver's time and memory.
        from tallyhold_core.storage.postgres import PostgresDatabase

        return PostgresDatabase("postgresql://" + url[scheme.end() :], create=create, empty=empty)
    raise StorageError("A database URL is sqlite:///PATH or postgresql://USER@HOST/NAME.")

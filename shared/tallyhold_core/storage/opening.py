"""Opens the database that a URL names."""

import asyncio
import contextlib
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from sqlalchemy.exc import DBAPIError, OperationalError, ProgrammingError

from tallyhold_core.storage.database import Database, StorageError, T
from tallyhold_core.storage.sqlite import SqliteDatabase, TransientDatabase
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


@contextlib.asynccontextmanager
async def open_database(
    url: str, *, wait: bool = False, create: bool = True, empty: bool = False
) -> AsyncIterator[Database]:
    """The database, migrated. `wait` waits for a server that is not up yet.

    `create` allows an empty database, and `empty` refuses any other.
    """
    database = await _open_patiently(url, wait=wait, create=create, empty=empty)
    async with contextlib.aclosing(database):
        yield database


async def patiently(step: Callable[[], Awaitable[T]]) -> T:
    """A step of a start-up, repeated for as long as a PostgreSQL that was open cannot be reached."""
    said = False
    while True:
        try:
            return await step()
        except StorageError as fault:
            from psycopg import OperationalError as Unreachable

            if not isinstance(fault.__cause__, Unreachable) or _is_refusal(first_line(fault)):
                raise
            if not said:
                logger.warning("Waiting for the database: %s", first_line(fault.__cause__))
                said = True
        await asyncio.sleep(_RETRY_SECONDS)


async def _open_patiently(url: str, *, wait: bool, create: bool, empty: bool) -> Database:
    said = False
    while True:
        try:
            if url == MEMORY_URL:
                return TransientDatabase()
            return await asyncio.to_thread(_open, url, create=create, empty=empty)
        except DBAPIError as fault:
            cause = first_line(fault.orig or fault)
            if not (wait and _may_come_up(url, fault, cause)):
                if isinstance(fault, ProgrammingError) and not getattr(fault.orig, "sqlstate", None):
                    cause = "its URL cannot be read"  # libpq would quote it, password and all.
                raise StorageError(f"Cannot open the database: {cause}") from None
            if not said:
                logger.warning("Waiting for the database: %s", cause)
                said = True
        await asyncio.sleep(_RETRY_SECONDS)


def _may_come_up(url: str, fault: DBAPIError, cause: str) -> bool:
    return isinstance(fault, OperationalError) and not url.startswith(_SQLITE) and not _is_refusal(cause)


def _is_refusal(cause: str) -> bool:
    """Waiting mends neither a password, nor a certificate, nor the name of a database."""
    return bool(_REFUSAL.search(cause) and not _PASSING.search(cause))


def _open(url: str, *, create: bool, empty: bool) -> Database:
    if url.startswith(_SQLITE) and url.removeprefix(_SQLITE) not in {"", ":memory:"}:
        return SqliteDatabase(Path(url.removeprefix(_SQLITE)), create=create, empty=empty)
    if scheme := _POSTGRES.match(url):
        # Imported late, since a world on SQLite has no use for the driver's time and memory.
        from tallyhold_core.storage.postgres import PostgresDatabase

        return PostgresDatabase("postgresql://" + url[scheme.end() :], create=create, empty=empty)
    raise StorageError("A database URL is sqlite:///PATH or postgresql://USER@HOST/NAME.")

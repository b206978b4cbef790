"""The files of one SQLite database: who may read them, and who may write now."""

import contextlib
import fcntl
import os
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from tallyhold_core.storage.privacy import make_private

BUSY_SECONDS = 10

_RETRY_SECONDS = 0.001


class _Locked(sqlite3.OperationalError):
    """As SQLite says it of its own lock."""

    sqlite_errorname = "SQLITE_BUSY"


class SqliteFiles:
    """A database, its journal and the journal's index, and a lock file of ours beside them.

    Those that root makes go to the owner of `world`, as SQLite's own do, or its server could not open them.
    """

    def __init__(self, path: Path, world: Path) -> None:
        self.path = path
        self._world = path if path.is_symlink() else world  # A link must not win its maker a file elsewhere.
        real = path.resolve()  # SQLite follows links too.
        self._files = [real, *(real.with_name(real.name + end) for end in ("-wal", "-shm"))]
        self._lock = real.with_name(f"{real.name}-lock")

    def identity(self) -> int | None:
        """It changes when the database is replaced. None if there is none."""
        try:
            return self.path.stat().st_ino
        except FileNotFoundError:
            return None

    def create_privately(self) -> None:
        """SQLite gives a journal the mode of its database. Call it with the turn to write."""
        self._create(self._files[0])
        for file in self._files:
            make_private(file)

    def delete(self) -> None:
        for file in self._files:
            file.unlink(missing_ok=True)

    @contextlib.contextmanager
    def turn_to_write(self) -> Iterator[None]:
        """Keeps every other connection, in any process, from writing or checkpointing.

        SQLite's own lock is given up before the checkpoint that follows a commit. Before 3.51.3, a commit
        that restarts the journal just then can be lost: its "WAL-reset bug".
        """
        try:
            descriptor = os.open(self._lock, os.O_RDONLY)
        except FileNotFoundError:
            self._create(self._lock)
            descriptor = os.open(self._lock, os.O_RDONLY)
        try:
            deadline = time.monotonic() + BUSY_SECONDS
            while not _take(descriptor):
                if time.monotonic() > deadline:
                    raise _Locked("database is locked")
                time.sleep(_RETRY_SECONDS)
            yield
        finally:
            fcntl.flock(descriptor, fcntl.LOCK_UN)  # A child that is being started has a copy of it.
            os.close(descriptor)

    def _create(self, file: Path) -> None:
        # One that exists is never opened here: closing it would drop every lock that SQLite holds on it.
        try:
            descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        except FileExistsError:
            return
        try:
            with contextlib.suppress(FileNotFoundError, PermissionError):  # A new world, or we are not root.
                world = self._world.stat()
                os.fchown(descriptor, world.st_uid, world.st_gid)
        finally:
            os.close(descriptor)


def _take(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True

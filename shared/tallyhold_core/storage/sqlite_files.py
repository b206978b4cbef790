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


class SqliteFiles:
    """A database, its journal and the journal's index, and a lock file of ours beside them."""

    def __init__(self, path: Path) -> None:
        self.path = path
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
        # One that exists is never opened here: closing it would drop every lock that SQLite holds on it.
        with contextlib.suppress(FileExistsError):
            os.close(os.open(self._files[0], os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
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
        descriptor = os.open(self._lock, os.O_RDONLY | os.O_CREAT, 0o600)
        try:
            deadline = time.monotonic() + BUSY_SECONDS
            while not _take(descriptor):
                if time.monotonic() > deadline:
                    raise sqlite3.OperationalError("database is locked")
                time.sleep(_RETRY_SECONDS)
            yield
        finally:
            fcntl.flock(descriptor, fcntl.LOCK_UN)  # A child that is being started has a copy of it.
            os.close(descriptor)


def _take(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True

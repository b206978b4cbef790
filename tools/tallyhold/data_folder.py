"""The folder in which `up` keeps a world, and the lock that gives it one owner."""

import fcntl
import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tallyhold.failures import CommandError

DEFAULT_PATH = Path("tallyhold-data")

_OURS = re.compile(r"tallyhold(-caches)?\.db(-wal|-shm|-lock)?|secrets\.env|nats|id|lock|\.gitignore")
# A process that was just killed keeps its lock until the kernel has cleared it away.
_LOCK_PATIENCE_SECONDS = 1
_LOCK_RETRY_SECONDS = 0.02


class FolderInUse(CommandError):
    """Another process holds the folder's lock."""


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def database_file(self) -> Path:
        return self.path / "tallyhold.db"

    @property
    def secrets_file(self) -> Path:
        return self.path / "secrets.env"

    @property
    def nats_folder(self) -> Path:
        return self.path / "nats"

    def create(self) -> None:
        if self.path.is_dir():
            return self._make_private()
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise CommandError(f"cannot make the data folder {self.path}: {error.strerror}") from None
        # By default it lies in the game's own repository, and it holds the keys.
        return write_privately(self.path / ".gitignore", "*\n")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The kernel frees the lock however its owner dies. Python's descriptors pass to no child."""
        descriptor = os.open(self.path / "lock", os.O_RDWR | os.O_CREAT, 0o600)
        try:
            self._take_lock(descriptor)
            os.ftruncate(descriptor, 0)
            os.write(descriptor, f"{os.getpid()}\n".encode())
            try:
                yield
            finally:
                # Otherwise `kill $(cat lock)` could one day hit a stranger.
                os.ftruncate(descriptor, 0)
        finally:
            os.close(descriptor)

    def home(self) -> str:
        """The folder's id. Whoever holds the lock knows that older leases under it are a dead owner's."""
        file = self.path / "id"
        if not file.exists():
            write_privately(file, f"{secrets.token_hex(16)}\n")
        return file.read_text().strip()

    def _make_private(self) -> None:
        """A folder that holds other things too keeps its own mode."""
        from tallyhold_core.storage.privacy import make_private  # `--help` loads nothing of the core.

        entries = list(self.path.iterdir())
        ours = [entry for entry in entries if _OURS.fullmatch(entry.name)]
        for path in [*ours, *self.nats_folder.rglob("*"), *[self.path] * (ours == entries)]:
            make_private(path)

    def _take_lock(self, descriptor: int) -> None:
        deadline = time.monotonic() + _LOCK_PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                time.sleep(_LOCK_RETRY_SECONDS)
        owner = os.pread(descriptor, 20, 0).decode(errors="replace").strip() or "unknown"
        raise FolderInUse(
            f"{self.path} is already in use by another Tallyhold (pid {owner}); "
            "stop that one, or choose another --data"
        )


def write_privately(path: Path, text: str) -> None:
    """Only the owner can read the file, and a crash leaves either all of it or what was there before."""
    draft = path.with_name(f"{path.name}.new")
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)

"""Two ways to take a database's disk space away. Neither fills a disk of the machine's own."""

import contextlib
import subprocess
import tempfile
from pathlib import Path

import psutil

from tests.support.servers import find_program

_SMALL_DISK_MIB = 512


class SmallDisk:
    """A tmpfs, mounted for one run."""

    description = "a tmpfs of its own"

    def __init__(self, folder):
        self.folder = folder

    @contextlib.contextmanager
    def full(self, writers):
        filler = self.folder / "filler"
        try:
            with filler.open("wb", buffering=0) as file, contextlib.suppress(OSError):
                for _ in range(_SMALL_DISK_MIB + 1):
                    file.write(bytes(2**20))
            yield
        finally:
            filler.unlink()


class LimitedFiles:
    """An ordinary folder. While it is full, the kernel refuses every write of `writers()` to a file."""

    description = "a limit on the size of files"

    def __init__(self, folder):
        self.folder = folder

    @contextlib.contextmanager
    def full(self, writers):
        limit_files(writers(), 0)
        try:
            yield
        finally:
            limit_files(writers(), "unlimited")


def limit_files(processes, size):
    """A limit is its owner's to set, and PostgreSQL may run as another user."""
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            command = [
                find_program("prlimit", package="util-linux"),
                f"--pid={process.pid}",
                f"--fsize={size}:",
            ]
            subprocess.run(command, user=process.uids().real, group=process.gids().real, capture_output=True)


@contextlib.contextmanager
def open_disk(*, mount):
    """Only root can mount, so anyone else gets the limit."""
    with tempfile.TemporaryDirectory(prefix="tallyhold-chaos-") as name:
        command = ["mount", "-t", "tmpfs", "-o", f"size={_SMALL_DISK_MIB}m", "tmpfs", name]
        mounted = mount and subprocess.run(command, capture_output=True).returncode == 0
        try:
            Path(name).chmod(0o711)  # PostgreSQL may run as another user.
            yield (SmallDisk if mounted else LimitedFiles)(Path(name))
        finally:
            if mounted:
                subprocess.run(["umount", "--lazy", name], check=True)

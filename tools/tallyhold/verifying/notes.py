"""The file of `verify --since`: a head that was checked, and the state that the replay had come to.

It is a ZIP archive of an index and of the scratch databases. Whoever can write to it is trusted.
"""

import contextlib
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import msgspec

from tallyhold.backup_checks import this_release
from tallyhold.failures import CommandError
from tallyhold.new_file import new_private_file
from tallyhold.world_head import SettledKeys, WorldHead

_INDEX = "verified.json"


class _Index(msgspec.Struct):
    release: str
    head: str
    keys: dict[str, SettledKeys]


class Notes:
    """Such a file, unpacked into `folder`. A run goes on from its `head` unless there is a `why_not`."""

    def __init__(self, path: Path, folder: Path, why_not: str | None) -> None:
        self.path = path
        self.folder = folder
        self.why_not = why_not
        self.head: WorldHead | None = None
        self.keys: dict[str, SettledKeys] = {}
        if path.exists():
            self._unpack()
        elif path.parent.is_dir():
            self.why_not = f"{path} did not exist yet"
        else:
            raise CommandError(f"cannot write {path}: there is no folder {path.parent}")

    def write(self, head: str, keys: dict[str, SettledKeys]) -> None:
        with new_private_file(self.path, replacing=True) as file, zipfile.ZipFile(file, "w") as archive:
            archive.writestr(_INDEX, msgspec.json.encode(_Index(this_release(), head, keys)))
            for part in sorted(self.folder.iterdir()):
                archive.write(part, part.name)

    def _unpack(self) -> None:
        try:
            with zipfile.ZipFile(self.path) as archive:
                index = msgspec.json.decode(archive.read(_INDEX), type=_Index)
                self.head = WorldHead.parse(index.head)
                if index.release != this_release():
                    self.why_not = f"{self.path} was written by Tallyhold {index.release}"
                if not self.why_not:
                    archive.extractall(self.folder, set(archive.namelist()) - {_INDEX})
                    self.keys = index.keys
        except (zipfile.BadZipFile, KeyError, ValueError, EOFError, RuntimeError):
            raise CommandError(
                f"{self.path} is damaged, or was not written by `verify --since`;"
                " name a file that does not exist yet, and everything is read"
            ) from None


@contextlib.contextmanager
def open_notes(path: Path, why_not: str | None) -> Iterator[Notes]:
    with tempfile.TemporaryDirectory(prefix="tallyhold-verify-") as folder:
        yield Notes(path, Path(folder), why_not)

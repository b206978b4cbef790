"""Makes a file that only its owner can read, and that appears whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tallyhold.failures import CommandError


@contextmanager
def new_private_file(path: Path, *, replacing: bool = False) -> Iterator[BinaryIO]:
    if not replacing:
        _refuse_if_taken(path)
    try:
        descriptor, draft = tempfile.mkstemp(prefix=f"{path.name}.", suffix=".partial", dir=path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            (Path.replace if replacing else _give_name)(Path(draft), path)
        finally:
            Path(draft).unlink(missing_ok=True)
        _sync_folder(path.parent)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None


def _give_name(draft: Path, path: Path) -> None:
    """A link fails where a rename would replace. Memory sticks and some network drives have no links."""
    try:
        path.hardlink_to(draft)
    except OSError:
        _refuse_if_taken(path)
        draft.rename(path)


def _refuse_if_taken(path: Path) -> None:
    if os.path.lexists(path):
        raise CommandError(f"{path} already exists, and is never replaced; choose another name")


def _sync_folder(folder: Path) -> None:
    """Until then, a power cut could take the new name away."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

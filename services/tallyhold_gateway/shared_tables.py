"""Tables in memory that the gateways on one port share, so that together they have the limits of one."""

import fcntl
import mmap
import os
import secrets
import struct
import sys
import tempfile
import time
from collections.abc import Sequence
from hashlib import blake2b
from typing import IO, Any

import msgspec

from tallyhold_gateway.tables import Kind, Table

MAX_VALUE_BYTES = 43

_DIGEST_BYTES = 12
_ROW = struct.Struct(f"<{_DIGEST_BYTES}sd{MAX_VALUE_BYTES + 1}p")
"""A name's digest, when it was written, and its value."""
_SHELF_BYTES = 16 * _ROW.size
"""A name's digest chooses a shelf, and it can have any row there."""
_SHELVES = 8192
_TABLE_BYTES = _SHELVES * _SHELF_BYTES
_SALT_BYTES = 16


def new_memory(gateways: int) -> IO[bytes]:
    """A file with no name, for them to inherit. Its holder closes it."""
    file: IO[bytes]
    if sys.platform == "linux":
        file = os.fdopen(os.memfd_create("limits"), "r+b")
    else:
        file = tempfile.TemporaryFile()  # noqa: SIM115
    file.write(secrets.token_bytes(_SALT_BYTES))  # Or a caller could choose names that crowd out another's.
    file.truncate((1 + len(Kind) + gateways) * _TABLE_BYTES)
    file.flush()
    return file


class SharedTables:
    """Those of the gateway with this number, from 0. It takes the place of any before it with that number."""

    def __init__(self, descriptor: int, number: int) -> None:
        memory = mmap.mmap(descriptor, 0)
        starts = range(_TABLE_BYTES, len(memory), _TABLE_BYTES)
        tables = [_SharedTable(descriptor, memory, start) for start in starts]
        self._common, self._others_streams = dict(zip(Kind, tables, strict=False)), tables[len(Kind) :]
        self._own_streams = self._others_streams.pop(number)
        with self._own_streams:
            self._own_streams.clear()

    def common(self, kind: Kind) -> Table:
        return self._common[kind]

    def streams(self) -> tuple[Table, Sequence[Table]]:
        return self._own_streams, self._others_streams


class _SharedTable:
    """One lock serves all of a file's tables. It is the kernel's, so a gateway that dies lets go of it."""

    def __init__(self, descriptor: int, memory: mmap.mmap, start: int) -> None:
        self._descriptor = descriptor
        self._memory = memory
        self._start = start
        self._salt = memory[:_SALT_BYTES]

    def __enter__(self) -> None:
        fcntl.lockf(self._descriptor, fcntl.LOCK_EX)

    def __exit__(self, *_: object) -> None:
        fcntl.lockf(self._descriptor, fcntl.LOCK_UN)

    def get(self, name: str) -> Any:
        _, _, row = self._find(name)
        return None if row < 0 else msgspec.msgpack.decode(_ROW.unpack_from(self._memory, row)[2])

    def put(self, name: str, value: Any) -> None:
        encoded = msgspec.msgpack.encode(value)
        if len(encoded) > MAX_VALUE_BYTES:
            raise ValueError(f"a shared table's value can be at most {MAX_VALUE_BYTES} bytes")
        digest, shelf, row = self._find(name)
        if row < 0:
            rows = range(shelf, shelf + _SHELF_BYTES, _ROW.size)
            row = min(rows, key=lambda each: _ROW.unpack_from(self._memory, each)[1])
        self._memory[row : row + _ROW.size] = _ROW.pack(digest, time.monotonic(), encoded)

    def drop(self, name: str) -> None:
        if (row := self._find(name)[2]) >= 0:
            self._memory[row : row + _ROW.size] = bytes(_ROW.size)

    def clear(self) -> None:
        self._memory[self._start : self._start + _TABLE_BYTES] = bytes(_TABLE_BYTES)

    def _find(self, name: str) -> tuple[bytes, int, int]:
        """Its digest, where its shelf begins, and where its row does, or -1."""
        digest = blake2b(name.encode(), digest_size=_DIGEST_BYTES, salt=self._salt).digest()
        shelf = self._start + int.from_bytes(digest[:4]) % _SHELVES * _SHELF_BYTES
        return digest, shelf, self._memory.find(digest, shelf, shelf + _SHELF_BYTES)

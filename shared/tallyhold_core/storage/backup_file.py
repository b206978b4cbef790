"""The file that holds a backup. It is written and read in one pass, a frame at a time.

A line names the format. Frames follow, each a 32-bit length and that many bytes of deflated MessagePack:
first a `Manifest`, then `Rows`. A length of 0 ends them, and the SHA-256 of every byte so far ends the file.
"""

import re
import zlib
from collections.abc import Iterator
from hashlib import sha256
from typing import BinaryIO, TypeVar

import msgspec

from tallyhold_core.storage.database import StorageError
from tallyhold_core.storage.dump import AnyRows, Rows

FORMAT = 2
"""Format 1 lacks the numbers of outcomes, which are then read as 0."""

_FIRST_LINE = re.compile(rb"Tallyhold backup, format (\d+)\n")
_MAX_FIRST_LINE_BYTES = 40
_LENGTH_BYTES = 4
_MAX_FRAME_BYTES = 64 * 2**20

Frame = TypeVar("Frame")


class BadBackup(StorageError):
    """A file cannot be restored, for the reason given."""


class Manifest(msgspec.Struct):
    """What a backup says of itself.

    `at` is the world's game time when it was copied, in microseconds. `rows` counts all tables.
    """

    release: str
    at: int
    rows: int


class BackupWriter:
    """Writes one backup file. The file is no backup until `finish` has returned."""

    def __init__(self, file: BinaryIO, manifest: Manifest) -> None:
        self._file = file
        self._checksum = sha256()
        self._write(b"Tallyhold backup, format %d\n" % FORMAT)
        self._write_frame(msgspec.msgpack.encode(manifest))

    def add(self, chunk: Rows) -> None:
        data = msgspec.msgpack.encode(chunk)
        if len(data) <= _MAX_FRAME_BYTES // 2:
            self._write_frame(data)
        elif half := len(chunk.rows) // 2:
            self.add(type(chunk)(chunk.stream, chunk.rows[:half]))
            self.add(type(chunk)(chunk.stream, chunk.rows[half:]))
        else:
            raise StorageError(f"A row of {chunk.stream} has {len(data):,} bytes, too many for a backup.")

    def finish(self) -> None:
        self._write(bytes(_LENGTH_BYTES))
        self._file.write(self._checksum.digest())

    def _write_frame(self, data: bytes) -> None:
        deflated = zlib.compress(data, level=1)
        self._write(len(deflated).to_bytes(_LENGTH_BYTES) + deflated)

    def _write(self, data: bytes) -> None:
        self._checksum.update(data)
        self._file.write(data)


class BackupReader:
    """Reads one backup file. Nothing that it gives can be trusted until `chunks` has come to its end."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        line = file.readline(_MAX_FIRST_LINE_BYTES)
        self._checksum = sha256(line)
        if not (named := _FIRST_LINE.fullmatch(line)):
            raise BadBackup("it does not begin as a Tallyhold backup does")
        if int(named[1]) > FORMAT:
            raise BadBackup(
                f"it is from a newer release of Tallyhold (format {int(named[1])}); upgrade first"
            )
        self.manifest = _decode(self._next_frame(), msgspec.msgpack.Decoder(Manifest))

    def chunks(self) -> Iterator[Rows]:
        decoder: msgspec.msgpack.Decoder[Rows] = msgspec.msgpack.Decoder(AnyRows)
        while frame := self._next_frame():
            yield _decode(frame, decoder)
        checksum = self._checksum.digest()
        if self._read(len(checksum)) != checksum:
            raise _altered("it does not match its checksum")
        if self._file.read(1):
            raise _altered("something follows its end")

    def _next_frame(self) -> bytes:
        length = int.from_bytes(self._read(_LENGTH_BYTES))
        if length > _MAX_FRAME_BYTES:
            raise _altered("a part of it has an impossible length")
        return self._read(length)

    def _read(self, count: int) -> bytes:
        data = self._file.read(count)
        if len(data) < count:
            raise BadBackup("it was cut short, or altered: it stops before its end")
        self._checksum.update(data)
        return data


def _decode(frame: bytes, decoder: msgspec.msgpack.Decoder[Frame]) -> Frame:
    try:
        # The limit keeps a small file from filling the memory.
        return decoder.decode(zlib.decompressobj().decompress(frame, _MAX_FRAME_BYTES))
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError):
        raise _altered("a part of it cannot be read") from None


def _altered(sign: str) -> BadBackup:
    return BadBackup(f"it was altered or damaged: {sign}")

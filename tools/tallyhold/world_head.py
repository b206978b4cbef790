"""A head: one line of text that stands for every log and every spent request key of a world (LED-12).

It is the hash of the ledger's last entry, a dot, and in base64 a digest and how far each stream had come.
So it can be checked against any later state of that world, with nothing stored for it.
"""

import base64
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

import msgspec

from tallyhold_core.log import FIRST_PREVIOUS, Head
from tallyhold_core.storage import world
from tallyhold_core.storage.dump import LogRows, OutcomeRows, RecordRows, Rows
from tallyhold_core.storage.seals import StoredOutcome, encode_row

BLOCK_KEYS = 16_384

_TEXT = re.compile(r"([0-9a-fA-F]{64})(?:\.([A-Za-z0-9_-]+))?")
_DIGEST_BYTES = 32
_MAX_EXTENTS_BYTES = 2**16


class Extent(NamedTuple):
    """How many entries and spent keys a stream has."""

    entries: int = 0
    keys: int = 0


@dataclass(frozen=True)
class WorldHead:
    """One with no `digest` is the hash of a ledger's entry alone, which is what 0.1 printed."""

    ledger: bytes
    digest: bytes
    extents: Mapping[str, Extent]

    def __str__(self) -> str:
        rest = self.digest + zlib.compress(encode_row(self.extents), level=9)
        return f"{self.ledger.hex()}.{base64.urlsafe_b64encode(rest).decode().rstrip('=')}"

    @classmethod
    def parse(cls, text: str) -> "WorldHead":
        """Raises `ValueError` if it is no head."""
        if not (parts := _TEXT.fullmatch(text)):
            raise ValueError("a head is the one word that `tallyhold verify` prints after `Head hash:`")
        if parts[2] is None:
            return cls(bytes.fromhex(parts[1]), b"", {})
        try:
            rest, inflating = base64.urlsafe_b64decode(parts[2] + "=="), zlib.decompressobj()
            packed = inflating.decompress(rest[_DIGEST_BYTES:], _MAX_EXTENTS_BYTES)
            if inflating.eof:
                extents = msgspec.msgpack.decode(packed, type=dict[str, Extent])
                return cls(bytes.fromhex(parts[1]), rest[:_DIGEST_BYTES], extents)
        except (ValueError, zlib.error):
            pass
        raise ValueError("this head was cut short or mistyped")


class SettledKeys(NamedTuple):
    """A log's full blocks of request keys: their last number, how many they hold, and their digest."""

    upto: int = 0
    keys: int = 0
    digest: bytes = b""


class KeyDigest:
    """The digest of a log's request keys up to the number `most`, which it is given in the order of the keys.

    It is a chain over blocks of their numbers. A full block never changes, so one can go on from `settled`.
    """

    def __init__(self, most: int | None = None, settled: SettledKeys | None = None) -> None:
        self._most = most
        self._settled = settled or SettledKeys()
        self._counts = Counter[int]()
        self._blocks = defaultdict(sha256)  # type: ignore[var-annotated]

    def follow(self, rows: Sequence[StoredOutcome]) -> None:
        most, blocks = self._most, self._blocks
        spent = rows if most is None else [row for row in rows if row.number <= most]
        numbers = [-(-row.number // BLOCK_KEYS) for row in spent]
        self._counts.update(numbers)
        for number, encoded in zip(numbers, map(encode_row, spent), strict=True):
            blocks[number].update(encoded)

    def whole(self) -> SettledKeys:
        return self._chained(max(self._blocks, default=0))

    def settled(self) -> SettledKeys:
        return self._chained(self.whole().keys // BLOCK_KEYS)

    def _chained(self, last_block: int) -> SettledKeys:
        upto, keys, digest = self._settled
        for number in sorted(each for each in self._blocks if each <= last_block):
            keys += self._counts[number]
            digest = sha256(digest + self._blocks[number].digest()).digest()
        return SettledKeys(max(upto, last_block * BLOCK_KEYS), keys, digest)


def head_of(secret: bytes, logs: Mapping[str, tuple[Head, SettledKeys]]) -> WorldHead:
    """Of a world, from each log's last entry and the `whole` of its keys."""
    used = {name: (last, keys) for name, (last, keys) in sorted(logs.items()) if last.position or keys.keys}
    streams = [(name, last.hash, keys.digest) for name, (last, keys) in used.items()]
    return WorldHead(
        used["ledger"][0].hash if "ledger" in used else FIRST_PREVIOUS,
        sha256(encode_row((secret, streams))).digest(),
        {name: Extent(last.position, keys.keys) for name, (last, keys) in used.items()},
    )


class HeadMaker:
    """Follows a world's rows as they are dumped."""

    def __init__(self) -> None:
        self._logs: defaultdict[str, Head] = defaultdict(Head)
        self._keys: defaultdict[str, KeyDigest] = defaultdict(KeyDigest)
        self._secret = b""

    def follow(self, chunk: Rows) -> None:
        if isinstance(chunk, LogRows) and chunk.rows:
            self._logs[chunk.stream] = Head(chunk.rows[-1].position, chunk.rows[-1].hash)
        elif isinstance(chunk, OutcomeRows):
            self._keys[chunk.stream].follow(chunk.rows)
        elif isinstance(chunk, RecordRows) and chunk.stream == world.STREAM:
            for _, value in chunk.rows:
                self._secret = msgspec.json.decode(value, type=world.World).secret

    def head(self) -> WorldHead:
        names = {*self._logs, *self._keys}
        return head_of(self._secret, {name: (self._logs[name], self._keys[name].whole()) for name in names})


def differences(earlier: WorldHead, found: WorldHead) -> list[str]:
    """`found` is the head of the part of the world that `earlier` covered."""
    problems = [
        f"{name} log: it had {then} {what} at that head, and now has {now} of them."
        for name, extent in earlier.extents.items()
        for what, then, now in zip(
            ("entries", "request keys"), extent, found.extents.get(name, Extent()), strict=True
        )
        if now != then
    ]
    if not problems and found != earlier:
        same_ledger = found.ledger == earlier.ledger
        what = "A log, a request key or the world's secret" if same_ledger else "The ledger's log"
        problems.append(f"{what} is not as it was at that head, so the past was rewritten.")
    return problems

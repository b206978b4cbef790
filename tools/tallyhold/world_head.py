"""A head: one line of text that stands for every log and every spent request key of a world (LED-12).

It is the hash of the ledger's last entry, a dot, and in base64 a digest and how far each stream had come.
So it can be checked against any later state of that world, with nothing stored for it.
"""

import base64
import re
import zlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

import msgspec

from tallyhold_core.log import FIRST_PREVIOUS, Head
from tallyhold_core.storage import world
from tallyhold_core.storage.dump import LogRows, OutcomeRows, RecordRows, Rows
from tallyhold_core.storage.seals import encode_row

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


class HeadMaker:
    """Follows a world's rows as they are dumped. Given an `earlier` head, it heeds only what that covered."""

    def __init__(self, earlier: WorldHead | None = None) -> None:
        self._earlier = earlier
        self._logs: defaultdict[str, Head] = defaultdict(Head)
        self._key_counts = defaultdict[str, int](int)
        self._key_digests = defaultdict(sha256)  # type: ignore[var-annotated]
        self._secret = b""

    def follow(self, chunk: Rows) -> None:
        stream = chunk.stream
        most = self._earlier.extents.get(stream, Extent()) if self._earlier else None
        if isinstance(chunk, LogRows):
            if entries := [each for each in chunk.rows if most is None or each.position <= most.entries]:
                self._logs[stream] = Head(entries[-1].position, entries[-1].hash)
        elif isinstance(chunk, OutcomeRows):
            if spent := [each for each in chunk.rows if most is None or each.number <= most.keys]:
                self._key_counts[stream] += len(spent)
                self._key_digests[stream].update(b"".join(map(encode_row, spent)))
        elif isinstance(chunk, RecordRows) and stream == world.STREAM:
            for _, value in chunk.rows:
                self._secret = msgspec.json.decode(value, type=world.World).secret

    def head(self) -> WorldHead:
        names = sorted({*self._logs, *self._key_counts})
        logs = {name: self._logs.get(name, Head()) for name in names}
        streams = [(name, logs[name].hash, self._key_digests[name].digest()) for name in names]
        return WorldHead(
            logs["ledger"].hash if "ledger" in logs else FIRST_PREVIOUS,
            sha256(encode_row((self._secret, streams))).digest(),
            {name: Extent(logs[name].position, self._key_counts.get(name, 0)) for name in names},
        )


def differences(earlier: WorldHead, found: WorldHead) -> list[str]:
    """`found` is what a `HeadMaker` made of the part of the world that `earlier` covered."""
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

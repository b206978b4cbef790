"""Keys of cached rows, packed so that their bytes sort as their parts do."""

from collections.abc import Iterable
from datetime import datetime

from tallyhold_core.times import to_micros

Part = str | int | datetime
Key = tuple[Part, ...]

END = b"\xff"
"""Sorts after every key that shares a prefix with it, since UTF-8 has no such byte."""

_SIGN_BIAS = 2**63


def pack(parts: Iterable[Part]) -> bytes:
    """Each part ends in NUL, which no request can contain, so a shorter text sorts first."""
    text = ""
    for part in parts:
        if isinstance(part, str):
            text += f"{part}\0"
        else:
            text += f"{(part if isinstance(part, int) else to_micros(part)) + _SIGN_BIAS:016x}\0"
    return text.encode()


def describe(key: bytes) -> str:
    """A packed key, for a person to read."""
    return "/".join(key.decode(errors="replace").split("\0")[:-1])

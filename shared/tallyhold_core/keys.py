"""Keys of cached rows, packed so that their bytes sort as their parts do."""

from collections.abc import Sequence
from datetime import datetime

from tallyhold_core.times import to_micros

Part = str | int | datetime
Key = tuple[Part, ...]

END = b"\xff"
"""Sorts after every key that shares a prefix with it, since UTF-8 has no such byte."""

_formats: dict[tuple[type, ...], str] = {}


def pack(parts: Sequence[Part]) -> bytes:
    """Each part ends in NUL, which no request can contain, so a shorter text sorts first."""
    types = tuple(map(type, parts))
    # Nearly every key is texts and numbers from 0 up, and one format does those in a third of the time.
    if (form := _formats.get(types)) and "\0-" not in "\0" + (text := form % tuple(parts)):
        return text.encode()
    if set(types) <= {str, int}:
        _formats[types] = "".join("%s\0" if kind is str else "%017x\0" for kind in types)
    return "".join(map(_spell, parts)).encode()


def _spell(part: Part) -> str:
    """A number has 64 bits at most. A minus sign sorts before the 0 that begins any other."""
    if isinstance(part, str):
        return f"{part}\0"
    number = part if isinstance(part, int) else to_micros(part)
    return f"{number:017x}\0" if number >= 0 else f"-{number + 2**64:016x}\0"


def describe(key: bytes) -> str:
    """A packed key, for a person to read."""
    return "/".join(key.decode(errors="replace").split("\0")[:-1])

"""Entries of a log, the hash chain through them, and the events that they hold."""

import json
import struct
from collections.abc import Callable, Iterable
from functools import partial
from hashlib import sha256
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from tallyhold_contracts.messages import Event
from tallyhold_core.views import EventView

FIRST_PREVIOUS = bytes(32)
"""What the first entry holds in place of the hash of the one before."""

_pack_numbers = struct.Struct(">qqq").pack


class Entry(NamedTuple):
    """`at` is game time in microseconds, and `body` the event's JSON."""

    position: int
    at: int
    type: str
    version: int
    body: str
    previous: bytes
    hash: bytes


entry_of = partial(tuple.__new__, Entry)
"""An `Entry` from a tuple, at a third of the cost of the constructor, which is Python."""


class Head(NamedTuple):
    """The last entry of a log."""

    position: int = 0
    hash: bytes = FIRST_PREVIOUS


class LogDamaged(Exception):
    """A stream's record does not hold what was written to it. Only damage to an entry has a `position`."""

    def __init__(self, stream: str, position: int | None, fault: str) -> None:
        super().__init__(f"{stream} log{'' if position is None else f', position {position}'}: {fault}")
        self.position, self.fault = position, fault


def hash_entry(previous: bytes, position: int, at: int, kind: str, version: int, body: bytes) -> bytes:
    return sha256(previous + _pack_numbers(position, at, version) + kind.encode() + b"\0" + body).digest()


def chain(head: Head, at: int, event: Event | EventView, body: bytes) -> Entry:
    """The entry that follows `head`."""
    position, previous = head
    kind = event.of if isinstance(event, EventView) else type(event)
    name, version = kind.__name__, kind.version
    digest = hash_entry(previous, position + 1, at, name, version, body)
    return entry_of((position + 1, at, name, version, body.decode(), previous, digest))


def check_entry(stream: str, position: int, entry: Entry) -> None:
    """Raise unless `entry` has that position, and matches its own hash."""
    its_position, at, kind, version, body, previous, digest = entry
    if its_position != position:
        raise LogDamaged(stream, position, "the entry is missing")
    try:
        intact = digest == hash_entry(previous, position, at, kind, version, body.encode())
    except (TypeError, AttributeError, struct.error):  # SQLite lets any column hold any type.
        intact = False
    if not intact:
        raise LogDamaged(stream, position, "the entry does not match its hash")


def check_link(stream: str, head: Head, entry: Entry) -> None:
    """Raise unless an entry that has passed `check_entry` is the one that was written after `head`."""
    if entry.position != head.position + 1:
        raise LogDamaged(stream, head.position + 1, "the entry is missing")
    if entry.previous != head.hash:
        raise LogDamaged(stream, entry.position, "the entry does not hold the hash of the one before")


def check_head(stream: str, reached: Head, recorded: Head) -> None:
    """A chain cannot show that its own end was cut off, so each commit also records the head."""
    if reached.position < recorded.position:
        raise LogDamaged(stream, reached.position + 1, "the entry is missing")
    if reached.position > recorded.position:
        raise LogDamaged(stream, recorded.position + 1, "no commit made this entry")
    if reached != recorded:
        raise LogDamaged(stream, recorded.position, "the log does not end as its last commit recorded")


E = TypeVar("E", bound=Event | EventView)


class EventTypes(Generic[E]):
    """Reads stored events back, upgraded to today's version. Given a view of one, it reads it as that."""

    def __init__(self, types: Iterable[type[E]]) -> None:
        self._by_name: dict[str, tuple[type[Event], Callable[[str | bytes], Any]]] = {}
        for kind in types:
            if issubclass(kind, EventView):
                self._by_name[kind.of.__name__] = kind.of, msgspec.json.Decoder(kind).decode
            elif issubclass(kind, Event):
                self._by_name[kind.__name__] = kind, kind.model_validate_json

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def decode(self, name: str, version: int, body: str | bytes) -> E:
        kind, read = self._by_name.get(name, (None, None))
        if kind is None or read is None or version > kind.version:
            cause = "is from a newer release of Tallyhold or of its system, or was left out of `events`"
            raise ValueError(f"the event {name}, version {version}, {cause}")
        if version < kind.version:
            fields = json.loads(body)
            for old in range(version, kind.version):
                fields = kind.upgrade(old, fields)
            body = json.dumps(fields)
        event: E = read(body)
        return event

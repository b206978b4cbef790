"""Where a gateway keeps what its limits count: in its own memory, unless it shares a port with others."""

from collections import OrderedDict
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import Any, Protocol

MAX_ROWS = 100_000


class Kind(IntEnum):
    """What a table counts. Each has its own, so that a crowd in one makes no other forget."""

    PLAYER_REQUESTS = auto()
    KEY_REQUESTS = auto()
    GUEST_SIGN_INS = auto()
    GUEST_ADDRESSES = auto()
    CONSOLE_GUESSES = auto()
    KEY_LOOK_UPS = auto()


class Table(Protocol):
    """Small values by name. When it is full, it forgets one that was written long ago.

    Use it within `with`, which keeps other gateways out meanwhile.
    """

    def __enter__(self) -> None: ...

    def __exit__(self, *_: object) -> None: ...

    def get(self, name: str) -> Any:
        """None if it has no such row."""

    def put(self, name: str, value: Any) -> None: ...

    def drop(self, name: str) -> None: ...


class Tables(Protocol):
    """One gateway's tables."""

    def common(self, kind: Kind) -> Table:
        """The one that all who share the port count in."""

    def streams(self) -> tuple[Table, Sequence[Table]]:
        """Its own, and the others'. Each has one, since open streams end with their gateway."""


class OwnTable:
    """A table that nobody else reads."""

    def __init__(self) -> None:
        self._rows: OrderedDict[str, Any] = OrderedDict()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass

    def get(self, name: str) -> Any:
        return self._rows.get(name)

    def put(self, name: str, value: Any) -> None:
        self._rows[name] = value
        self._rows.move_to_end(name)
        if len(self._rows) > MAX_ROWS:
            self._rows.popitem(last=False)

    def drop(self, name: str) -> None:
        self._rows.pop(name, None)


class OwnTables:
    """Those of a gateway that has its port to itself."""

    def common(self, kind: Kind) -> Table:
        return OwnTable()

    def streams(self) -> tuple[Table, Sequence[Table]]:
        return OwnTable(), ()

"""A projection: rows for reports, which are made from a log after its commits and away from its writer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeVar

from tallyhold_contracts.messages import Event
from tallyhold_core.state import Index, Tables
from tallyhold_core.times import from_micros
from tallyhold_core.views import EventView

E_co = TypeVar("E_co", covariant=True)


class Logged(NamedTuple, Generic[E_co]):
    """An event, and its place in its log."""

    position: int
    micros: int
    event: E_co

    @property
    def at(self) -> datetime:
        """When it was logged."""
        return from_micros(self.micros)


@dataclass(frozen=True, eq=False)
class Projection:
    """A named function from a batch of events to rows, with a checkpoint of its own.

    Like `evolve`, it never reads the rules, the clock or chance. Its rows must not depend on where one batch
    ends and the next begins: `verify` cuts the log elsewhere, and compares.
    """

    name: str
    events: Sequence[type[Event] | type[EventView]]
    """The kinds that it is given. A batch has at least one."""
    tables: Sequence[Index[Any]]
    """The entities and indexes that it writes, and that reports read."""
    project: Callable[[Tables, Sequence[Logged[Any]]], None]
    version: int = 1
    """Raised whenever its rows change. It is then built again while play goes on."""

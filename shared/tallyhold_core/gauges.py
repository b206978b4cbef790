"""Figures that a service offers to whoever watches the world. The runtime reads and exports them."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tallyhold_core.reader import Reader
from tallyhold_core.rules import WorldRules


@dataclass(frozen=True)
class Gauge:
    """A label takes few values, so never a player. The runtime adds the labels `service` and `stream`."""

    name: str
    description: str
    labels: tuple[str, ...] = ()
    unit: str = ""

    def at(self, value: float, *labels: str) -> "Reading":
        return Reading(self, value, dict(zip(self.labels, labels, strict=True)))


class Reading(NamedTuple):
    gauge: Gauge
    value: float
    labels: dict[str, str]


class Gauges(NamedTuple):
    """`read` runs beside each writer as a query does, every few seconds, and only while metrics are on."""

    declared: Sequence[Gauge]
    read: Callable[[Reader[Any], WorldRules], Awaitable[Iterable[Reading]]]

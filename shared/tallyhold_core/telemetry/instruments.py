"""Counting in plain lists and dicts, since the SDK's instruments are too slow for each transfer.

Only the event loop writes them. The exporter's thread copies each in one step, so there is no lock.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from tallyhold_core.gauges import Reading

Labels = tuple[str | int, ...]


@dataclass(eq=False)
class Counter:
    name: str
    description: str
    labels: tuple[str, ...] = ()
    unit: str = ""
    series: dict[Labels, int] = field(default_factory=dict)

    def add(self, amount: int, *labels: str) -> None:
        self.series[labels] = self.series.get(labels, 0) + amount


@dataclass(eq=False)
class Histogram:
    name: str
    description: str
    labels: tuple[str, ...]
    bounds: Sequence[float]
    unit: str = ""
    series: dict[Labels, list[float]] = field(default_factory=dict)
    """A count for each bound, one for what lies past the last, and then the sum."""

    def record(self, value: float, *labels: str | int) -> None:
        cells = self.series.get(labels)
        if cells is None:
            cells = self.series[labels] = [0] * (len(self.bounds) + 2)
        cells[bisect_left(self.bounds, value)] += 1
        cells[-1] += value


class Meter:
    """What a process measures. While it is off, nothing is timed and no gauge is read."""

    def __init__(self) -> None:
        self.is_on = False
        self.sample_seconds = 0.0
        self.instruments: list[Counter | Histogram] = []
        self.readings: dict[object, list[Reading]] = {}
        """The latest, by whoever took them."""

    def counter(self, name: str, description: str, *labels: str) -> Counter:
        self.instruments.append(counter := Counter(name, description, labels))
        return counter

    def histogram(
        self, name: str, description: str, *labels: str, bounds: Sequence[float], unit: str = ""
    ) -> Histogram:
        self.instruments.append(histogram := Histogram(name, description, labels, bounds, unit))
        return histogram

    def turn_on(self, sample_seconds: float) -> None:
        for instrument in self.instruments:
            instrument.series.clear()
        self.is_on, self.sample_seconds = True, sample_seconds


METER = Meter()

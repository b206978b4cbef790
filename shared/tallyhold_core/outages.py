"""The times at which players could not play: downtime, and suspensions (OPS-3).

A game system reads them as `context.outages`, so that no player's time runs out meanwhile.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

OPEN = datetime.max.replace(tzinfo=UTC)
"""The end of a suspension that has not been lifted."""

_KEPT = 500


class Outage(NamedTuple):
    """`service` is the suspension of the writer's own. `asset` names one only where that is the `cause`."""

    cause: Literal["downtime", "service", "ledger", "asset"]
    asset: str
    since: datetime
    until: datetime


class Stretches:
    """Stretches of time, in order and with no overlap."""

    def __init__(self, outages: Iterable[Outage]) -> None:
        self._starts: list[datetime] = []
        self._ends: list[datetime] = []
        for since, until in sorted((outage.since, outage.until) for outage in outages):
            if self._ends and since <= self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], until)
            else:
                self._starts.append(since)
                self._ends.append(until)

    def within(self, since: datetime, until: datetime) -> timedelta:
        """How much of that period they took."""
        return sum((end - start for start, end in self._between(since, until)), timedelta())

    def lasted_until(self, moment: datetime) -> bool:
        """Whether one of them held just before that moment."""
        return bool(self.within(moment - timedelta.resolution, moment))

    def postpone(self, deadline: datetime, since: datetime, until: datetime) -> datetime:
        """A deadline, moved on by each of them from `since` to `until` that began before it had come."""
        for start, end in self._between(since, until):
            if start >= deadline:
                break
            deadline += end - start
        return deadline

    def _between(self, since: datetime, until: datetime) -> Iterable[tuple[datetime, datetime]]:
        for index in range(bisect_right(self._ends, since), len(self._ends)):
            if max(self._starts[index], since) >= until:
                return
            yield max(self._starts[index], since), min(self._ends[index], until)


class Outages:
    """Those of one writer: the latest 500, and all that have not ended."""

    def __init__(self, outages: Iterable[Outage] = ()) -> None:
        by_end = sorted(outages, key=lambda outage: outage.until)
        ended = sum(outage.until < OPEN for outage in by_end)
        self.all = by_end[max(0, ended - _KEPT) :]
        self.downtime = Stretches(outage for outage in self.all if outage.cause == "downtime")
        """When this service did not run, for a minute or more."""

    def suspensions(self, assets: Collection[str] = ()) -> Stretches:
        """When a suspension refused this service's commands, or those that would move one of `assets`."""
        return Stretches(each for each in self._that_stop(assets) if each.cause != "downtime")

    def of_any_cause(self, assets: Collection[str] = ()) -> Stretches:
        """Downtime and those suspensions together."""
        return Stretches(self._that_stop(assets))

    def including(self, new: Outage) -> "Outages":
        """It takes the place of an earlier account of the same outage."""
        others = (
            old for old in self.all if old[:2] != new[:2] or (old.since != new.since and old.until < OPEN)
        )
        return Outages([*others, new])

    def _that_stop(self, assets: Collection[str]) -> Iterable[Outage]:
        causes = ("downtime", "service", "ledger") if assets else ("downtime", "service")
        return (each for each in self.all if each.cause in causes or each.asset in assets)

"""What both the findings and the page work out from a run's figures."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tallyhold_simulator.figures import Currency, Run
from tallyhold_simulator.money import Amount
from tallyhold_simulator.supplies import SUPPLIES

_LATELY_DAYS = 7
_NOTABLE_SHARE = 0.05


class Trend(NamedTuple):
    """A currency in a run's last days. `growth` is by the day, and None if there was none of it before."""

    days: int
    growth: float | None
    entered: dict[str, Amount]
    left: dict[str, Amount]

    @property
    def taken_back(self) -> float:
        return sum(self.left.values()) / (sum(self.entered.values()) or 1)


def trend_of(run: Run, currency: str) -> Trend:
    """Over the last week, or the second half of a shorter run. A new world's first days would mislead."""
    figures, end = run.currencies[currency], run.days[-1]
    since = end - max(1, min(_LATELY_DAYS, end // 2))
    first = max(number for number, day in enumerate(run.days) if day <= since)
    days, before, after = end - run.days[first], figures.supply[first], figures.supply[-1]
    growth = (after / before) ** (1 / days) - 1 if before else None
    return Trend(days, growth, totals(figures.entered, first), totals(figures.left, first))


def totals(flows: Mapping[str, Sequence[Amount]], first: int = 0) -> dict[str, Amount]:
    return {reason: total for reason, amounts in flows.items() if (total := sum(amounts[first:])) > 0}


def is_only_supplied(entered: Mapping[str, object]) -> bool:
    """What the bots are given for a try says nothing of the rules."""
    return entered.keys() == {SUPPLIES}


def has_moved(currency: Currency) -> bool:
    return bool(currency.entered or currency.left)


def a_player_a_day(run: Run, amount: float) -> float:
    return amount / (sum(run.kinds.values()) * run.days[-1])


def is_notable(before: float, after: float) -> bool:
    """A smaller difference is within what another seed would make."""
    return abs(after - before) > _NOTABLE_SHARE * before

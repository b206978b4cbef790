"""What both the findings and the page work out from a run's figures."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from tallyhold_bots.guilds import SUPPLIES
from tallyhold_contracts.league import LEAGUES
from tallyhold_simulator.figures import Currency, Leagues, Run, Traded, Ware
from tallyhold_simulator.money import Amount

_LATELY_DAYS = 7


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
    """What the bots are given for the war says nothing of the rules."""
    return entered.keys() == {SUPPLIES}


def has_moved(currency: Currency) -> bool:
    return bool(currency.entered or currency.left)


def a_player_a_day(run: Run, amount: float) -> float:
    return amount / (sum(run.kinds.values()) * run.days[-1])


def over_base(ware: Ware) -> float:
    """Its mean price over its base price."""
    return fmean(ware.prices) / ware.base_price


def over_worth(items: Iterable[Traded], periods: slice = slice(None)) -> float | None:
    """What they fetched at auction, over their worth."""
    paid = worth = 0.0
    for item in items:
        paid += sum(item.volume[periods])
        worth += sum(item.units[periods]) * item.worth
    return paid / worth if worth else None


def yardstick(*runs: Run) -> str:
    """What prices at auction are held against, in words."""
    is_shops = all(item.sell_price for run in runs for item in traded_in(run))
    return "what the shop would pay" if is_shops else "what the bots take them to be worth"


def traded_in(run: Run) -> list[Traded]:
    return list((run.auction or {}).values())


def wares_in(run: Run) -> list[Ware]:
    return list((run.shop or {}).values())


def prices_move(run: Run) -> bool:
    return any(price != ware.base_price for ware in wares_in(run) for price in ware.prices)


def moves_up_and_down(leagues: Leagues) -> tuple[int, int]:
    moves = leagues.moves
    up = sum(each.guilds for each in moves if LEAGUES.index(each.target) > LEAGUES.index(each.source))
    return up, sum(each.guilds for each in moves) - up

"""Volume, prices and trend, read from a tally (AUC-14)."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from tallyhold_auction.pricing import Price
from tallyhold_auction.projections.tallies import TALLY
from tallyhold_auction.rules import AuctionRules
from tallyhold_auction.state import MARKET
from tallyhold_auction.tally import DAYS, Tally, Totals, recent_prices
from tallyhold_contracts.auction import DailyStats, GetPriceHistory, GetStats, PriceHistory, Stats, Trend
from tallyhold_contracts.refusals import Invalid, NotFound
from tallyhold_core.service import Context, Reader, State


async def get_stats(reader: Reader[AuctionRules], query: GetStats) -> Stats:
    return await reader.look(lambda state, context: _stats(state, query, context))


async def get_price_history(reader: Reader[AuctionRules], query: GetPriceHistory) -> PriceHistory:
    return await reader.look(lambda state, context: _price_history(state, query, context))


def _stats(state: State, query: GetStats, context: Context[AuctionRules]) -> Stats:
    world = context.rules.world
    currency = query.currency or world.main_currency
    tally = state[TALLY, (query.item or MARKET, currency)]
    ever = tally.ever
    # A misspelt name would otherwise look like a market in which nothing sells.
    if not ever and currency not in world.currencies:
        raise Invalid(f"currency: choose from {', '.join(world.currencies)}.", currencies=world.currencies)
    if not ever and query.item and query.item not in world.catalog:
        raise NotFound(f"There is no item {query.item}.")
    today = context.now.astimezone(world.timezone).date()
    days = [(day, totals) for day, totals in tally.days if (today - day).days < DAYS]
    return Stats(
        item=query.item,
        currency=currency,
        sales=ever.sales if ever else 0,
        units=ever.units if ever else 0,
        volume=ever.volume if ever else 0,
        lowest_unit_price=ever.lowest.per_unit if ever else None,
        median_unit_price=_median(tally).per_unit if ever else None,
        highest_unit_price=ever.highest.per_unit if ever else None,
        daily=[_daily(day, totals) for day, totals in days],
        trend=_trend([totals for _, totals in days], context.rules.settings.trend_percent),
    )


def _price_history(state: State, query: GetPriceHistory, context: Context[AuctionRules]) -> PriceHistory:
    stats = _stats(state, GetStats(item=query.item, currency=query.currency), context)
    latest = recent_prices(state[TALLY, (query.item, stats.currency)].latest)
    return PriceHistory(**dict(stats), latest=latest)


def _median(tally: Tally) -> Price:
    prices = sorted((price for _, price in tally.latest), key=Price.unit_order)
    middle = (Fraction(*prices[(len(prices) - 1) // 2]) + Fraction(*prices[len(prices) // 2])) / 2
    return Price(middle.numerator, middle.denominator)


def _daily(day: date, totals: Totals) -> DailyStats:
    return DailyStats(
        day=day,
        sales=totals.sales,
        units=totals.units,
        volume=totals.volume,
        lowest_unit_price=totals.lowest.per_unit,
        average_unit_price=Price(totals.volume, totals.units).per_unit,
        highest_unit_price=totals.highest.per_unit,
    )


def _trend(days: Sequence[Totals], steady_percent: int) -> Trend:
    averages = [Fraction(totals.volume, totals.units) for totals in days[-2:]]
    change_percent = 100 * (averages[-1] / averages[0] - 1) if averages else Fraction(0)
    if abs(change_percent) <= steady_percent:
        return "steady"
    return "up" if change_percent > 0 else "down"

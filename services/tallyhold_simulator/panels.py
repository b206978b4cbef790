"""The page's sections. A panel shows the same thing for each run: a chart, or a table."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from markupsafe import Markup

from tallyhold_bots.guilds import SUPPLIES
from tallyhold_contracts.league import LEAGUES
from tallyhold_core.rules.assets import COINS
from tallyhold_simulator import measures
from tallyhold_simulator.charts import Chart, Series, side_by_side
from tallyhold_simulator.figures import Currency, Run
from tallyhold_simulator.words import amount, percent, times

_SOURCE_COLORS = ("c0", "c1", "c2", "c3", "c4", "c5", "c6")
_SINK_COLORS = ("s0", "s1", "s2", "s3")
_MOST_ROWS = 10


@dataclass(frozen=True)
class Table:
    """The first column names a row, and the others are figures. `bars` has a share for each row, if any."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    bars: Sequence[float] = ()


@dataclass(frozen=True)
class Panel:
    title: str
    note: str
    cells: Sequence[Markup | Table | None]
    """None where a run has nothing to show."""
    legend: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    panels: Sequence[Panel]
    note: str = ""


def sections_of(runs: Sequence[Run]) -> list[Section]:
    page = _Panels(runs)

    def rank(name: str) -> tuple[bool, bool]:
        """Coins come first, and last what the bots were only given."""
        return name != COINS, all(_currency(run, name).entered.keys() <= {SUPPLIES} for run in runs)

    currencies = sorted(dict.fromkeys(name for run in runs for name in run.currencies), key=rank)
    moved = [name for name in currencies if any(measures.has_moved(_currency(run, name)) for run in runs)]
    still = " or ".join(name for name in currencies if name not in moved)
    supplies = [panel for name in moved for panel in page.currency(name)]
    return [
        Section(
            "supply", "Supply, sources and sinks", supplies, still and f"No {still} entered or left the game."
        ),
        Section("income", "What players are given", list(page.income())),
        Section("prices", "Prices", list(page.prices())),
        Section("wealth", "The spread of wealth", list(page.wealth())),
        Section("tiers", "Time to afford each tier", list(page.tiers())),
        Section("leagues", "Movement between leagues", list(page.leagues())),
    ]


class _Panels:
    def __init__(self, runs: Sequence[Run]) -> None:
        self._runs = runs

    def _charts(self, title: str, note: str, chart_of: Callable[[Run], Chart]) -> Panel:
        charts = [chart_of(run) for run in self._runs]
        drawn = [chart for chart in charts if not chart.is_empty]
        pictures = iter(side_by_side(drawn, title) if drawn else [])
        cells = [None if chart.is_empty else next(pictures) for chart in charts]
        named = ((each.name, each.color) for chart in drawn for each in chart.series if each.name)
        return Panel(title, note, cells, list(dict.fromkeys(named)))

    def _tables(self, title: str, note: str, table_of: Callable[[Run], Table]) -> Panel:
        return Panel(title, note, [table if table.rows else None for table in map(table_of, self._runs)])

    def currency(self, name: str) -> Iterator[Panel]:
        sources, sinks = Counter[str](), Counter[str]()
        for run in self._runs:
            sources += measures.totals(_currency(run, name).entered)
            sinks += measures.totals(_currency(run, name).left)

        def flows(run: Run) -> Chart:
            entered, left = _currency(run, name).entered, _currency(run, name).left
            series = [
                *_by_reason(run, entered, sources, _SOURCE_COLORS, "other sources", 1),
                *_by_reason(run, left, sinks, _SINK_COLORS, "other sinks", -1),
            ]
            return Chart("bars", run.days[1:], series)

        yield self._charts(
            f"Supply of {name}",
            "All that is in the game, by day.",
            lambda run: Chart("lines", run.days, [Series("", "c0", _currency(run, name).supply)]),
        )
        yield self._charts(f"Sources and sinks of {name}", "A day, by reason. Sinks are below zero.", flows)

    def income(self) -> Iterator[Panel]:
        note = "Coins, and items at what the shop pays for them."
        yield self._tables("Income by reason", note, _income)
        yield self._tables("Kinds of player", "The middle wallet of each kind, at the end.", _kinds)

    def prices(self) -> Iterator[Panel]:
        yield self._charts(
            "Prices in the shop", "Of the base price: each aisle's mean, by day.", _shop_prices
        )
        yield self._tables("Most bought in the shop", "Prices are in each ware's own currency.", _wares)
        note = "Over what the shop would pay: each rarity's sales, by day."
        yield self._charts("Prices at auction", note, _auction_prices)
        yield self._tables("Most traded at auction", "Prices are in coins, for one.", _traded)

    def wealth(self) -> Iterator[Panel]:
        yield self._charts("Coins in a wallet", "By day. Eight players in ten are within these.", _wallets)
        yield self._charts(
            "Who holds the coins",
            "The share of each tenth of the players at the end, from the poorest.",
            lambda run: Chart("bars", range(1, 11), [Series("", "c0", run.wealth[-1].tenths)], percent, 0.01),
        )

    def tiers(self) -> Iterator[Panel]:
        note = "The share who have had its price in their wallet, by day."
        yield self._charts("Players who can afford equipment", note, _afforded)
        yield self._tables("The day by which half can", "A dash is a day that did not come.", _tier_days)

    def leagues(self) -> Iterator[Panel]:
        yield self._charts("Guilds in each league", "By day.", _league_sizes)
        yield self._tables("Promotions and relegations", "Over all seasons that ended.", _league_moves)


def _currency(run: Run, name: str) -> Currency:
    """Only one of two runs may know it."""
    return run.currencies.get(name) or Currency([0] * len(run.days), {}, {})


def _by_reason(
    run: Run, flows: dict[str, list[int]], ranking: Counter[str], colors: Sequence[str], rest: str, sign: int
) -> Iterator[Series]:
    """A reason has the same color in both runs. The smallest are added up."""
    lengths = [end - start for start, end in pairwise(run.days)]
    named = [reason for reason, _ in ranking.most_common(len(colors))]
    groups = [(reason, color, [reason]) for reason, color in zip(named, colors, strict=False)]
    for name, color, reasons in [*groups, (rest, "rest", [each for each in flows if each not in named])]:
        if amounts := [flows[reason] for reason in reasons if reason in flows]:
            periods = zip(lengths, *amounts, strict=True)
            yield Series(name, color, [sign * sum(its) / days for days, *its in periods])


def _income(run: Run) -> Table:
    total, largest = sum(run.handed_out.values()), list(run.handed_out.items())[:_MOST_ROWS]
    rows = [
        (
            f"{reason} (reward)" if reason in run.rewards else reason,
            amount(measures.a_player_a_day(run, worth)),
            percent(worth / total),
        )
        for reason, worth in largest
    ]
    return Table(("reason", "a player a day", "share"), rows, [worth / total for _, worth in largest])


def _kinds(run: Run) -> Table:
    medians = run.median_coins_by_kind
    rows = [(kind, f"{run.kinds.get(kind, 1):,}", amount(coins)) for kind, coins in medians.items()]
    most = max(1, *medians.values())
    return Table(("kind", "players", "coins"), rows, [coins / most for coins in medians.values()])


def _shop_prices(run: Run) -> Chart:
    series = []
    for aisle, color in zip(
        dict.fromkeys(ware.aisle for ware in run.shop.values()), _SOURCE_COLORS, strict=False
    ):
        wares = [ware for ware in run.shop.values() if ware.aisle == aisle]
        if ratios := [[price / ware.base_price for price in ware.prices] for ware in wares]:
            series.append(Series(aisle, color, [fmean(each) for each in zip(*ratios, strict=True)]))
    return Chart("lines", run.days[1:], series, percent, 0.01, baseline=1)


def _wares(run: Run) -> Table:
    wares = sorted((each for each in run.shop.values() if each.bought > 0), key=lambda each: -each.bought)
    rows = [
        (each.name, amount(each.bought), amount(each.base_price), amount(fmean(each.prices)))
        for each in wares[:_MOST_ROWS]
    ]
    return Table(("ware", "bought", "base price", "mean price"), rows)


def _auction_prices(run: Run) -> Chart:
    periods, series = [slice(number, number + 1) for number in range(len(run.days) - 1)], []
    rarities = dict.fromkeys(item.rarity for item in run.auction.values() if item.rarity)
    for rarity, color in zip(rarities, _SOURCE_COLORS, strict=False):
        if items := [item for item in run.auction.values() if item.rarity == rarity]:
            series.append(Series(rarity, color, [measures.over_sell_price(items, each) for each in periods]))
    return Chart("lines", run.days[1:], series, lambda ratio: f"{ratio:g}×", 0.1, baseline=1)


def _traded(run: Run) -> Table:
    rows = [
        (
            each.name,
            amount(sum(each.units)),
            amount(each.sell_price or 0),
            amount(sum(each.volume) / sum(each.units)),
            times(measures.over_sell_price([each]) or 0),
        )
        for each in sorted(run.auction.values(), key=lambda each: -sum(each.volume))[:_MOST_ROWS]
    ]
    return Table(("item", "sold", "shop pays", "mean price", "over shop"), rows)


def _wallets(run: Run) -> Chart:
    series = [
        Series("90th percentile", "c2", [each.rich for each in run.wealth]),
        Series("median", "c0", [each.median for each in run.wealth]),
        Series("10th percentile", "c1", [each.poor for each in run.wealth]),
    ]
    return Chart("lines", run.days, series)


def _afforded(run: Run) -> Chart:
    tiers = zip(run.tiers, _SOURCE_COLORS, strict=False)
    series = [Series(f"tier {tier.number}", color, tier.afforded) for tier, color in tiers]
    return Chart("lines", run.days, series, percent, 0.01)


def _tier_days(run: Run) -> Table:
    tiers = run.tiers[: len(_SOURCE_COLORS)]
    days = {kind: [each.median_day_by_kind[kind] for each in tiers] for kind in run.kinds}
    rows = [
        ("price in coins", *(amount(each.price) for each in tiers)),
        *(
            (kind, *(f"day {day:,}" if day else "–" for day in its))
            for kind, its in {**days, "all players": [each.median_day for each in tiers]}.items()
        ),
    ]
    return Table(("", *(f"tier {each.number}" for each in tiers)), rows if tiers else [])


def _league_sizes(run: Run) -> Chart:
    sizes = run.leagues.guilds
    return Chart("bars", run.days[1:], [Series(league, league, sizes[league][1:]) for league in LEAGUES])


def _league_moves(run: Run) -> Table:
    moves = run.leagues.moves
    rows = [(f"{each.source} → {each.target}", f"{each.guilds:,}") for each in moves]
    most = max((each.guilds for each in moves), default=1)
    return Table(("move", "guilds"), rows, [each.guilds / most for each in moves])

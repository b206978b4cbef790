"""The page's sections. A panel shows the same thing for each run: a chart, or a table."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise, zip_longest
from statistics import fmean

from markupsafe import Markup

from tallyhold_bots.guilds import SUPPLIES
from tallyhold_simulator import measures
from tallyhold_simulator.charts import Chart, Series, side_by_side
from tallyhold_simulator.figures import Currency, Run, Traded
from tallyhold_simulator.money import Amount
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
    """A panel with nothing to show in any run is left out, and so is a section with none."""
    page, mains = _Panels(runs), [run.main_currency for run in runs]

    def rank(name: str) -> tuple[bool, bool]:
        """The main currency comes first, and last what the bots were only given."""
        return name not in mains, all(_currency(run, name).entered.keys() <= {SUPPLIES} for run in runs)

    currencies = sorted(dict.fromkeys(name for run in runs for name in run.currencies), key=rank)
    moved = [name for name in currencies if any(measures.has_moved(_currency(run, name)) for run in runs)]
    still = " or ".join(name for name in currencies if name not in moved)
    supplies = [panel for name in moved for panel in page.currency(name)]
    sections = [
        Section(
            "supply", "Supply, sources and sinks", supplies, still and f"No {still} entered or left the game."
        ),
        Section("income", "What players are given", list(page.income())),
        Section("prices", "Prices", list(page.prices())),
        Section("wealth", "The spread of wealth", list(page.wealth())),
        Section("tiers", "Time to afford each tier", list(page.tiers())),
        Section("leagues", "Movement between leagues", list(page.leagues())),
    ]
    shown = (replace(each, panels=[panel for panel in each.panels if any(panel.cells)]) for each in sections)
    return [each for each in shown if each.panels]


class _Panels:
    def __init__(self, runs: Sequence[Run]) -> None:
        self._runs = runs
        self._is_one_currency = len({run.main_currency for run in runs}) == 1
        self._main = runs[0].main_currency if self._is_one_currency else "money"

    def _charts(
        self, title: str, note: str, chart_of: Callable[[Run], Chart], *, one_scale: bool = True
    ) -> Panel:
        charts = [chart_of(run) for run in self._runs]
        drawn = [chart for chart in charts if not chart.is_empty]
        groups = [drawn] if one_scale else [[chart] for chart in drawn]
        pictures = (picture for group in groups if group for picture in side_by_side(group, title))
        cells = [None if chart.is_empty else next(pictures) for chart in charts]
        named = ((each.name, each.color) for chart in drawn for each in chart.series if each.name)
        return Panel(title, note, cells, list(dict.fromkeys(named)))

    def _tables(self, title: str, note: str, table_of: Callable[[Run], Table]) -> Panel:
        return Panel(title, note, [table if table.rows else None for table in map(table_of, self._runs)])

    def currency(self, name: str) -> Iterator[Panel]:
        sources = _largest_first(_currency(run, name).entered for run in self._runs)
        sinks = _largest_first(_currency(run, name).left for run in self._runs)

        def supply(run: Run) -> Chart:
            series = [Series("", "c0", run.currencies[name].supply)] if name in run.currencies else []
            return Chart("lines", run.days, series, least_step=run.money(name).smallest)

        def flows(run: Run) -> Chart:
            entered, left = _currency(run, name).entered, _currency(run, name).left
            series = [
                *_by_reason(run, entered, sources, _SOURCE_COLORS, "other sources", 1),
                *_by_reason(run, left, sinks, _SINK_COLORS, "other sinks", -1),
            ]
            return Chart("bars", run.days[1:], series, least_step=run.money(name).smallest)

        yield self._charts(f"Supply of {name}", "All that is in the game, by day.", supply)
        yield self._charts(f"Sources and sinks of {name}", "A day, by reason. Sinks are below zero.", flows)

    def income(self) -> Iterator[Panel]:
        note = f"In {self._main}, with items at their worth."
        yield self._tables("Income by reason", note, _income)
        yield self._tables("Kinds of player", "The middle wallet of each kind, at the end.", _kinds)

    def prices(self) -> Iterator[Panel]:
        if any(map(measures.prices_move, self._runs)):
            aisles = _colors((ware.aisle for ware in measures.wares_in(run)) for run in self._runs)
            note = "Of the base price: each aisle's mean, by day."
            yield self._charts("Prices in the shop", note, lambda run: _shop_prices(run, aisles))
        yield self._tables("Most bought in the shop", "Prices are for one.", _wares)
        rarities = _colors(map(_rarity, measures.traded_in(run)) for run in self._runs)
        note = f"Sales by day, over {measures.yardstick(*self._runs)}."
        yield self._charts("Prices at auction", note, lambda run: _auction_prices(run, rarities))
        yield self._tables("Most traded at auction", f"Prices are in {self._main}, for one.", _traded)

    def wealth(self) -> Iterator[Panel]:
        title, note = (
            f"{self._main[0].upper()}{self._main[1:]} in a wallet",
            "By day. Eight players in ten are within these.",
        )
        yield self._charts(title, note, _wallets, one_scale=self._is_one_currency)
        yield self._charts(
            f"Who holds the {self._main}",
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


def _largest_first(flows_of_runs: Iterable[dict[str, list[Amount]]]) -> list[str]:
    totals: dict[str, float] = defaultdict(float)
    for flows in flows_of_runs:
        for reason, total in measures.totals(flows).items():
            totals[reason] += total
    return sorted(totals, key=lambda reason: -totals[reason])


def _colors(names_of_runs: Iterable[Iterable[str]]) -> dict[str, str]:
    """A name has the same color in both runs, and each run gets its share of the colors."""
    in_turns = chain.from_iterable(zip_longest(*map(dict.fromkeys, names_of_runs)))
    return dict(zip(dict.fromkeys(filter(None, in_turns)), _SOURCE_COLORS, strict=False))


def _by_reason(
    run: Run,
    flows: dict[str, list[Amount]],
    ranking: Sequence[str],
    colors: Sequence[str],
    rest: str,
    sign: int,
) -> Iterator[Series]:
    """A reason has the same color in both runs. The smallest are added up."""
    lengths = [end - start for start, end in pairwise(run.days)]
    named = ranking[: len(colors)]
    groups = [(reason, color, [reason]) for reason, color in zip(named, colors, strict=False)]
    for name, color, reasons in [*groups, (rest, "rest", [each for each in flows if each not in named])]:
        if amounts := [flows[reason] for reason in reasons if reason in flows]:
            periods = zip(lengths, *amounts, strict=True)
            yield Series(name, color, [sign * sum(its) / days for days, *its in periods])


def _income(run: Run) -> Table:
    total, largest = sum(run.handed_out.values()), list(run.handed_out.items())[:_MOST_ROWS]
    rows = [
        (
            f"{reason} (reward)" if reason in (run.rewards or ()) else reason,
            run.main.figure(measures.a_player_a_day(run, worth)),
            percent(worth / total),
        )
        for reason, worth in largest
    ]
    return Table(("reason", "a player a day", "share"), rows, [worth / total for _, worth in largest])


def _kinds(run: Run) -> Table:
    medians = run.median_coins_by_kind
    rows = [(kind, f"{run.kinds.get(kind, 1):,}", run.main.figure(held)) for kind, held in medians.items()]
    most = max(medians.values()) or 1
    return Table(("kind", "players", run.main_currency), rows, [held / most for held in medians.values()])


def _shop_prices(run: Run, colors: dict[str, str]) -> Chart:
    series = []
    for aisle, color in colors.items():
        wares = [ware for ware in measures.wares_in(run) if ware.aisle == aisle]
        if ratios := [[price / ware.base_price for price in ware.prices] for ware in wares]:
            series.append(Series(aisle, color, [fmean(each) for each in zip(*ratios, strict=True)]))
    return Chart("lines", run.days[1:], series, percent, 0.01, baseline=1)


def _wares(run: Run) -> Table:
    wares = sorted(
        (each for each in measures.wares_in(run) if each.bought > 0), key=lambda each: -each.bought
    )
    rows = [
        (
            each.name,
            amount(each.bought),
            run.money(each.currency).told(each.base_price),
            run.money(each.currency).figure(fmean(each.prices)),
        )
        for each in wares[:_MOST_ROWS]
    ]
    return Table(("ware", "bought", "base price", "mean price"), rows)


def _rarity(item: Traded) -> str:
    return item.rarity or "all items"


def _auction_prices(run: Run, colors: dict[str, str]) -> Chart:
    periods, series = [slice(number, number + 1) for number in range(len(run.days) - 1)], []
    for rarity, color in colors.items():
        if items := [item for item in measures.traded_in(run) if _rarity(item) == rarity]:
            series.append(Series(rarity, color, [measures.over_worth(items, each) for each in periods]))
    return Chart("lines", run.days[1:], series, lambda ratio: f"{ratio:g}×", 0.1, baseline=1)


def _traded(run: Run) -> Table:
    items = sorted(measures.traded_in(run), key=lambda each: -sum(each.volume))[:_MOST_ROWS]
    rows = [
        (
            each.name,
            amount(sum(each.units)),
            run.main.figure(each.worth),
            run.main.figure(sum(each.volume) / sum(each.units)),
            times(measures.over_worth([each]) or 0),
        )
        for each in items
    ]
    worth, over = (
        ("shop pays", "over shop") if all(each.sell_price for each in items) else ("worth", "over worth")
    )
    return Table(("item", "sold", worth, "mean price", over), rows)


def _wallets(run: Run) -> Chart:
    series = [
        Series("90th percentile", "c2", [each.rich for each in run.wealth]),
        Series("median", "c0", [each.median for each in run.wealth]),
        Series("10th percentile", "c1", [each.poor for each in run.wealth]),
    ]
    return Chart("lines", run.days, series, least_step=run.main.smallest)


def _afforded(run: Run) -> Chart:
    tiers = zip(run.tiers, _SOURCE_COLORS, strict=False)
    series = [Series(f"tier {tier.number}", color, tier.afforded) for tier, color in tiers]
    return Chart("lines", run.days, series, percent, 0.01)


def _tier_days(run: Run) -> Table:
    tiers = run.tiers
    days = {kind: [each.median_day_by_kind[kind] for each in tiers] for kind in run.kinds}
    rows = [
        (f"price in {run.main_currency}", *(run.main.figure(each.price) for each in tiers)),
        *(
            (kind, *(f"day {day:,}" if day else "–" for day in its))
            for kind, its in {**days, "all players": [each.median_day for each in tiers]}.items()
        ),
    ]
    return Table(("", *(f"tier {each.number}" for each in tiers)), rows if tiers else [])


def _league_sizes(run: Run) -> Chart:
    sizes = run.leagues.guilds if run.leagues else {}
    return Chart("bars", run.days[1:], [Series(league, league, its[1:]) for league, its in sizes.items()])


def _league_moves(run: Run) -> Table:
    moves = run.leagues.moves if run.leagues else []
    rows = [(f"{each.source} → {each.target}", f"{each.guilds:,}") for each in moves]
    most = max((each.guilds for each in moves), default=1)
    return Table(("move", "guilds"), rows, [each.guilds / most for each in moves])

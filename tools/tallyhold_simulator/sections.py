"""The page's sections: those of any economy, and then each system's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tallyhold_simulator import measures
from tallyhold_simulator.charts import Chart, Series
from tallyhold_simulator.figures import Currency, Run
from tallyhold_simulator.money import Amount
from tallyhold_simulator.panels import COLORS, MOST_ROWS, Panel, Panels, Section, Table
from tallyhold_simulator.supplies import SUPPLIES
from tallyhold_simulator.systems import gauges_of
from tallyhold_simulator.words import percent

_SINK_COLORS = ("s0", "s1", "s2", "s3")


def sections_of(runs: Sequence[Run]) -> list[Section]:
    """A panel with nothing to show in any run is left out, and so is a section with none."""
    page, mains = Panels(runs), [run.main_currency for run in runs]

    def rank(name: str) -> tuple[bool, bool]:
        """The main currency comes first, and last what the bots were only given."""
        return name not in mains, all(_currency(run, name).entered.keys() <= {SUPPLIES} for run in runs)

    currencies = sorted(dict.fromkeys(name for run in runs for name in run.currencies), key=rank)
    moved = [name for name in currencies if any(measures.has_moved(_currency(run, name)) for run in runs)]
    still = " or ".join(name for name in currencies if name not in moved)
    supplies = [panel for name in moved for panel in _supply(page, name)]
    sections = [
        Section(
            "supply", "Supply, sources and sinks", supplies, still and f"No {still} entered or left the game."
        ),
        Section("income", "What players are given", list(_given(page))),
        Section("wealth", "The spread of wealth", list(_wealth(page))),
        Section("tiers", "Time to afford each tier", list(_tiers(page))),
        *(section for gauge in gauges_of(*runs) for section in gauge.sections(page)),
    ]
    shown: dict[str, Section] = {}
    for section in sections:
        if panels := [panel for panel in section.panels if any(panel.cells)]:
            earlier = shown.get(section.id) or replace(section, panels=[])
            tones = {**earlier.tones, **section.tones}
            shown[section.id] = replace(earlier, panels=[*earlier.panels, *panels], tones=tones)
    return list(shown.values())


def _supply(page: Panels, name: str) -> Iterator[Panel]:
    sources = _largest_first(_currency(run, name).entered for run in page.runs)
    sinks = _largest_first(_currency(run, name).left for run in page.runs)

    def supply(run: Run) -> Chart:
        series = [Series("", "c0", run.currencies[name].supply)] if name in run.currencies else []
        return Chart("lines", run.days, series, least_step=run.money(name).smallest)

    def flows(run: Run) -> Chart:
        entered, left = _currency(run, name).entered, _currency(run, name).left
        series = [
            *_by_reason(run, entered, sources, COLORS, "other sources", 1),
            *_by_reason(run, left, sinks, _SINK_COLORS, "other sinks", -1),
        ]
        return Chart("bars", run.days[1:], series, least_step=run.money(name).smallest)

    yield page.charts(f"Supply of {name}", "All that is in the game, by day.", supply)
    yield page.charts(f"Sources and sinks of {name}", "A day, by reason. Sinks are below zero.", flows)


def _given(page: Panels) -> Iterator[Panel]:
    note = f"In {page.main}, with items at their worth."
    yield page.tables("Income by reason", note, _income)
    yield page.tables("Kinds of player", "The middle wallet of each kind, at the end.", _kinds)


def _wealth(page: Panels) -> Iterator[Panel]:
    title, note = (
        f"{page.main[0].upper()}{page.main[1:]} in a wallet",
        "By day. Eight players in ten are within these.",
    )
    yield page.charts(title, note, _wallets, one_scale=page.is_one_currency)
    yield page.charts(
        f"Who holds the {page.main}",
        "The share of each tenth of the players at the end, from the poorest.",
        lambda run: Chart("bars", range(1, 11), [Series("", "c0", run.wealth[-1].tenths)], percent, 0.01),
    )


def _tiers(page: Panels) -> Iterator[Panel]:
    note = "The share who have had its price in their wallet, by day."
    yield page.charts("Players who can afford equipment", note, _afforded)
    yield page.tables("The day by which half can", "A dash is a day that did not come.", _tier_days)


def _currency(run: Run, name: str) -> Currency:
    """Only one of two runs may know it."""
    return run.currencies.get(name) or Currency([0] * len(run.days), {}, {})


def _largest_first(flows_of_runs: Iterable[dict[str, list[Amount]]]) -> list[str]:
    totals: dict[str, float] = defaultdict(float)
    for flows in flows_of_runs:
        for reason, total in measures.totals(flows).items():
            totals[reason] += total
    return sorted(totals, key=lambda reason: -totals[reason])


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
    total, largest = sum(run.handed_out.values()), list(run.handed_out.items())[:MOST_ROWS]
    rows = [
        (
            f"{reason} ({run.gifts[reason]})" if reason in run.gifts else reason,
            run.main.figure(measures.a_player_a_day(run, worth)),
            percent(worth / total),
        )
        for reason, worth in largest
    ]
    return Table(("reason", "a player a day", "share"), rows, [worth / total for _, worth in largest])


def _kinds(run: Run) -> Table:
    medians = run.median_by_kind
    rows = [(kind, f"{run.kinds.get(kind, 1):,}", run.main.figure(held)) for kind, held in medians.items()]
    most = max(medians.values()) or 1
    return Table(("kind", "players", run.main_currency), rows, [held / most for held in medians.values()])


def _wallets(run: Run) -> Chart:
    series = [
        Series("90th percentile", "c2", [each.rich for each in run.wealth]),
        Series("median", "c0", [each.median for each in run.wealth]),
        Series("10th percentile", "c1", [each.poor for each in run.wealth]),
    ]
    return Chart("lines", run.days, series, least_step=run.main.smallest)


def _afforded(run: Run) -> Chart:
    tiers = zip(run.tiers, COLORS, strict=False)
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

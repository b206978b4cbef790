"""What the simulator's report says and shows of exchanges."""

from collections.abc import Iterator, Mapping

from tallyhold_exchanges.bots.figures import ExchangesFigures
from tallyhold_simulator.systems import Finding, Panels, Run, Section, Table
from tallyhold_simulator.words import amount, counted, listed, percent

_TOPIC = "exchanges"
_MOST_ROWS = 40
_MOST_NAMED = 3


def findings(run: Run) -> Iterator[Finding]:
    figures = run.of(ExchangesFigures)
    if exchanges := figures.exchanges:
        text = f"Players make {counted(sum(each.made for each in exchanges.values()), 'exchange')}."
        if beyond := [f"`{id}`" for id, each in exchanges.items() if not each.afforded]:
            more = [f"{len(beyond) - _MOST_NAMED:,} more"] * (len(beyond) > _MOST_NAMED)
            text += f" Nobody could afford {listed(beyond[:_MOST_NAMED] + more)}."
        yield Finding(_TOPIC, text)
    chests = [(id, each.cost, each.rarest) for id, each in exchanges.items() if each.rarest]
    for id, cost, rarest in chests[:_MOST_NAMED]:
        _, half, most = (_cost(run, cost, times) for times in rarest.chests)
        text = f"The rarest drop of `{id}`, {rarest.name}, costs half of players up to {half}"
        yield Finding(_TOPIC, f"{text}, and nine in ten up to {most}.")
    for asset, refill in figures.refills.items():
        text = (
            f"Players run out of {asset} in {percent(refill.ran_out)} of their visits, and come back to a"
            f" full wallet in {percent(refill.began_full)}."
            f" A visit spends {run.money(asset).told(refill.spent_a_visit)}."
        )
        yield Finding(_TOPIC, text)


def differences(first: Run, second: Run) -> Iterator[Finding]:
    before, after = (run.of(ExchangesFigures).exchanges for run in (first, second))
    for id in [id for id in before if id in after and before[id].days[1] != after[id].days[1]][:_MOST_NAMED]:
        then, now = (f"by day {day:,}" if day else "never" for day in (before[id].days[1], after[id].days[1]))
        yield Finding(_TOPIC, f"Half of the players can afford `{id}` {then} in A, and {now} in B.")


def sections(page: Panels) -> Iterator[Section]:
    afford = "The day by which so many could pay for it. A dash is a day that did not come."
    rarest = "What so many new players spend at most until they draw it, worked out from the odds and pity."
    panels = [
        page.tables("Time to afford each exchange", afford, _times),
        page.tables("The cost of a chest's rarest drop", rarest, _rarest_drops),
    ]
    yield Section(_TOPIC, "Exchanges", panels)


def _cost(run: Run, cost: Mapping[str, int], times: int = 1) -> str:
    moneys = ((run.money(asset), units) for asset, units in cost.items())
    return " + ".join(money.told(money.written(times * units)) for money, units in moneys) or "nothing"


def _times(run: Run) -> Table:
    rows = [
        (
            each.name,
            _cost(run, each.cost),
            amount(each.made),
            *(f"day {n:,}" if n else "–" for n in each.days),
        )
        for each in list(run.of(ExchangesFigures).exchanges.values())[:_MOST_ROWS]
    ]
    return Table(("exchange", "cost", "made", "a tenth", "half", "nine tenths"), rows)


def _rarest_drops(run: Run) -> Table:
    rows = [
        (
            f"{each.name}: {rarest.name}",
            f"1 in {amount(1 / rarest.chance)}",
            *(_cost(run, each.cost, times) for times in rarest.chests),
        )
        for each in run.of(ExchangesFigures).exchanges.values()
        if (rarest := each.rarest)
    ]
    return Table(("drop", "draws", "a tenth", "half", "nine tenths"), rows[:_MOST_ROWS])

"""What the simulator's report says and shows of the auction house."""

from collections.abc import Iterable, Iterator

from tallyhold_auction.bots.figures import AuctionFigures, Traded
from tallyhold_simulator.measures import is_notable
from tallyhold_simulator.panels import MOST_ROWS
from tallyhold_simulator.systems import Chart, Finding, Panels, Run, Section, Series, Table
from tallyhold_simulator.words import amount, times


def findings(run: Run) -> Iterator[Finding]:
    items, half = _traded_in(run), len(run.days) // 2
    if (overall := _over_worth(items)) is None:
        yield Finding("auction", f"Nothing is sold at auction for {run.main_currency}.")
        return
    volume = run.main.told(sum(sum(each.volume) for each in items))
    text = f"Lots sell at auction for {volume} in all, {times(overall)} {_yardstick(run)}."
    early, late = (_over_worth(items, part) for part in (slice(half), slice(half, None)))
    if early and late:
        text += f" That goes from {times(early)} in the first half of the run to {times(late)} in the second."
    yield Finding("auction", text)


def differences(first: Run, second: Run) -> Iterator[Finding]:
    before, after = (_over_worth(_traded_in(run)) for run in (first, second))
    if before and after and is_notable(before, after):
        yardstick = _yardstick(first, second)
        text = f"Lots fetch {times(after)} {yardstick} under B, against {times(before)} under A."
        yield Finding("auction", text)


def sections(page: Panels) -> Iterator[Section]:
    rarities = page.colors(lambda run: map(_rarity, _traded_in(run)))
    note = f"Sales by day, over {_yardstick(*page.runs)}."
    prices = page.charts("Prices at auction", note, lambda run: _auction_prices(run, rarities))
    traded = page.tables("Most traded at auction", f"Prices are in {page.main}, for one.", _traded)
    yield Section("prices", "Prices", [prices, traded])


def _traded_in(run: Run) -> list[Traded]:
    return list(run.of(AuctionFigures).auction.values())


def _over_worth(items: Iterable[Traded], periods: slice = slice(None)) -> float | None:
    """What they fetched, over their worth."""
    paid = worth = 0.0
    for item in items:
        paid += sum(item.volume[periods])
        worth += sum(item.units[periods]) * item.worth
    return paid / worth if worth else None


def _yardstick(*runs: Run) -> str:
    """What prices are held against, in words."""
    is_shops = all(item.sell_price for run in runs for item in _traded_in(run))
    return "what the shop would pay" if is_shops else "what the bots take them to be worth"


def _rarity(item: Traded) -> str:
    return item.rarity or "all items"


def _auction_prices(run: Run, colors: dict[str, str]) -> Chart:
    periods, series = [slice(number, number + 1) for number in range(len(run.days) - 1)], []
    for rarity, color in colors.items():
        if items := [item for item in _traded_in(run) if _rarity(item) == rarity]:
            series.append(Series(rarity, color, [_over_worth(items, each) for each in periods]))
    return Chart("lines", run.days[1:], series, lambda ratio: f"{ratio:g}×", 0.1, baseline=1)


def _traded(run: Run) -> Table:
    items = sorted(_traded_in(run), key=lambda each: -sum(each.volume))[:MOST_ROWS]
    rows = [
        (
            each.name,
            amount(sum(each.units)),
            run.main.figure(each.worth),
            run.main.figure(sum(each.volume) / sum(each.units)),
            times(_over_worth([each]) or 0),
        )
        for each in items
    ]
    worth, over = (
        ("shop pays", "over shop") if all(each.sell_price for each in items) else ("worth", "over worth")
    )
    return Table(("item", "sold", worth, "mean price", over), rows)

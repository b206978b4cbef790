"""What the simulator's report says and shows of the shop."""

from collections.abc import Iterator
from statistics import fmean

from tallyhold_shop.bots.figures import ShopFigures, Ware
from tallyhold_simulator.panels import MOST_ROWS
from tallyhold_simulator.systems import Chart, Finding, Panels, Run, Section, Series, Table
from tallyhold_simulator.words import amount, counted, percent

DEAR_OVER_BASE = 1.3


def findings(run: Run) -> Iterator[Finding]:
    figures = run.of(ShopFigures)
    if not figures.shop:
        return
    ratios = {item: fmean(ware.prices) / ware.base_price for item, ware in figures.shop.items()}
    text = f"The shop asks {percent(fmean(ratios.values()))} of its base prices on average."
    if not _prices_move(run):
        bought = sum(ware.bought for ware in figures.shop.values())
        text = f"Players buy {counted(bought, 'item')} from the shop, whose prices never move."
    if dear := [item for item, ratio in ratios.items() if ratio >= DEAR_OVER_BASE]:
        dearest = max(dear, key=ratios.__getitem__)
        text += (
            f" Demand keeps {len(dear)} of its {counted(len(ratios), 'ware')} at {percent(DEAR_OVER_BASE)} or"
            f" more, and `{dearest}` at {percent(ratios[dearest])}."
        )
    if figures.wares_left_out:
        text += f" The bots look at {len(ratios):,} of its {len(ratios) + figures.wares_left_out:,} wares."
    yield Finding("shop", text)


def sections(page: Panels) -> Iterator[Section]:
    panels = []
    if any(map(_prices_move, page.runs)):
        aisles = page.colors(lambda run: (ware.aisle for ware in _wares_in(run)))
        note = "Of the base price: each aisle's mean, by day."
        panels.append(page.charts("Prices in the shop", note, lambda run: _shop_prices(run, aisles)))
    panels.append(page.tables("Most bought in the shop", "Prices are for one.", _wares))
    yield Section("prices", "Prices", panels)


def _wares_in(run: Run) -> list[Ware]:
    return list(run.of(ShopFigures).shop.values())


def _prices_move(run: Run) -> bool:
    return any(price != ware.base_price for ware in _wares_in(run) for price in ware.prices)


def _shop_prices(run: Run, colors: dict[str, str]) -> Chart:
    series = []
    for aisle, color in colors.items():
        wares = [ware for ware in _wares_in(run) if ware.aisle == aisle]
        if ratios := [[price / ware.base_price for price in ware.prices] for ware in wares]:
            series.append(Series(aisle, color, [fmean(each) for each in zip(*ratios, strict=True)]))
    return Chart("lines", run.days[1:], series, percent, 0.01, baseline=1)


def _wares(run: Run) -> Table:
    wares = sorted((each for each in _wares_in(run) if each.bought > 0), key=lambda each: -each.bought)
    rows = [
        (
            each.name,
            amount(each.bought),
            run.money(each.currency).told(each.base_price),
            run.money(each.currency).figure(fmean(each.prices)),
        )
        for each in wares[:MOST_ROWS]
    ]
    return Table(("ware", "bought", "base price", "mean price"), rows)

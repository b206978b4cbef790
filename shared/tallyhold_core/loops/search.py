"""Finding a loop, or proving that there is none.

There is none exactly when every asset can be given a value above zero at which no step gains (Stiemke's
lemma). So either answer can be checked in fractions, however it was come by.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from tallyhold_core.loops.conversion import Amount, Conversion
from tallyhold_core.loops.simplex import loop_among
from tallyhold_core.loops.steps import Step, Uses, added, pruned

FEW_STEPS = 40
"""Fractions alone search so many in less time than it takes to import the solver."""


def find_loop(conversions: Iterable[Conversion]) -> Uses | None:
    steps = pruned(Step.of(number, each) for number, each in enumerate(conversions))
    if len(steps) > FEW_STEPS:
        from tallyhold_core.loops import estimates

        valuation = estimates.valuation(steps)
        if valuation and _none_gains(steps, _evened(valuation.values, valuation.even)):
            return None
        if loop := loop_among(pruned(valuation.even) if valuation else estimates.seeming_loop(steps)):
            return loop
    return loop_among(steps)


def _none_gains(steps: Sequence[Step], values: Mapping[str, Amount]) -> bool:
    return min(values.values()) > 0 and all(_worth(step.net, values) <= 0 for step in steps)


def _worth(net: Mapping[str, Amount], values: Mapping[str, Amount]) -> Amount:
    return sum(amount * values[asset] for asset, amount in net.items())


def _evened(estimates: Mapping[str, float], even: Sequence[Step]) -> dict[str, Amount]:
    """Values near the estimates at which these steps break even exactly, by Gaussian elimination."""
    values: dict[str, Amount] = {asset: Fraction(value) for asset, value in estimates.items()}
    rows: dict[str, dict[str, Amount]] = {}
    """By the asset whose value it settles, and of which it has 1. It has none of the earlier rows' assets."""
    order: dict[str, int] = {}
    for net, _ in even:
        while settled := [asset for asset in net if asset in rows]:
            asset = min(settled, key=order.__getitem__)
            net = added(net, rows[asset], -net[asset])
        if net:
            # That which weighs most has to change least.
            _, asset = max((abs(amount * values[asset]), asset) for asset, amount in net.items())
            order[asset], rows[asset] = len(rows), added({}, net, 1 / Fraction(net[asset]))
    for asset, row in reversed(rows.items()):
        values[asset] -= _worth(row, values)
    return values

"""The search for a loop in exact fractions, by the simplex method. It is sure, and slow on many steps."""

from collections.abc import Sequence
from fractions import Fraction

from tallyhold_core.loops.conversion import Amount
from tallyhold_core.loops.steps import Step, Uses, added


def loop_among(steps: Sequence[Step]) -> Uses | None:
    """The variables are how often each step is made and, after those, what is left of each asset.

    None may fall below zero. Each column is a direction in which one variable rises from zero, and a loop is
    a direction in which the assets gain and nothing falls. Taking the lowest variable at each choice is
    Bland's rule, by which the search always ends.
    """
    assets = dict.fromkeys(asset for step in steps for asset in step.net)
    variables = {asset: number for number, asset in enumerate(assets, len(steps))}
    gain = -1
    columns: dict[int, dict[int, Amount]] = {
        number: {number: 1, gain: sum(step.net.values())} | {variables[a]: n for a, n in step.net.items()}
        for number, step in enumerate(steps)
    }
    while gaining := [variable for variable, column in columns.items() if column.get(gain, 0) > 0]:
        column = columns.pop(min(gaining))
        falling = min((variable for variable, change in column.items() if change < 0), default=None)
        if falling is None:
            uses: Uses = {}
            for number, step in enumerate(steps):
                if number in column:
                    uses = added(uses, step.uses, column[number])
            return uses
        pivot = added({}, column, 1 / Fraction(column[falling]))
        for variable, other in columns.items():
            if falling in other:
                columns[variable] = added(other, pivot, -other[falling])
        columns[falling] = pivot
    return None

"""Two linear programs in floating point, which say quickly where to look. Importing HiGHS takes a while."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import highspy

from tallyhold_core.loops.steps import Step

_NO_BOUND = highspy.kHighsInf


class Valuation(NamedTuple):
    """A value for each asset at which no step seems to gain."""

    values: dict[str, float]
    even: list[Step]
    """The steps that seem to break even at any such values. The others lose."""


class _Variable(NamedTuple):
    cost: float
    lowest: float
    highest: float
    in_rows: Mapping[int, float]


def valuation(steps: Sequence[Step]) -> Valuation | None:
    """Each value is at least 1, and as many steps as can be lose at least 1."""
    losses: dict[str, dict[int, float]] = {}
    for row, step in enumerate(steps):
        for asset, amount in step.net.items():
            losses.setdefault(asset, {})[row] = -float(amount)
    margins = [_Variable(-1, 0, 1, {row: -1}) for row in range(len(steps))]
    found = _least(
        [*margins, *(_Variable(0, 1, _NO_BOUND, each) for each in losses.values())], [0] * len(steps)
    )
    if found is None:
        return None
    even = [step for step, margin in zip(steps, found, strict=False) if margin < 0.5]
    return Valuation(dict(zip(losses, found[len(steps) :], strict=True)), even)


def seeming_loop(steps: Sequence[Step]) -> list[Step]:
    """The steps of the shortest chain that seems to gain 1 in all, which is the first row."""
    rows: dict[str, int] = {}
    variables = []
    for step in steps:
        net = {rows.setdefault(asset, len(rows) + 1): float(amount) for asset, amount in step.net.items()}
        variables.append(_Variable(1, 0, _NO_BOUND, {0: float(sum(step.net.values())), **net}))
    found = _least(variables, [1] + [0] * len(rows))
    return [step for step, times in zip(steps, found or (), strict=False) if times > 0]


def _least(variables: Sequence[_Variable], floors: Sequence[float]) -> list[float] | None:
    """The variables at their least cost, with each row's sum at its floor or above."""
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = len(variables), len(floors)
    program.col_cost_ = [each.cost for each in variables]
    program.col_lower_ = [each.lowest for each in variables]
    program.col_upper_ = [each.highest for each in variables]
    program.row_lower_, program.row_upper_ = list(floors), [_NO_BOUND] * len(floors)
    program.a_matrix_.start_ = [0, *accumulate(len(each.in_rows) for each in variables)]
    program.a_matrix_.index_ = [row for each in variables for row in each.in_rows]
    program.a_matrix_.value_ = [value for each in variables for value in each.in_rows.values()]
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.passModel(program)
    solver.run()
    is_solved = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return list(solver.getSolution().col_value) if is_solved else None

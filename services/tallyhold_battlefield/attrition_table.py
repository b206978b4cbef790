"""Reads `attrition.csv` (BAT-13)."""

from functools import partial
from typing import NamedTuple

from tallyhold_core.cells import whole_number
from tallyhold_core.problems import Problems
from tallyhold_core.rules import RulesError
from tallyhold_core.spreadsheet import read_rows

ATTRITION_FILE = "attrition.csv"

_COLUMNS = ("level", "enemy_bonus_percent", "negotiation_multiplier")
_MAX_FIGURE = 10**9


class Hardship(NamedTuple):
    """What one level of attrition does."""

    enemy_bonus_percent: int
    negotiation_multiplier: int


def read_attrition(text: str) -> tuple[Hardship, ...]:
    """By level. The rows may come in any order, but no level from 0 to the last may be left out."""
    problems = Problems(ATTRITION_FILE)
    figure = partial(whole_number, maximum=_MAX_FIGURE)
    levels: dict[int, Hardship] = {}
    first_lines: dict[int, int] = {}
    for row in read_rows(text, _COLUMNS, problems):
        level = row.required("level", figure)
        bonus = row.required("enemy_bonus_percent", figure)
        multiplier = row.required("negotiation_multiplier", partial(figure, minimum=1))
        if level is not None and (first_line := first_lines.setdefault(level, row.line)) != row.line:
            row.refuse(f"level {level} is already on line {first_line}")
        if level is not None and bonus is not None and multiplier is not None:
            levels[level] = Hardship(bonus, multiplier)
    missing = next(level for level in range(len(levels) + 1) if level not in levels)
    # A row that could not be read would raise a false alarm here.
    if not problems.count and (missing < len(levels) or not levels):
        problems.add(None, f"has no row for level {missing}; give every level from 0 to the last")
    if problems.count:
        raise RulesError(*problems.messages())
    return tuple(levels[level] for level in range(len(levels)))

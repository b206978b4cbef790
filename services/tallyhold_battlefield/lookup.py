"""Finds the battlefield and the province that a request names, or refuses it."""

from tallyhold_battlefield.rules import WarRules
from tallyhold_battlefield.state import FIELD, field_of
from tallyhold_contracts.battlefield import BattlefieldOpened
from tallyhold_contracts.league import BattlefieldDrawn
from tallyhold_contracts.refusals import NotFound
from tallyhold_core.service import Context, State


def find_field(state: State, battlefield: str, context: Context[WarRules]) -> BattlefieldOpened:
    """The league may have shown its id a moment ago, before the draw was heard here (PLY-8)."""
    if state[FIELD, battlefield] is None:
        context.catch_up(BattlefieldDrawn.service)
    return field_of(state, battlefield)


def field_with(
    state: State, battlefield: str, province: str, context: Context[WarRules]
) -> BattlefieldOpened:
    field = find_field(state, battlefield, context)
    if province not in field.provinces:
        raise NotFound(f"This battlefield has no province {province}.")
    return field

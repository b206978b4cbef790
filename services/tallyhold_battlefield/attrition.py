"""A player's attrition, and what a win adds to it (BAT-12, BAT-18)."""

from datetime import datetime
from random import Random

from tallyhold_battlefield.advances import ROLLS, own_neighbors
from tallyhold_battlefield.settings import Settings
from tallyhold_battlefield.state import LAND
from tallyhold_contracts.battlefield import Attrition, BattlefieldOpened, Encounter
from tallyhold_core.service import State


def level_at(attrition: Attrition | None, now: datetime) -> int:
    """It runs out by itself, so midnight needs no timer for each player."""
    return attrition.level if attrition and now < attrition.until else 0


def added_by(
    state: State, field: BattlefieldOpened, won: Encounter, settings: Settings, chance: Random
) -> int:
    """What siege camps spare, a trap does not double."""
    camps = [each for land in own_neighbors(state, field, won.province, won.guild) for each in land.effects()]
    spared_percent = min(sum(each.no_attrition_percent for each in camps), settings.no_attrition_cap_percent)
    if chance.randrange(ROLLS) < spared_percent:
        return 0
    land = state[LAND, (field.battlefield, won.province)]
    traps = land.effects() if land.owner != won.guild else []
    doubled = chance.randrange(ROLLS) < sum(each.double_attrition_percent for each in traps)
    return settings.attrition_per_win * (2 if doubled else 1)

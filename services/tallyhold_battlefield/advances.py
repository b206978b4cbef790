"""Which provinces a guild can attack, and what a win does to one (BAT-4 to BAT-6, BAT-19)."""

from datetime import datetime
from random import Random

from tallyhold_battlefield.maps import MAPS
from tallyhold_battlefield.provinces import Land
from tallyhold_battlefield.rules import WarRules
from tallyhold_battlefield.state import LAND
from tallyhold_contracts.battlefield import BattlefieldOpened, Encounter, ProvinceAdvanced, ProvinceCaptured
from tallyhold_contracts.guilds import GetGuild
from tallyhold_contracts.refusals import NotFound, Refusal
from tallyhold_core.service import Context, State

ROLLS = 100
"""A chance in percent is met by that many of the rolls from 0 to 99."""


def own_neighbors(state: State, field: BattlefieldOpened, province: str, guild: str) -> list[Land]:
    """It reads every neighbor. So while a payment holds a province, none of those around it can fall."""
    lands = state.each(LAND, [(field.battlefield, each) for each in MAPS[field.draw.map][province].neighbors])
    return [land for land in lands if land.owner == guild]


def obstacle(
    state: State, field: BattlefieldOpened, province: str, guild: str, now: datetime
) -> Refusal | None:
    """Why the guild cannot attack the province, if it cannot."""
    land = state[LAND, (field.battlefield, province)]
    if field.provinces[province].headquarters_of is not None:
        return Refusal("headquarters", "A headquarters cannot be attacked.")
    if until := land.lock_at(now):
        detail = "This province was taken a short while ago, and is locked."
        return Refusal("locked", detail, locked_until=until)
    if land.owner == guild:
        return Refusal("own_province", "Your guild holds this province already.")
    if not own_neighbors(state, field, province, guild):
        return Refusal("not_adjacent", "Your guild holds no province next to this one.")
    return None


def advance(
    state: State,
    field: BattlefieldOpened,
    won: Encounter,
    advances: int,
    chance: Random,
    context: Context[WarRules],
) -> ProvinceAdvanced | ProvinceCaptured:
    land, settings = state[LAND, (field.battlefield, won.province)], context.rules.settings
    if land.advances.get(won.guild, 0) + advances < land.advances_needed(field.advances_needed):
        return ProvinceAdvanced(
            battlefield=field.battlefield,
            province=won.province,
            guild=won.guild,
            player=won.player,
            advances=advances,
        )
    return ProvinceCaptured(
        battlefield=field.battlefield,
        province=won.province,
        guild=won.guild,
        player=won.player,
        former_owner=land.owner,
        former_members=_members(land.owner, context),
        lock_minutes=settings.lock_minutes,
        advances_left={
            guild: left
            for guild, count in land.without_advances_of(won.guild).items()
            if (left := count * settings.advances_kept_percent // 100)
        },
        slots_kept=[
            building.slot
            for building in land.buildings
            if building.finished and chance.randrange(ROLLS) < settings.building_kept_percent
        ],
    )


def _members(guild: str | None, context: Context[WarRules]) -> list[str]:
    try:
        return [] if guild is None else [member.player for member in context.ask(GetGuild(id=guild)).members]
    except NotFound:
        return []  # A guild that closed during the season keeps its provinces until they are taken.

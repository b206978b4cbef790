"""Building in a province, and rushing it (BAT-16).

Both hold the province while they are paid, so it cannot fall, nor the slot fill, with the goods on their way.
"""

from collections.abc import Mapping
from datetime import timedelta

from tallyhold_battlefield.building_costs import cost_of, rush_price
from tallyhold_battlefield.eligibility import drawn_guild, guild_at_war
from tallyhold_battlefield.lookup import field_with
from tallyhold_battlefield.provinces import Land
from tallyhold_battlefield.rules import WarRules
from tallyhold_battlefield.state import LAND
from tallyhold_contracts.accounts import guild_account, player_account
from tallyhold_contracts.battlefield import (
    Build,
    BuildingFinished,
    BuildingOption,
    BuildingSite,
    BuildingStarted,
    GetBuildingSite,
    PaidBuilding,
    ProvinceBuilding,
    ProvinceEvent,
    RushBuilding,
    RushPrice,
)
from tallyhold_contracts.guilds import OFFICER_ROLES
from tallyhold_contracts.ledger import MakeTransfer, moves_between
from tallyhold_contracts.refusals import Forbidden, Invalid, NotFound, Refusal
from tallyhold_core.problems import choices_hint
from tallyhold_core.service import Context, Decision, Payment, State

BUILDERS_ACCOUNT = "world:battlefield"


def get_site(state: State, query: GetBuildingSite, context: Context[WarRules]) -> BuildingSite:
    field = field_with(state, query.id, query.province, context)
    land, settings = state[LAND, (query.id, query.province)], context.rules.settings
    guild = drawn_guild(field, context.standing.guild)
    return BuildingSite(
        slots=field.provinces[query.province].slots,
        buildings=list(land.buildings),
        options=[
            BuildingOption(
                building=name,
                cost=cost_of(name, guild, query.id, query.province, context),
                minutes=blueprint.minutes,
                effects=blueprint.effects,
            )
            for name, blueprint in settings.buildings.items()
            if guild is not None
        ],
        rush_prices=[
            RushPrice(
                slot=each.slot,
                currency=settings.rush_currency,
                amount=rush_price(each, context.now, settings),
            )
            for each in land.buildings
            if not each.finished
        ],
    )


def build(state: State, command: Build, context: Context[WarRules]) -> Decision:
    blueprints = context.rules.settings.buildings
    if command.building not in blueprints:
        hint = choices_hint(command.building, blueprints)
        raise Invalid(f"building: There is no {command.building}; {hint}", field="building")
    field = field_with(state, command.id, command.province, context)
    guild = guild_at_war(field, context)
    if context.standing.role not in OFFICER_ROLES:
        raise Forbidden("Only the guild's leader and battlefield officers can build.")
    land, blueprint = _own_land(state, command, guild.id), blueprints[command.building]
    building = ProvinceBuilding(
        slot=_free_slot(land, field.provinces[command.province].slots, command.slot),
        building=command.building,
        finished=False,
        finishes_at=context.now + timedelta(minutes=blueprint.minutes),
        effects=blueprint.effects,
    )
    cost = cost_of(command.building, guild, command.id, command.province, context)
    started = BuildingStarted(
        battlefield=command.id,
        province=command.province,
        guild=guild.id,
        player=context.player,
        building=building,
    )
    return Decision(
        answer=PaidBuilding(**dict(building), cost=cost),
        pay=_payment("province_building", guild_account(guild.id), cost, started),
    )


def rush(state: State, command: RushBuilding, context: Context[WarRules]) -> Decision:
    guild = guild_at_war(field_with(state, command.id, command.province, context), context)
    building = _own_land(state, command, guild.id).in_slot(command.slot)
    if building is None:
        raise NotFound(f"There is no building in slot {command.slot}.")
    if building.finished:
        raise Refusal("already_finished", "This building is finished already.")
    settings = context.rules.settings
    cost = {settings.rush_currency: rush_price(building, context.now, settings)}
    finished = BuildingFinished(
        battlefield=command.id,
        province=command.province,
        guild=guild.id,
        slot=command.slot,
        rushed_by=context.player,
    )
    rushed = building.model_copy(update={"finished": True, "finishes_at": context.now})
    return Decision(
        answer=PaidBuilding(**dict(rushed), cost=cost),
        pay=_payment("building_rush", player_account(context.player), cost, finished),
    )


def finish_when_due(state: State, key: tuple[str, str], context: Context[WarRules]) -> Decision:
    (battlefield, province), land = key, state[LAND, key]
    return Decision(
        [
            BuildingFinished(battlefield=battlefield, province=province, guild=land.owner, slot=each.slot)
            for each in land.buildings
            if land.owner is not None and not each.finished and each.finishes_at <= context.now
        ]
    )


def _own_land(state: State, command: Build | RushBuilding, guild: str) -> Land:
    land = state[LAND, (command.id, command.province)]
    if land.owner != guild:
        raise Refusal("not_owner", "Your guild does not hold this province.")
    return land


def _free_slot(land: Land, slots: int, wanted: int | None) -> int:
    free = [slot for slot in range(1, slots + 1) if land.in_slot(slot) is None]
    if not free:
        raise Refusal("no_free_slot", "This province has no free building slot.", free=free)
    if wanted is not None and wanted not in free:
        raise Refusal("no_free_slot", f"This province has no free slot {wanted}.", free=free)
    return wanted or free[0]


def _payment(reason: str, payer: str, cost: Mapping[str, int], paid: ProvinceEvent) -> Payment:
    moves = moves_between(payer, BUILDERS_ACCOUNT, cost)
    transfer = MakeTransfer(reason=reason, reference=f"{paid.battlefield}/{paid.province}", moves=moves)
    return Payment(transfer, paid=[paid], holds=[(LAND, (paid.battlefield, paid.province))])

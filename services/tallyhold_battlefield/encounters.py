"""What fights and negotiations share: who may begin one, when it lapses, and what winning it does."""

from datetime import datetime, timedelta
from random import Random
from typing import TypeVar

from tallyhold_battlefield import attrition
from tallyhold_battlefield.advances import advance, obstacle
from tallyhold_battlefield.eligibility import guild_at_war, take_seat
from tallyhold_battlefield.rules import WarRules
from tallyhold_battlefield.state import Fighter
from tallyhold_contracts.battlefield import (
    Attrition,
    BattlefieldOpened,
    Encounter,
    EncounterEnded,
    Fight,
    Negotiation,
    PlayerSeated,
    ProvinceCaptured,
)
from tallyhold_contracts.messages import Event
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.server_time import next_midnight
from tallyhold_core.service import Context, State
from tallyhold_core.times import if_ahead

E = TypeVar("E", Fight, Negotiation)


def begin(
    state: State, field: BattlefieldOpened, province: str, context: Context[WarRules]
) -> tuple[Fighter, list[PlayerSeated]]:
    """Refuses unless the player can begin an encounter there now."""
    # The province comes before the seat, so that an attack that is refused binds nobody to a guild.
    guild = guild_at_war(field, context)
    if refusal := obstacle(state, field, province, guild.id, context.now):
        raise refusal
    fighter, seated = take_seat(state, field, guild, context)
    if encounter := open_encounter(state, field, fighter, context):
        detail = f"Finish your {encounter.kind} first, or let it lapse."
        raise Refusal("encounter_open", detail, encounter=encounter.id, expires_at=encounter.expires_at)
    if until := recovering_until(fighter, context):
        raise Refusal("recovering", "Your army is recovering from a lost fight.", recovering_until=until)
    return fighter, seated


def open_encounter(
    state: State, field: BattlefieldOpened, fighter: Fighter, context: Context[WarRules]
) -> Fight | Negotiation | None:
    """A negotiation that takes no more offers, as when its province fell, keeps nobody waiting."""
    encounter, now = fighter.encounter, context.now
    if encounter is None or encounter.won is not None:
        return None
    if now >= (expires_at := lapses_at(field, fighter, encounter, context)):
        return None
    if isinstance(encounter, Negotiation) and obstacle(state, field, encounter.province, fighter.guild, now):
        return None
    return encounter.model_copy(update={"expires_at": expires_at})


def recovering_until(fighter: Fighter, context: Context[WarRules]) -> datetime | None:
    """The time that the player was given, or that of the present rules if it is sooner."""
    mended = fighter.since + timedelta(seconds=context.rules.settings.recovery_seconds)
    return if_ahead(fighter.recovering_until and min(fighter.recovering_until, mended), context.now)


def expiry(field: BattlefieldOpened, context: Context[WarRules]) -> datetime:
    return min(context.now + timedelta(minutes=context.rules.settings.encounter_minutes), field.draw.ends_at)


def lapses_at(
    field: BattlefieldOpened, fighter: Fighter, encounter: Encounter, context: Context[WarRules]
) -> datetime:
    """It has no more time than the present rules give, and none of that passes in an outage."""
    if fighter.encounter is None or fighter.encounter.id != encounter.id:  # The player has begun another.
        return min(encounter.expires_at, fighter.since)
    mended = fighter.since + timedelta(minutes=context.rules.settings.encounter_minutes)
    # A fight's outcome can be reported during a suspension too.
    outages = (
        context.outages.of_any_cause(encounter.options)
        if isinstance(encounter, Negotiation)
        else context.outages.downtime
    )
    return min(
        outages.postpone(min(encounter.expires_at, mended), fighter.since, context.now), field.draw.ends_at
    )


def refuse_if_lapsed(
    field: BattlefieldOpened, fighter: Fighter, encounter: Encounter, context: Context[WarRules]
) -> None:
    if context.now >= (expires_at := lapses_at(field, fighter, encounter, context)):
        raise Refusal("lapsed", "This encounter has lapsed.", expires_at=expires_at)


def chance_for(field: BattlefieldOpened, player: str, fighter: Fighter, context: Context[WarRules]) -> Random:
    """The same until an encounter of the player's has ended, so trying again never rolls again."""
    return context.draw(f"encounter {fighter.encounters_ended} on {field.battlefield} of {player}")


def win(
    state: State,
    field: BattlefieldOpened,
    fighter: Fighter,
    encounter: E,
    advances: int,
    chance: Random,
    context: Context[WarRules],
) -> tuple[E, list[Event]]:
    """The encounter as won, and its events."""
    added = attrition.added_by(state, field, encounter, context.rules.settings, chance)
    on_map: list[Event] = [advance(state, field, encounter, advances, chance, context)] if advances else []
    captured = any(isinstance(event, ProvinceCaptured) for event in on_map)
    won = encounter.model_copy(
        update={"won": True, "advances": advances, "captured": captured, "attrition_added": added}
    )
    worn = Attrition(
        level=attrition.level_at(fighter.attrition, context.now) + added,
        until=next_midnight(context.now, context.rules.world.timezone),
    )
    return won, [EncounterEnded(battlefield=field.battlefield, encounter=won, attrition=worn), *on_map]

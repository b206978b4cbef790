"""Who may take part, and for which guild (BAT-1).

A player's battlefields can lie in different partitions, so the one that owns the player is the authority:
a battlefield has it enlist the player, and only then gives them a seat. That is done once a season.
"""

from tallyhold_battlefield.rules import WarRules
from tallyhold_battlefield.state import ENLISTMENT, FIGHTER, ROSTER, Fighter
from tallyhold_contracts.battlefield import (
    BattlefieldOpened,
    Enlist,
    Enlistment,
    GetFighter,
    PlayerEnlisted,
    PlayerSeated,
)
from tallyhold_contracts.league import DrawnGuild
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.service import Context, Decision, State


def drawn_guild(field: BattlefieldOpened, guild: str | None) -> DrawnGuild | None:
    return next((drawn for drawn in field.draw.guilds if drawn.id == guild), None)


def guild_at_war(field: BattlefieldOpened, context: Context[WarRules]) -> DrawnGuild:
    """The player's guild, if they can act for it here and now."""
    if context.now >= field.draw.ends_at:
        raise Refusal("battlefield_ended", "This battlefield's season is over.")
    standing, technology = context.standing, field.draw.technology
    if standing.guild is None:
        raise _not_eligible("no_guild", "You need a guild to take part in the war.")
    guild = drawn_guild(field, standing.guild)
    if guild is None:
        raise _not_eligible("not_drawn", "Your guild is not on this battlefield.")
    if technology not in standing.technologies:
        raise _not_eligible("no_technology", f"You need the technology {technology} to take part in the war.")
    return guild


def take_seat(
    state: State, field: BattlefieldOpened, guild: DrawnGuild, context: Context[WarRules]
) -> tuple[Fighter, list[PlayerSeated]]:
    """The player as a fighter, and the event that makes them one if they were not."""
    if fighter := state[FIGHTER, (field.battlefield, context.player)]:
        if fighter.guild != guild.id:
            raise _fights_for_another()
        return fighter, []
    if is_full(state, field, guild):
        raise _not_eligible("no_seat", f"Your guild has fielded its {guild.seats} players for this season.")
    enlistment = context.ask(
        Enlist(player=context.player, season=field.draw.season, battlefield=field.battlefield, guild=guild.id)
    )
    seated = PlayerSeated(
        battlefield=field.battlefield, player=context.player, guild=guild.id, attrition=enlistment.attrition
    )
    return Fighter(guild.id, context.now, enlistment.attrition), [seated]


def is_full(state: State, field: BattlefieldOpened, guild: DrawnGuild) -> bool:
    return state[ROSTER, (field.battlefield, guild.id)].seats_taken >= guild.seats


def enlist(state: State, command: Enlist, context: Context[WarRules]) -> Decision:
    earlier, attrition = state[ENLISTMENT, command.player], None
    if earlier is not None:
        if (earlier.battlefield, earlier.guild) == (command.battlefield, command.guild):
            return Decision(answer=earlier)
        report = context.ask(GetFighter(id=earlier.battlefield, player=command.player, guild=earlier.guild))
        # One who lost the race for a guild's last seat never fought for it, and is free to join another.
        if earlier.season > command.season or (earlier.season == command.season and not report.turned_away):
            raise _fights_for_another()
        attrition = report.attrition or earlier.attrition
    enlistment = Enlistment(
        season=command.season, battlefield=command.battlefield, guild=command.guild, attrition=attrition
    )
    return Decision([PlayerEnlisted(player=command.player, enlistment=enlistment)], answer=enlistment)


def _fights_for_another() -> Refusal:
    return _not_eligible("other_guild", "You have taken the field for another guild this season.")


def _not_eligible(reason: str, detail: str) -> Refusal:
    return Refusal("not_eligible", detail, reason=reason)

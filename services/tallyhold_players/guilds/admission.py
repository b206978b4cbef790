"""Joining a guild, at once or by its leader's approval (GLD-1, GLD-2)."""

from tallyhold_contracts.guilds import (
    Admission,
    AnswerApplication,
    Application,
    ApplicationDropped,
    ApplicationMade,
    JoinGuild,
    ListApplications,
    ListOwnApplications,
    MemberJoined,
    Role,
    WithdrawApplication,
)
from tallyhold_contracts.messages import Event, Page
from tallyhold_contracts.refusals import Forbidden, NotFound, Refusal
from tallyhold_core.service import Context, Decision, Reader, Span, State
from tallyhold_players.guilds import access
from tallyhold_players.guilds.state import (
    APPLICATIONS,
    APPLICATIONS_FROM,
    APPLICATIONS_TO,
    MEMBERS,
    MEMBERSHIP,
)
from tallyhold_players.rules import PlayerRules
from tallyhold_players.state import PROFILE


def join_guild(state: State, command: JoinGuild, context: Context[PlayerRules]) -> Decision:
    charter = access.find(state, command.id)
    refuse_second_guild(state, context.player)
    return (_admit if charter.open else _apply)(state, command.id, context.player, context.rules)


def answer_application(state: State, command: AnswerApplication, context: Context[PlayerRules]) -> Decision:
    guild, player = command.id, command.player
    access.as_leader(state, guild, context.player)
    dropped = _dropped(state, guild, player)
    if command.accepted:
        access.refuse_frozen(state, player)
        return _admit(state, guild, player, context.rules)
    return Decision([dropped], answer=Admission(guild=guild, player=player, status="declined"))


def withdraw_application(
    state: State, command: WithdrawApplication, context: Context[PlayerRules]
) -> Decision:
    guild, player = command.id, command.player
    if player != context.player:
        raise Forbidden("Only the applicant can withdraw an application.")
    dropped = _dropped(state, guild, player)
    return Decision([dropped], answer=Admission(guild=guild, player=player, status="withdrawn"))


async def list_applications(reader: Reader[PlayerRules], query: ListApplications) -> Page[Application]:
    await reader.look(lambda state, context: access.as_leader(state, query.id, context.player))
    found = await reader.page(Span(APPLICATIONS_TO, [(query.id,)]), query)
    return found.page(found.rows)


async def list_own_applications(reader: Reader[PlayerRules], query: ListOwnApplications) -> Page[Application]:
    found = await reader.page(Span(APPLICATIONS_FROM, [(reader.player,)]), query)
    return found.page(
        await reader.look(lambda state, _: [row for row in found.rows if access.exists(state, row.guild)])
    )


def refuse_second_guild(state: State, player: str) -> None:
    if (guild := state[MEMBERSHIP, player].guild) is not None:
        raise Refusal("already_in_guild", "You are in a guild already.", guild=guild)


def joined(state: State, guild: str, player: str, role: Role) -> MemberJoined:
    profile = state[PROFILE, player]
    return MemberJoined(
        guild=guild, player=player, role=role, era=profile.era, technologies=profile.technologies
    )


def _admit(state: State, guild: str, player: str, rules: PlayerRules) -> Decision:
    if len(state[MEMBERS, guild]) >= (seats := rules.settings.guild_seats):
        raise Refusal("guild_full", "The guild has no seat free.", seats=seats)
    return Decision(
        [joined(state, guild, player, "member")],
        answer=Admission(guild=guild, player=player, status="member"),
    )


def _apply(state: State, guild: str, player: str, rules: PlayerRules) -> Decision:
    waiting, answer = state[APPLICATIONS, player], Admission(guild=guild, player=player, status="applied")
    if guild in waiting:
        return Decision(answer=answer)
    # A guild may have any number of applicants, so its closing leaves them to be cleared here.
    moot: list[Event] = [
        ApplicationDropped(guild=other, player=player) for other in waiting if not access.exists(state, other)
    ]
    if len(waiting) - len(moot) >= (limit := rules.settings.applications_per_player):
        raise Refusal("limit_reached", f"You can apply to at most {limit} guilds at a time.", limit=limit)
    return Decision([*moot, ApplicationMade(guild=guild, player=player)], answer=answer)


def _dropped(state: State, guild: str, player: str) -> ApplicationDropped:
    if guild not in state[APPLICATIONS, player]:
        raise NotFound(f"{player} is not waiting to join this guild.")
    return ApplicationDropped(guild=guild, player=player)

"""What is known of guilds, and how each of their events changes it."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple, assert_never

from tallyhold_contracts.guilds import (
    Application,
    ApplicationDropped,
    ApplicationMade,
    GuildClosed,
    GuildEdited,
    GuildFounded,
    MemberJoined,
    MemberLeft,
    Role,
    RoleGiven,
)
from tallyhold_core.service import Draft, Entity, Index, Row

GuildEvent = (
    GuildFounded
    | GuildEdited
    | GuildClosed
    | MemberJoined
    | RoleGiven
    | MemberLeft
    | ApplicationMade
    | ApplicationDropped
)


class Charter(NamedTuple):
    """A guild apart from its members. It stays when the guild closes, so that the id is never reused."""

    id: str
    name: str
    plain_name: str
    founded_at: datetime
    open: bool
    enlisted: bool = True
    closed: bool = False


class Membership(NamedTuple):
    guild: str | None = None
    role: Role | None = None


class Listed(NamedTuple):
    plain_name: str
    guild: str


Members = dict[str, Role]
"""By player, the longest-standing first."""
Applications = dict[str, tuple[int, Application]]
"""A player's, by guild, each with its position in the log."""

GUILDS_BY_NAME: Index[Listed] = Index("guilds_by_name", Listed)
APPLICATIONS_TO: Index[Application] = Index("applications_to", Application)
APPLICATIONS_FROM: Index[Application] = Index("applications_from", Application)


def _name_rows(plain_name: str, guild: str | None) -> Iterator[Row]:
    if guild is not None:
        yield GUILDS_BY_NAME.row((plain_name,), Listed(plain_name, guild))


def _application_rows(player: str, applications: Applications) -> Iterator[Row]:
    for guild, (position, application) in applications.items():
        yield APPLICATIONS_TO.row((guild, position), application)
        yield APPLICATIONS_FROM.row((player, position), application)


CHARTER: Entity[Charter | None] = Entity("charter", Charter | None, blank=None)
MEMBERS: Entity[Members] = Entity("members", Members, blank={})
GUILD_NAMED: Entity[str | None] = Entity("guild_named", str | None, blank=None, rows=_name_rows)
MEMBERSHIP: Entity[Membership] = Entity("membership", Membership, blank=Membership())
"""By player. Every request of theirs reads it, so it spares them loading the whole guild."""
APPLICATIONS: Entity[Applications] = Entity("applications", Applications, blank={}, rows=_application_rows)

ENTITIES = (CHARTER, MEMBERS, GUILD_NAMED, MEMBERSHIP, APPLICATIONS)


def evolve(draft: Draft, event: GuildEvent) -> None:
    guild = event.guild
    match event:
        case GuildFounded():
            draft[CHARTER, guild] = Charter(guild, event.name, event.plain_name, draft.at, event.open)
            draft[GUILD_NAMED, event.plain_name] = guild
        case GuildEdited():
            draft[CHARTER, guild] = _charter(draft, guild)._replace(open=event.open, enlisted=event.enlisted)
        case GuildClosed():
            charter = draft[CHARTER, guild] = _charter(draft, guild)._replace(closed=True)
            draft[GUILD_NAMED, charter.plain_name] = None
        case MemberJoined() | RoleGiven():
            draft[MEMBERS, guild] = {**draft[MEMBERS, guild], event.player: event.role}
            draft[MEMBERSHIP, event.player] = Membership(guild, event.role)
            draft[APPLICATIONS, event.player] = {}
        case MemberLeft():
            members = draft[MEMBERS, guild]
            draft[MEMBERS, guild] = {player: members[player] for player in members if player != event.player}
            draft[MEMBERSHIP, event.player] = Membership()
        case ApplicationMade():
            made = (draft.position, Application(guild=guild, player=event.player, at=draft.at))
            draft[APPLICATIONS, event.player] = {**draft[APPLICATIONS, event.player], guild: made}
        case ApplicationDropped():
            waiting = draft[APPLICATIONS, event.player]
            draft[APPLICATIONS, event.player] = {other: waiting[other] for other in waiting if other != guild}
        case _:
            assert_never(event)


def _charter(draft: Draft, guild: str) -> Charter:
    charter = draft[CHARTER, guild]
    if charter is None:
        raise LookupError(f"the guild {guild} was never founded")
    return charter

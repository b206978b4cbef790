"""Finding a guild, and checking who may act in it (GLD-2)."""

from tallyhold_contracts.refusals import Forbidden, NotFound
from tallyhold_core.service import State
from tallyhold_players.guilds.state import CHARTER, MEMBERSHIP, Charter, Membership


def exists(state: State, guild: str) -> bool:
    charter = state[CHARTER, guild]
    return charter is not None and not charter.closed


def find(state: State, guild: str) -> Charter:
    charter = state[CHARTER, guild]
    if charter is None or charter.closed:
        raise NotFound(f"The guild {guild} has closed." if charter else f"There is no guild {guild}.")
    return charter


def as_member(state: State, guild: str, player: str) -> Charter:
    charter = find(state, guild)
    if state[MEMBERSHIP, player].guild != guild:
        raise Forbidden("Only the guild's members can do this.")
    return charter


def as_leader(state: State, guild: str, player: str) -> Charter:
    charter = find(state, guild)
    if state[MEMBERSHIP, player] != Membership(guild, "leader"):
        raise Forbidden("Only the guild's leader can do this.")
    return charter

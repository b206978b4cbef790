"""Finding a guild, and checking who may act in it (GLD-2)."""

from tallyhold_contracts.refusals import Forbidden, NotFound, Refusal
from tallyhold_core.service import Actor, State
from tallyhold_players.guilds.state import CHARTER, MEMBERSHIP, Charter, Membership
from tallyhold_players.state import PROFILE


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


def as_leader_or_operator(state: State, guild: str, actor: Actor) -> Charter:
    """An operator who acts for a player has that player's rights alone."""
    if actor.player is not None:
        return as_leader(state, guild, actor.player)
    if actor.role != "operator":
        raise Forbidden("Only the guild's leader or an operator can do this. Act for a player.")
    return find(state, guild)


def refuse_frozen(state: State, player: str) -> None:
    """They could not act in the place that they would be given."""
    if state[PROFILE, player].frozen:
        raise Refusal("player_frozen", f"The account of {player} is frozen.", player=player)

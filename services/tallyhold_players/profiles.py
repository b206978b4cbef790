"""Profiles and names (PLY-1, PLY-2, PLY-7).

What `decide` answers is stored with the request's key, so it holds no name. `add_name` fills that in.
"""

from tallyhold_contracts.players import (
    EditProfile,
    EraseName,
    GetMe,
    GetPlayer,
    Player,
    Profile,
    ProfileEdited,
)
from tallyhold_contracts.refusals import Invalid
from tallyhold_core.service import Context, Decision, Reader, State
from tallyhold_players.rules import PlayerRules
from tallyhold_players.standing import standing_of
from tallyhold_players.state import BOOSTS, EQUIPMENT, NAME, PROFILE, running


def edit_profile(state: State, command: EditProfile, context: Context[PlayerRules]) -> Decision:
    given, eras = command.model_fields_set, context.rules.world.eras
    if "era" in given and command.era not in eras:
        raise Invalid(f"There is no era {command.era}. The eras are {', '.join(eras)}.")

    changes = {field: getattr(command, field) for field in given & Profile.model_fields.keys()}
    for field in given & {"communities", "technologies"}:
        changes[field] = list(dict.fromkeys(changes[field]))
    profile = state[PROFILE, command.id].model_copy(update=changes)
    edited = ProfileEdited(player=command.id, editor=context.actor.name, profile=profile)
    return Decision(
        events=[edited] if changes else [],
        keep=[(NAME, command.id, command.name)] if "name" in given else [],
        answer=_nameless(state, command.id, profile, context),
    )


def erase_name(state: State, command: EraseName, context: Context[PlayerRules]) -> Decision:
    answer = _nameless(state, command.id, state[PROFILE, command.id], context)
    return Decision(keep=[(NAME, command.id, None)], answer=answer)


async def add_name(reader: Reader[PlayerRules], _command: object, player: Player) -> Player:
    return player.model_copy(update={"name": await reader.record(NAME, player.id)})


async def get_player(reader: Reader[PlayerRules], query: GetPlayer | GetMe) -> Player:
    player = query.id if isinstance(query, GetPlayer) else reader.player
    found = await reader.look(
        lambda state, context: _nameless(state, player, state[PROFILE, player], context)
    )
    return await add_name(reader, query, found)


def _nameless(state: State, player: str, profile: Profile, context: Context[PlayerRules]) -> Player:
    return Player(
        id=player,
        name=None,
        boosts=running(state[BOOSTS, player], context.now),
        equipment=state[EQUIPMENT, player].worn,
        **dict(standing_of(state, player, profile, context)),
    )

"""A game as bytes, and back."""

import hashlib

import msgspec

from tallyhold_kingdom.game import Game, State
from tallyhold_kingdom.grid import Grid
from tallyhold_kingdom.ground import Ground
from tallyhold_kingdom.rules import KingdomRules

FORMAT_VERSION = 3


class UnreadableSave(Exception):
    """The bytes are not a game that this engine and these rules can go on with."""


class _Save(msgspec.Struct):
    version: int
    state: msgspec.Raw


def save(game: Game) -> bytes:
    """Gold moves that have not been taken are not in it: store the two together."""
    return msgspec.json.encode(_Save(FORMAT_VERSION, msgspec.Raw(_encode_state(game))))


def load(rules: KingdomRules, saved: bytes) -> Game:
    """`rules` are those that the game began with."""
    try:
        envelope = msgspec.json.decode(saved, type=_Save)
        if envelope.version != FORMAT_VERSION:
            raise UnreadableSave(f"it has format {envelope.version}, and this engine reads {FORMAT_VERSION}")
        state = msgspec.json.decode(envelope.state, type=State)
    except msgspec.DecodeError as error:
        raise UnreadableSave(f"it is damaged: {error}") from error
    if state.level_id not in rules.levels:
        raise UnreadableSave(f"its level, {state.level_id}, is not in the rules")
    return bring_to_life(rules, state)


def state_hash(game: Game) -> str:
    return hashlib.sha256(_encode_state(game)).hexdigest()


def bring_to_life(rules: KingdomRules, state: State) -> Game:
    """Work out all that a state leaves unsaid."""
    level = rules.levels[state.level_id]
    ground = Ground(level.tiles)
    game = Game(
        **msgspec.structs.asdict(state),
        rules=rules.settings,
        level=level,
        ground=ground,
        folk_grid=Grid(ground.width, ground.height),
        monster_grid=Grid(ground.width, ground.height),
        building_grid=Grid(ground.width, ground.height),
    )
    for building in game.buildings.values():
        ground.set_blocked(building.x, building.y, building.radius, blocked=True)
        game.building_grid.add(building)
    for monster in game.monsters.values():
        game.monster_grid.add(monster)
    for unit in game.folk():
        if not unit.inside:
            game.folk_grid.add(unit)
    return game


def _encode_state(game: Game) -> bytes:
    return msgspec.json.encode({name: getattr(game, name) for name in State.__struct_fields__})

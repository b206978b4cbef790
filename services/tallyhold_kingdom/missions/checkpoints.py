"""A checkpoint: a saved game and the gold that moved on the way to it, which are stored together."""

from collections.abc import Sequence
from typing import NamedTuple

from tallyhold_contracts.kingdom import CheckpointMade
from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND
from tallyhold_contracts.messages import Event, Model
from tallyhold_core.service import Decision
from tallyhold_kingdom import engine
from tallyhold_kingdom.missions.state import NO_GOLD, SAVED_GAME, Logged

CHECKPOINT_TICKS = 15 * TICKS_PER_SECOND
CHECKPOINT_ORDERS = 100
"""So many orders bring a checkpoint sooner, which bounds what a recovery replays."""


class Checkpoint(NamedTuple):
    event: CheckpointMade
    saved: bytes

    @classmethod
    def take(
        cls, mission_id: str, game: engine.Game, earlier: Sequence[engine.GoldMove] = ()
    ) -> "Checkpoint":
        """It takes the game's moves, so the game must be dropped unless this is committed."""
        event = CheckpointMade(
            mission=mission_id,
            tick=game.tick,
            state_hash=engine.state_hash(game),
            gold=engine.gold_summary(game),
            moves=[(*move,) for move in (*earlier, *engine.take_gold_moves(game))],
            balances=dict(game.balances),
        )
        return cls(event, engine.save(game))

    def decision(self, events: Sequence[Event], answer: Model | None) -> Decision:
        return Decision([*events, self.event], answer, keep=[(SAVED_GAME, self.event.mission, self.saved)])


def write_off(logged: Logged) -> CheckpointMade:
    """Empties the accounts of a mission whose game cannot be loaded, by the log alone."""
    return CheckpointMade(
        mission=logged.mission.id,
        tick=logged.mission.tick,
        state_hash=logged.mission.state_hash,
        gold=NO_GOLD,
        moves=[("mission_end", account, engine.WORLD, held) for account, held in logged.balances.items()],
        balances={},
    )

"""When a game is won or lost."""

from tallyhold_contracts.kingdom_game import Outcome
from tallyhold_kingdom.game import Game


def judge(game: Game) -> None:
    victory = game.level.victory
    if _is_met(game):
        game.ending = "objective_met"
    elif victory.within_ticks is not None and game.tick >= victory.within_ticks:
        game.ending = "out_of_time"


def outcome(game: Game) -> Outcome | None:
    if game.ending is None:
        return None
    return Outcome(
        status="won" if game.ending == "objective_met" else "lost", reason=game.ending, tick=game.tick
    )


def _is_met(game: Game) -> bool:
    victory = game.level.victory
    if victory.raze_lairs and game.lairs:
        return False
    return not any(monster.kind in victory.slay for monster in game.monsters.values())

"""When a game is won or lost (MIS-7)."""

from collections.abc import Iterator
from typing import NamedTuple

from tallyhold_contracts.kingdom_game import ConditionKind, Outcome
from tallyhold_kingdom import discoveries, gold
from tallyhold_kingdom.entities import Lair, Monster
from tallyhold_kingdom.game import CASTLE_ID, Game
from tallyhold_kingdom.levels import Conditions


class Measure(NamedTuple):
    kind: ConditionKind
    met: bool
    progress: int
    needed: int | None


def judge(game: Game) -> None:
    """It ends every tick, even one cut short by the castle's fall. Only with plans does defeat come first."""
    victory, plans = game.level.victory, game.level.plans
    if not game.ending and victory.within_ticks is not None and game.tick >= victory.within_ticks:
        game.ending = "out_of_time"
    if game.ending and plans:
        return
    if is_met(game, victory) and (not plans or any(is_met(game, plan) for plan in plans)):
        game.ending = "objective_met"


def outcome(game: Game) -> Outcome | None:
    if game.ending is None:
        return None
    return Outcome(
        status="won" if game.ending == "objective_met" else "lost", reason=game.ending, tick=game.tick
    )


def is_met(game: Game, conditions: Conditions) -> bool:
    return all(measure.met for measure in measures(game, conditions))


def measures(game: Game, asked: Conditions) -> Iterator[Measure]:
    if asked.raze_lairs:
        hoards = sum(each.kind == "hoard" and each.status == "won" for each in game.discoveries.values())
        yield Measure("raze_lairs", not lairs_to_raze(game), game.score.lairs_razed - hoards, None)
    if asked.slay:
        kinds = set(asked.slay)
        slain = kinds - {monster.kind for monster in monsters_to_slay(game, asked)}
        yield _count("slay", len(slain), len(kinds))
    if asked.hold_out_ticks:
        yield _count("hold_out", game.tick, asked.hold_out_ticks)
    if asked.treasury:
        yield _count("treasury", gold.held(game, gold.TREASURY) + game.closing_treasury, asked.treasury)
    if asked.caravan_trips:
        yield _count("caravan_trips", game.score.caravan_trips, asked.caravan_trips)
    if asked.castle_level:
        castle = game.buildings.get(CASTLE_ID)
        yield _count("castle_level", castle.level if castle else 0, asked.castle_level)


def lairs_to_raze(game: Game) -> list[Lair]:
    return [lair for lair in game.lairs.values() if not discoveries.is_optional(game, lair)]


def monsters_to_slay(game: Game, asked: Conditions) -> list[Monster]:
    named = (monster for monster in game.monsters.values() if monster.kind in asked.slay)
    return [monster for monster in named if not discoveries.is_optional(game, monster)]


def _count(kind: ConditionKind, progress: int, needed: int) -> Measure:
    return Measure(kind, progress >= needed, min(progress, needed), needed)

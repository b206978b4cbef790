"""The objective, and the optional goals that have been found (MIS-5, MIS-7)."""

from collections.abc import Iterable, Sequence

from tallyhold_contracts.kingdom_game import (
    TICKS_PER_SECOND,
    Condition,
    ConditionKind,
    Objective,
    OptionalGoal,
    Plan,
)
from tallyhold_kingdom import discoveries, fog, names, victory
from tallyhold_kingdom.entities import Discovery, Entity
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.levels import Conditions
from tallyhold_kingdom.lookup import spoken
from tallyhold_kingdom.settings import Settings

# Or the objective would be sent again at every tick.
_HOLD_OUT_STEP_TICKS = 10 * TICKS_PER_SECOND
_GOALS = {
    "convoy": "Kill the convoy's besiegers, and bring a hero to it by {by}: {prize} gold for the treasury.",
    "cache": "Kill the cache's guardian: a chest of {prize} gold for the heroes.",
    "hoard": "Raze the lair on the hoard: a chest of {prize} gold for the heroes.",
}


def wording(rules: Settings, asked: Conditions) -> dict[ConditionKind, str]:
    foes = " and ".join(rules.monsters[kind].name or f"every {spoken(kind)}" for kind in asked.slay)
    texts: dict[ConditionKind, tuple[object, str]] = {
        "raze_lairs": (asked.raze_lairs, "Raze every lair."),
        "slay": (asked.slay, f"Slay {foes}."),
        "hold_out": (asked.hold_out_ticks, f"Hold out until {names.clock(asked.hold_out_ticks)}."),
        "treasury": (asked.treasury, f"Have {asked.treasury} gold in the treasury."),
        "caravan_trips": (asked.caravan_trips, f"Bring {asked.caravan_trips} caravan trips home."),
        "castle_level": (asked.castle_level, f"Raise the castle to level {asked.castle_level}."),
    }
    return {kind: text for kind, (is_asked, text) in texts.items() if is_asked}


def objective(game: Game) -> Objective:
    level = game.level
    return Objective(
        conditions=_conditions(game, level.victory),
        plans=[
            Plan(name=plan.name, met=victory.is_met(game, plan), conditions=_conditions(game, plan))
            for plan in level.plans
        ],
        last_tick=level.victory.within_ticks,
    )


def objective_signature(game: Game) -> list[object]:
    """Far cheaper than `objective`, and differs whenever that does."""
    return [_progress(game, asked) for asked in (game.level.victory, *game.level.plans)]


def optional_goals(game: Game) -> list[OptionalGoal]:
    return [optional_goal(game, each) for each in game.discoveries.values()]


def optional_goals_signature(game: Game) -> list[object]:
    return [(each.status, _in_the_way(game, each)) for each in game.discoveries.values()]


def optional_goal(game: Game, found: Discovery) -> OptionalGoal:
    return OptionalGoal(
        subject=names.ref(found),
        text=_GOALS[found.kind].format(prize=found.prize, by=names.clock(found.last_tick or 0)),
        status=found.status,
        prize=found.prize,
        last_tick=found.last_tick,
        targets=_in_the_way(game, found),
    )


def _conditions(game: Game, asked: Conditions) -> list[Condition]:
    texts = wording(game.rules, asked)
    return [
        Condition(**measure._asdict(), text=texts[measure.kind], targets=targets)
        for measure, targets in _progress(game, asked)
    ]


def _progress(game: Game, asked: Conditions) -> list[tuple[victory.Measure, list[str]]]:
    told = []
    for measure in victory.measures(game, asked):
        enemies: Sequence[Entity] = ()
        if measure.kind == "raze_lairs":
            enemies = victory.lairs_to_raze(game)
        elif measure.kind == "slay":
            enemies = victory.monsters_to_slay(game, asked)
        spare = game.tick % _HOLD_OUT_STEP_TICKS if measure.kind == "hold_out" and not measure.met else 0
        told.append((measure._replace(progress=measure.progress - spare), _seen_ids(game, enemies)))
    return told


def _in_the_way(game: Game, found: Discovery) -> list[str]:
    return _seen_ids(game, discoveries.obstacles(game, found)) if found.status == "open" else []


def _seen_ids(game: Game, enemies: Iterable[Entity]) -> list[str]:
    return [str(enemy.id) for enemy in enemies if fog.is_seen(game, enemy.x, enemy.y)]
